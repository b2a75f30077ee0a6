import type { Host, HostOptions } from '@feedwright/host';
import { locateDatabase, readPlace, type DatabaseLease } from '@feedwright/host/place';
import { Failure } from './failure';
import type { Surroundings } from './surroundings';

/** For a command that no server can carry out, and that would otherwise turn to a private database unasked. */
export function refuseServer({ env }: Surroundings): void {
  if (!env.FEEDWRIGHT_URL || env.FEEDWRIGHT_DATABASE_URL) return;
  throw new Failure(
    'setting.invalid',
    'This command needs the database itself. Set FEEDWRIGHT_DATABASE_URL, or unset FEEDWRIGHT_URL to use the private one.',
  );
}

export function leaseDatabase({ env, terminal }: Surroundings, onSpawn?: () => void): Promise<DatabaseLease> {
  terminal.progress.show('Starting');
  return locateDatabase(readPlace(env), onSpawn);
}

/** Loads the services, which a command that talks to a server never does, while the private database starts. */
export async function startHostFor(cli: Surroundings, options: HostOptions): Promise<Host> {
  let onSpawn = (): void => undefined;
  const spawned = new Promise<void>((resolve) => (onSpawn = resolve));
  const lease = leaseDatabase(cli, onSpawn);
  // Loading blocks this thread, so it waits until the server can get on by itself.
  await Promise.race([spawned, lease]);
  try {
    const { readSettings, startHost } = await import('@feedwright/host');
    // On Node 20 the AWS SDK would warn about later releases than the pinned one, in the middle of the logs.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
    return await startHost(readSettings(cli.env), { ...options, lease, signal: cli.signal });
  } catch (error) {
    await lease.then(({ release }) => release()).catch(() => undefined);
    throw error;
  }
}

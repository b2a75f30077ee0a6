import type { Cli } from './cli';
import { Failure } from './failure';
import type { Host, HostOptions } from './host';
import { locateDatabase, readPlace, type DatabaseLease } from './host/place';

/** For a command that no server can carry out, and that would otherwise turn to a private database unasked. */
export function refuseServer({ env }: Cli): void {
  if (!env.FEEDWRIGHT_URL || env.FEEDWRIGHT_DATABASE_URL) return;
  throw new Failure(
    'setting.invalid',
    'This command needs the database itself. Set FEEDWRIGHT_DATABASE_URL, or unset FEEDWRIGHT_URL to use the private one.',
  );
}

export function leaseDatabase({ env, terminal }: Cli): Promise<DatabaseLease> {
  terminal.progress.show('Starting');
  return locateDatabase(readPlace(env));
}

/** Loads the services, which a command that talks to a server never does. */
export async function startHostFor({ env, terminal, signal }: Cli, options: HostOptions): Promise<Host> {
  terminal.progress.show('Starting');
  const { readSettings, startHost } = await import('./host');
  return startHost(readSettings(env), { ...options, signal });
}

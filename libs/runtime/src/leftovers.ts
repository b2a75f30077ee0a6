import { createHash, randomUUID } from 'node:crypto';
import { lstat, mkdir, readdir, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';

/** Longer than any step. It settles what a process id cannot: one of another machine, or one that was reused. */
const IN_USE_MS_MAX = 86_400_000;
const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
const TEMPORARY_NAME = /^feedwright-([\da-f]{8})-(\d+)-[\da-f-]{36}\.tmp$/;

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A new name that says which process uses it, so that another can tell when it has been left behind. */
export const temporaryName = (): string => `feedwright-${MACHINE}-${process.pid}-${randomUUID()}.tmp`;

export const isTemporaryName = (name: string): boolean => TEMPORARY_NAME.test(name);

/** The caller removes it. */
export async function makeScratchFolder(): Promise<string> {
  const folder = join(tmpdir(), temporaryName());
  await mkdir(folder, { mode: 0o700 });
  return folder;
}

/** Removes what this user's killed processes left in the folder under a `temporaryName`. */
export async function removeLeftovers(folder = tmpdir()): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const [, machine, pid] = TEMPORARY_NAME.exec(name) ?? [];
    const found = pid && (await lstat(join(folder, name)).catch(() => undefined));
    if (!found || found.uid !== (process.getuid?.() ?? found.uid)) continue;
    // A container that restarts gets the same process id again.
    const hasEnded =
      Number(pid) === process.pid ? found.ctimeMs < performance.timeOrigin : !isAlive(Number(pid));
    if ((machine === MACHINE && hasEnded) || Date.now() - found.ctimeMs > IN_USE_MS_MAX)
      await rm(join(folder, name), { recursive: true, force: true });
  }
}

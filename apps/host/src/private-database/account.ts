import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { closeSync, openSync, statSync } from 'node:fs';

/** Who PostgreSQL runs as. Empty for the current user. */
export interface Account {
  uid?: number;
  gid?: number;
}

const NOBODY = 65534;
const FOLDER_DESCRIPTOR = 3;

const isRoot = (): boolean => process.getuid?.() === 0;

/** PostgreSQL refuses to run as root, so root's clusters belong to `postgres`, or else to `nobody`. */
export function accountForNewCluster(): Account {
  if (!isRoot()) return {};
  const id = (flag: string): number => Number(spawnSync('id', [flag, 'postgres']).stdout) || NOBODY;
  return { uid: id('-u'), gid: id('-g') };
}

export function ownerOf(folder: string): Account {
  if (!isRoot()) return {};
  const { uid, gid } = statSync(folder);
  return { uid, gid };
}

/**
 * Runs a program as the owner of `folder`, with its errors going to `logFile`. That account may be barred
 * from a folder above, such as /root. It therefore inherits the folder already open, and `args` is given
 * a path through that descriptor: no permission on the way has to be loosened.
 */
export function spawnIn(
  { folder, logFile }: { folder: string; logFile: string },
  program: string,
  args: (reachableFolder: string) => string[],
): ChildProcess {
  const reachable = isRoot() && process.platform === 'linux' ? `/proc/self/fd/${FOLDER_DESCRIPTOR}` : folder;
  const opened = openSync(folder, 'r');
  const log = openSync(logFile, 'a', 0o600);
  try {
    return spawn(program, args(reachable), {
      ...ownerOf(folder),
      cwd: '/',
      env: { LC_ALL: 'C' },
      // A session of its own, out of reach of the terminal's Ctrl-C.
      detached: true,
      stdio: ['ignore', 'ignore', log, opened],
    });
  } finally {
    closeSync(opened);
    closeSync(log);
  }
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

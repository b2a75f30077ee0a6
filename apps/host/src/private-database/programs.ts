import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import type { Account } from './account';

const MAJOR_MIN = 15;

/** Where infra/setup puts what no system package provides. Root's must be within an unprivileged user's reach. */
export const TOOL_FOLDERS = {
  root: '/opt/feedwright',
  user: join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'feedwright'),
};

// Debian, the PostgreSQL project's RPMs and Homebrew keep one folder for each version, off the PATH.
const VERSIONED_FOLDERS: [parent: string, name: RegExp][] = [
  ['/usr/lib/postgresql', /^\d+$/],
  ['/usr', /^pgsql-\d+$/],
  ['/opt/homebrew/opt', /^postgresql/],
  ['/usr/local/opt', /^postgresql/],
  ['/home/linuxbrew/.linuxbrew/opt', /^postgresql/],
];

export class PrivateDatabaseError extends Error {}

export const searchPath = (): string[] => (process.env.PATH ?? '').split(delimiter).filter(Boolean);

/** The folders that hold this one of PostgreSQL's programs, best first. */
export function foldersWith(program: string): string[] {
  const versioned = VERSIONED_FOLDERS.flatMap(([parent, pattern]) =>
    (existsSync(parent) ? readdirSync(parent) : [])
      .filter((name) => pattern.test(name))
      .sort()
      .reverse()
      .map((name) => join(parent, name, 'bin')),
  );
  const fromSetup = Object.values(TOOL_FOLDERS).map((folder) => join(folder, 'postgresql', 'bin'));
  return [...searchPath(), ...versioned, ...fromSetup].filter((folder) => existsSync(join(folder, program)));
}

/** The folder of a server that `account` can run. A cluster that exists needs the major version that made it. */
export async function findServer(account: Account, wantedMajor?: number): Promise<string> {
  for (const folder of foldersWith('postgres')) {
    const major = await majorVersion(folder, account);
    if (wantedMajor ? major === wantedMajor : major >= MAJOR_MIN) return folder;
  }
  const wanted = wantedMajor
    ? `PostgreSQL ${wantedMajor}, which made the private database,`
    : `PostgreSQL ${MAJOR_MIN} or newer`;
  throw new PrivateDatabaseError(
    `${wanted} is not installed. Install it with:\n  ${installLine(wantedMajor)}\n` +
      'Or set FEEDWRIGHT_DATABASE_URL to a server that you already have.',
  );
}

async function majorVersion(folder: string, account: Account): Promise<number> {
  try {
    const { stdout } = await promisify(execFile)(join(folder, 'postgres'), ['--version'], {
      ...account,
      cwd: '/',
    });
    return Number(/\d+/.exec(stdout)?.[0]);
  } catch {
    return 0;
  }
}

function installLine(major?: number): string {
  if (process.platform === 'darwin') return `brew install postgresql@${major ?? 17}`;
  if (existsSync('/etc/debian_version')) return `sudo apt-get install postgresql${major ? `-${major}` : ''}`;
  const folder = join(process.getuid?.() === 0 ? TOOL_FOLDERS.root : TOOL_FOLDERS.user, 'postgresql');
  return `micromamba create -p "${folder}" -c conda-forge postgresql${major ? `=${major}` : ''}`;
}

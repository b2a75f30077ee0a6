import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chown, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { accountForNewCluster, isAlive, spawnIn } from './account';
import { findServer, PrivateDatabaseError } from './programs';

export interface Cluster {
  /** Holds `data` and `password`. */
  folder: string;
  logFile: string;
  password: string;
}

const ROLE = 'feedwright';
const DRAFT_NAME = /^database-draft-(\d+)-/;
const LOG_LINES_SHOWN = 4;

export const urlOf = ({ password }: Cluster, port: number): string =>
  `postgres://${ROLE}:${password}@127.0.0.1:${port}/postgres`;

/** The cluster in `home`, made on first use. */
export async function openCluster(home: string): Promise<Cluster> {
  const folder = resolve(home, 'database');
  const logFile = resolve(home, 'database.log');
  if (!existsSync(folder)) await createCluster(resolve(home), folder, logFile);
  return { folder, logFile, password: await readFile(join(folder, 'password'), 'utf8') };
}

/** Built aside and renamed, so that a crash or a second command never sees half a cluster. */
async function createCluster(home: string, folder: string, logFile: string): Promise<void> {
  const account = accountForNewCluster();
  const initdb = join(await findServer(account), 'initdb');
  await mkdir(home, { recursive: true, mode: 0o700 });
  await removeAbandonedDrafts(home);
  const draft = await mkdtemp(join(home, `database-draft-${process.pid}-`));
  try {
    const passwordFile = join(draft, 'password');
    await writeFile(passwordFile, randomBytes(24).toString('hex'), { mode: 0o600, flush: true });
    for (const path of [passwordFile, draft]) await chown(path, account.uid ?? -1, account.gid ?? -1);
    const [status] = await once(spawnIn({ folder: draft, logFile }, initdb, initdbArguments), 'exit');
    if (status !== 0) throw await failure('created', logFile);
    await rename(draft, folder);
  } catch (error) {
    const anotherCommandWon = existsSync(folder);
    if (!anotherCommandWon) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

const initdbArguments = (folder: string): string[] => [
  `--pgdata=${folder}/data`,
  `--pwfile=${folder}/password`,
  `--username=${ROLE}`,
  '--auth=scram-sha-256',
  '--encoding=UTF8',
  // Bytes sort fastest and the same after every system upgrade; lower() and ILIKE still know all letters.
  '--locale=C',
  `--lc-ctype=${process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8'}`,
];

async function removeAbandonedDrafts(home: string): Promise<void> {
  for (const name of await readdir(home)) {
    const pid = DRAFT_NAME.exec(name)?.[1];
    // Its initdb may still be writing, in which case a later command finishes the job.
    if (pid && !isAlive(Number(pid))) await rm(join(home, name), { recursive: true }).catch(() => undefined);
  }
}

export async function failure(action: 'created' | 'started', logFile: string): Promise<Error> {
  const lines = (await readFile(logFile, 'utf8')).trim().split('\n').slice(-LOG_LINES_SHOWN);
  return new PrivateDatabaseError(
    `The private database could not be ${action}. From ${logFile}:\n${lines.join('\n')}`,
  );
}

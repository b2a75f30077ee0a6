import { execFile } from 'node:child_process';
import { cp, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { foldersWith } from '../../apps/host/src/private-database/programs';
import type { Installation } from './cli';

export function runPostgresProgram(program: string, args: string[]) {
  const [folder] = foldersWith(program);
  if (!folder) throw new Error(`${program} is not installed. Run: infra/setup tests`);
  return promisify(execFile)(join(folder, program), args);
}

export const writeDump = (url: string, file: string) =>
  runPostgresProgram('pg_dump', ['--no-owner', '--file', file, url]);

export function restoreDump(url: string, file: string) {
  const strictly = ['--no-psqlrc', '--single-transaction', '--set', 'ON_ERROR_STOP=1'];
  return runPostgresProgram('psql', [...strictly, '--file', file, url]);
}

/** As docs/deployment.md says: the database first, so that every blob that it names is in the copy. */
export async function backUp({ env }: Installation, folder: string) {
  await mkdir(folder, { recursive: true });
  await writeDump(env.FEEDWRIGHT_DATABASE_URL!, join(folder, 'database.sql'));
  await cp(join(env.FEEDWRIGHT_HOME, 'blobs'), join(folder, 'blobs'), { recursive: true });
}

export async function restore({ env }: Installation, folder: string) {
  await restoreDump(env.FEEDWRIGHT_DATABASE_URL!, join(folder, 'database.sql'));
  await cp(join(folder, 'blobs'), join(env.FEEDWRIGHT_HOME, 'blobs'), { recursive: true });
}

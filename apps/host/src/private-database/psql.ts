import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { foldersWith, PrivateDatabaseError } from './programs';

/** Runs psql on this terminal and gives its exit status. */
export async function runPsql(databaseUrl: string, args: readonly string[]): Promise<number> {
  const [folder] = foldersWith('psql');
  if (!folder) throw new PrivateDatabaseError("PostgreSQL's client, psql, is not installed.");
  // Other users can read a command line, but not an environment.
  const url = new URL(databaseUrl);
  const env = { ...process.env, ...(url.password && { PGPASSWORD: decodeURIComponent(url.password) }) };
  url.password = '';
  const leaveToPsql = (): void => undefined;
  process.on('SIGINT', leaveToPsql);
  try {
    const psql = spawn(join(folder, 'psql'), [`--dbname=${url.href}`, ...args], { env, stdio: 'inherit' });
    await once(psql, 'exit');
    return psql.exitCode ?? 1;
  } finally {
    process.off('SIGINT', leaveToPsql);
  }
}

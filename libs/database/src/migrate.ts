import { readdir } from 'node:fs/promises';
import { Refusal } from '@feedwright/contracts';
import { packagePath } from '@feedwright/runtime';
import type { Database } from './database';
import { namingBlockers, SHORT_LOCK_TIMEOUT_MS, untilUnlocked } from './lock-waits';

const HAS_MIGRATIONS = `SELECT to_regclass('feedwright.migrations') IS NOT NULL AS found`;
const LACKS_SCHEMA = `SELECT to_regnamespace('feedwright') IS NULL AS missing`;
const APPLIED = 'SELECT name FROM feedwright.migrations';

/** Brings the schema up to date and names what it ran. Safe when several processes start at once. */
export async function migrate(database: Database, signal?: AbortSignal): Promise<string[]> {
  const folder = packagePath('migrations');
  const known = (await readdir(folder))
    .filter((file) => file.endsWith('.sql'))
    .map((file) => file.slice(0, -4));
  const { found } = await database.one<{ found: boolean }>(HAS_MIGRATIONS);
  const applied = found ? (await database.rows<{ name: string }>(APPLIED)).map(({ name }) => name) : [];

  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new Refusal(
      'database.newer',
      `A newer Feedwright has migrated this database (${unknown}). Upgrade this one.`,
    );
  }
  if (applied.length === known.length) return [];

  const { runner, PG_MIGRATE_LOCK_ID } = await import('node-pg-migrate');
  const session = await database.connect();
  try {
    // Another process's migration may take any time. Only the locks on tables are in the application's way.
    await session.run('SELECT pg_advisory_lock($1)', [PG_MIGRATE_LOCK_ID]);
    await session.run(`SET lock_timeout = ${SHORT_LOCK_TIMEOUT_MS}`);
    const { missing } = await session.one<{ missing: boolean }>(LACKS_SCHEMA);
    const runAll = (): Promise<{ name: string }[]> =>
      runner({
        dbClient: session.client,
        dir: folder,
        direction: 'up',
        migrationsSchema: 'feedwright',
        migrationsTable: 'migrations',
        // A least-privilege role may own the schema without the right to create one.
        createMigrationsSchema: missing,
        singleTransaction: true,
        noLock: true,
        log: () => undefined,
      });
    const ran = await untilUnlocked(() => namingBlockers(database, session, runAll), { signal });
    return ran.map(({ name }) => name);
  } finally {
    await session.close();
  }
}

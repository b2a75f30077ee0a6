import { readdir } from 'node:fs/promises';
import { Refusal } from '@feedwright/contracts';
import { packagePath } from '@feedwright/runtime';
import type { Database } from './database';

const HAS_MIGRATIONS = `SELECT to_regclass('feedwright.migrations') IS NOT NULL AS found`;
const APPLIED = 'SELECT name FROM feedwright.migrations';

/** Brings the schema up to date and names what it ran. Safe when several processes start at once. */
export async function migrate(database: Database): Promise<string[]> {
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

  const { runner } = await import('node-pg-migrate');
  const { missing } = await database.one<{ missing: boolean }>(
    `SELECT to_regnamespace('feedwright') IS NULL AS missing`,
  );
  const ran = await runner({
    databaseUrl: database.url,
    dir: folder,
    direction: 'up',
    migrationsSchema: 'feedwright',
    migrationsTable: 'migrations',
    // A least-privilege role may own the schema without the right to create one.
    createMigrationsSchema: missing,
    singleTransaction: true,
    advisoryLockMode: 'wait',
    log: () => undefined,
  });
  return ran.map(({ name }) => name);
}

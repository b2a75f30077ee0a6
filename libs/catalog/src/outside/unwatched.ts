import { quoteText, SHORT_LOCK_TIMEOUT_MS, type Queryable } from '@feedwright/database';
import type { Scope } from '../items/scopes';
import type { FieldColumn, Lookup } from '../table/field-column';
import type { CatalogTable } from '../table/open-table';
import { imageSql, OF_TRANSACTIONS, scopeValues } from './net-writes';
import type { Watch } from './watch';
import { logOf } from './child-log';

// No trigger watches a lookup table, nor the catalog's own while capture is broken. Their content is the only
// sign of a change.

/** In place of a field's name among the fingerprints. */
const OWN_ROWS = '_rows';
/** Rows that are as they were at the last scan may have been published otherwise in between. */
const REVISIONS = '_revisions';

const sumSql = (text: string, from: string): string =>
  `SELECT coalesce(sum(hashtextextended((${text}) COLLATE "C", 0)), 0)::text AS sum FROM ${from}`;

async function fingerprintsOf(db: Queryable, table: CatalogTable): Promise<Record<string, string>> {
  const queries = new Map<string, string>();
  for (const { name, lookup } of table.columns)
    if (lookup) queries.set(name, sumSql(`ROW(${lookup.id}, ${lookup.match})::text`, lookup.from));
  if (table.capture.stamp === null) {
    const rows = table.joined();
    const row = `ROW(${rows.supplier}, ${imageSql(rows)})::text`;
    queries.set(OWN_ROWS, sumSql(row, `${rows.name} t WHERE ${rows.inScope()}`));
    queries.set(
      REVISIONS,
      sumSql('ROW(id, revision)::text', `feedwright.scopes WHERE catalog_id = ${table.catalog.id}`),
    );
  }
  const sums: Record<string, string> = {};
  for (const [name, sql] of queries) sums[name] = (await db.one<{ sum: string }>(sql)).sum;
  return sums;
}

const LOCK_TIMEOUT = `SELECT current_setting('lock_timeout') AS usual`;

/**
 * The caller holds the catalog's table. If it waited long for a lookup table, a migration of both would meet a
 * deadlock, and be the one that PostgreSQL ends.
 */
export async function holdLookups(tx: Queryable, { columns }: CatalogTable): Promise<void> {
  const holds = columns.flatMap(({ lookup }) => (lookup ? [`SELECT FROM ${lookup.from} LIMIT 0`] : []));
  if (holds.length === 0) return;
  const { usual } = await tx.one<{ usual: string }>(LOCK_TIMEOUT);
  if (usual !== '0') return;
  await tx.run(
    `SET LOCAL lock_timeout = ${SHORT_LOCK_TIMEOUT_MS}; ${holds.join('; ')}; SET LOCAL lock_timeout = 0`,
  );
}

const LOCK_WATCH = 'SELECT FROM feedwright.table_watches WHERE catalog_id = $1 FOR UPDATE';
const SAVE = `
  UPDATE feedwright.table_watches SET fingerprints = $2, doubts = doubts + $3::boolean::integer WHERE catalog_id = $1`;

/** Moves the mark if items may have changed through such content, and says whether it did. */
export async function scanUnwatched(tx: Queryable, table: CatalogTable, watch: Watch): Promise<boolean> {
  const fingerprints = await fingerprintsOf(tx, table);
  const changed = Object.keys(fingerprints).filter((name) => fingerprints[name] !== watch.fingerprints[name]);
  if (changed.length === 0) return false;
  await tx.run(LOCK_WATCH, [table.catalog.id]);
  let inDoubt = changed.includes(OWN_ROWS) || changed.includes(REVISIONS);
  for (const column of table.columns) {
    if (column.lookup && changed.includes(column.name) && (await renewKeys(tx, table, column, column.lookup)))
      inDoubt = true;
  }
  await tx.run(SAVE, [table.catalog.id, fingerprints, inDoubt]);
  return inDoubt;
}

const keysSql = (lookup: Lookup, condition = 'true'): string => `
  SELECT ${lookup.id}::text COLLATE "C" AS id, min(${lookup.match} COLLATE "C") AS key
  FROM ${lookup.from} AND ${lookup.id} IS NOT NULL AND ${condition} GROUP BY 1`;

/**
 * Copies the lookup's keys. True if a known one was renamed or deleted, or if an item refers to a new one through
 * no write that is still in the log: that item may have been published with another key, or none.
 */
async function renewKeys(
  tx: Queryable,
  table: CatalogTable,
  { name, quoted, shape }: FieldColumn,
  lookup: Lookup,
): Promise<boolean> {
  const { id, tenant, name: catalog } = table.catalog;
  const sql = `
    WITH differing AS (
      SELECT id, present.key, present.id IS NOT NULL AS is_present, known.id IS NOT NULL AS is_known
      FROM (${keysSql(lookup)}) AS present
      FULL JOIN (SELECT id, key FROM feedwright.lookup_keys WHERE catalog_id = $1 AND field = $2) AS known USING (id)
      WHERE present.id IS NULL OR known.id IS NULL OR present.key IS DISTINCT FROM known.key
    ), deleted AS (
      DELETE FROM feedwright.lookup_keys
      WHERE catalog_id = $1 AND field = $2 AND id IN (SELECT id FROM differing WHERE NOT is_present)
    ), saved AS (
      INSERT INTO feedwright.lookup_keys (catalog_id, field, id, key)
      SELECT $1, $2, id, key FROM differing WHERE is_present ORDER BY id
      ON CONFLICT (catalog_id, field, id) DO UPDATE SET key = excluded.key
    ), unexplained AS (
      SELECT id FROM differing
      EXCEPT SELECT image->>$5 FROM feedwright.outside_writes WHERE tenant = $3 AND catalog = $4 AND sign > 0
    )
    SELECT WHERE EXISTS (SELECT FROM differing WHERE is_known) OR EXISTS (
      SELECT FROM ${table.name} t
      WHERE ${table.inScope()} AND t.${quoted} IN (SELECT (id COLLATE "default")::${shape.type} FROM unexplained))`;
  return (await tx.first(sql, [id, name, tenant, catalog, shape.name])) !== undefined;
}

/**
 * Notes the keys with which these logged writes are about to be published, so that they raise no doubt later.
 * False if one of them is known by another key, which only a comparison can follow.
 */
export async function noteLookupKeys(tx: Queryable, scope: Scope, xids: string[]): Promise<boolean> {
  for (const { name, shape, lookup } of scope.table.columns) {
    if (!lookup) continue;
    const isWritten = `${lookup.id} IN (
      SELECT (image->>${quoteText(shape.name)})::${shape.type} FROM ${logOf(scope.table)} WHERE ${OF_TRANSACTIONS})`;
    // Each key is probed. A join that expects one of them would read all known keys for each.
    const renamed = await tx.first(
      `WITH written AS (${keysSql(lookup, isWritten)}), noted AS (
         INSERT INTO feedwright.lookup_keys (catalog_id, field, id, key)
         SELECT $5, $6, id, key FROM written ORDER BY id ON CONFLICT DO NOTHING)
       SELECT FROM written WHERE (
         SELECT known.key IS DISTINCT FROM written.key FROM feedwright.lookup_keys known
         WHERE (catalog_id, field, id) = ($5, $6, written.id)) LIMIT 1`,
      [...scopeValues(scope), xids, scope.table.catalog.id, name],
    );
    if (renamed) return false;
  }
  return true;
}

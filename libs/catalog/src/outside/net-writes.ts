import type { Value } from '@feedwright/contracts';
import {
  quoteName,
  quoteText,
  sqlStateOf,
  textArray,
  type Queryable,
  type Session,
} from '@feedwright/database';
import type { Scope } from '../items/scopes';
import { loggedColumns } from '../table/binding';
import type { CatalogTable } from '../table/open-table';
import { PARENT_KEY } from '../table/parent-link';
import { isAmong, LOG, logOf } from './child-log';

export interface RowImage {
  active: boolean;
  values: Value[];
}

/** What one transaction did to one item, all its statements taken together. */
export interface NetWrite {
  identity: string;
  before: RowImage | null;
  after: RowImage | null;
  /** Makes it one half of a rename, with no `after` or no `before`. This is the row under its other key. */
  counterpart?: RowImage | null;
  byPerson: boolean;
  by: { actor: string; at: string };
  /** For the applier's own transaction: what it meant to write, as JSON. */
  planned: string | null;
}

const IN_SCOPE = 'tenant = $1 AND catalog = $2 AND supplier = $3';
export const scopeValues = ({ table, supplier }: Scope): string[] => [
  table.catalog.tenant,
  table.catalog.name,
  supplier,
];

const BATCH_ROWS = 5_000;

export const pendingTransactionsSql = (table: CatalogTable): string =>
  `SELECT DISTINCT xid::text FROM ${logOf(table)} WHERE ${IN_SCOPE}`;

/** The transactions with writes in the log. All of a committed transaction's rows are visible, or none. */
export async function pendingTransactions(
  db: Queryable,
  scope: Scope,
  { own = true } = {},
): Promise<string[]> {
  const others = own ? '' : 'AND xid IS DISTINCT FROM pg_current_xact_id_if_assigned()';
  const sql = `${pendingTransactionsSql(scope.table)} ${others}`;
  return (await db.tuples<[string]>(sql, scopeValues(scope))).flat();
}

// PostgreSQL hashes such a list. In a join it would take the log for nearly empty, and search the list for each entry.
export const OF_TRANSACTIONS = `${IN_SCOPE} AND xid = ANY ($4::xid8[])`;

export async function forgetTransactions(tx: Queryable, scope: Scope, xids: string[]): Promise<void> {
  const { table } = scope;
  const entries = table.family.link
    ? `tenant = $1 AND catalog = $2 AND ${isAmong(`SELECT id FROM ${logOf(table)} WHERE ${OF_TRANSACTIONS}`)}`
    : OF_TRANSACTIONS;
  await tx.run(`DELETE FROM ${LOG} WHERE ${entries}`, [...scopeValues(scope), xids]);
}

/** Takes what this transaction did to these items out of the log, for a writer whose plan already tells of it. */
export async function forgetOwnWrites(tx: Queryable, scope: Scope, identities: string[]): Promise<void> {
  const table = scope.table.joined(scope.supplier);
  await tx.run(
    `DELETE FROM ${LOG} WHERE tenant = $1 AND catalog = $2 AND ${isAmong(`
       SELECT log.id FROM (
         SELECT id, image FROM ${logOf(table)} WHERE ${IN_SCOPE} AND xid = pg_current_xact_id() OFFSET 0) AS log,
         ${rowOfImage(table, 'log.image')}
       WHERE ${table.identity} = ANY ($4::text[])`)}`,
    [...scopeValues(scope), textArray(identities)],
  );
}

/** A logged image as the row `t`. */
export function rowOfImage({ catalog, shape, family }: CatalogTable, image: string): string {
  const logged = loggedColumns(catalog, shape);
  const columns = shape.columns.filter(({ name }) => logged.includes(name));
  const types = columns.map(({ name, type }) => `${quoteName(name)} ${type}`);
  const values = columns.map(({ name, declared, default: expression }) =>
    shape.virtualColumns.some((virtual) => virtual.name === name)
      ? `(${expression})::${declared} AS ${quoteName(name)}`
      : quoteName(name),
  );
  if (family.link) {
    types.push(`${PARENT_KEY} text`);
    values.push(PARENT_KEY);
  }
  return `LATERAL (SELECT ${values.join(', ')} FROM jsonb_to_record(${image}) AS logged (${types.join(', ')})) AS t`;
}

const withEveryColumn = (table: CatalogTable): string => `
  SELECT xid::text FROM ${logOf(table)} WHERE ${OF_TRANSACTIONS} GROUP BY xid HAVING bool_and(image ?& $5)`;
const DATA_EXCEPTION = '22';

/**
 * After a migration, the log may hold images that lack a column, or values that a column's new type does not take.
 * This leaves out the transactions with the first, and all of them if there is any of the second.
 */
export async function readableTransactions(tx: Queryable, scope: Scope, xids: string[]): Promise<string[]> {
  if (xids.length === 0) return [];
  const { table } = scope;
  const whole = (
    await tx.tuples<[string]>(withEveryColumn(table), [
      ...scopeValues(scope),
      xids,
      loggedColumns(table.catalog, table.shape),
    ])
  ).flat();
  await tx.run('SAVEPOINT readable');
  try {
    await tx.run(
      `SELECT count(t.*) FROM (SELECT image FROM ${logOf(table)} WHERE ${OF_TRANSACTIONS} OFFSET 0) AS log,
         ${rowOfImage(table, 'log.image')}`,
      [...scopeValues(scope), whole],
    );
    await tx.run('RELEASE readable');
    return whole;
  } catch (error) {
    if (!sqlStateOf(error)?.startsWith(DATA_EXCEPTION)) throw error;
    await tx.run('ROLLBACK TO readable; RELEASE readable');
    return [];
  }
}

/** The applier's temporary table of what it meant to write. An item with no `writes` is read back in another way. */
export const PLANNED = 'feedwright_planned';

export type Image = [active: string, ...values: Value[]] | null;

export const imageSql = ({ active, columns }: CatalogTable): string =>
  `to_json(ARRAY[(${active})::text, ${columns.map(({ read }) => `${read} COLLATE "C"`).join(', ')}])`;

export const imageOf = (image: Image): RowImage | null =>
  image && { active: image[0] === 'true', values: image.slice(1) };

type Row = [
  identity: string,
  before: Image,
  after: Image,
  byPerson: boolean,
  actor: string,
  at: Date,
  planned: string | null,
  counterpart: Image,
];

/**
 * Nested triggers log out of order and an update may change a key, so images are first cancelled against
 * each other within their transaction, then paired by key. Row locks put transactions in the order of
 * their last log entry. With `renames`, a row whose id has gone to another key gives an exit and an arrival.
 */
export async function* readNetWrites(
  tx: Session,
  scope: Scope,
  xids: string[],
  { planned = false, renames = false } = {},
): AsyncIterable<NetWrite[]> {
  if (xids.length === 0 && !planned) return;
  const table = scope.table.joined(scope.supplier);
  // A child's own supplier column, if it has one, must agree with its parent's.
  const isItem = table.family.link ? table.inScope(scope.supplier) : 'true';
  const plan = planned
    ? `FULL JOIN (SELECT identity, writes, writes IS NULL AS elsewhere, pg_current_xact_id() AS xid FROM ${PLANNED}) AS plan USING (identity, xid)`
    : 'CROSS JOIN (SELECT NULL AS writes, false AS elsewhere) AS plan';
  const idColumn = renames ? table.definition.table?.idColumn : undefined;
  const sameRow = `(PARTITION BY xid, image->>${quoteText(idColumn ?? '')})`;
  const counterpart = idColumn
    ? `CASE WHEN only_updated AND min(identity) OVER ${sameRow} <> max(identity) OVER ${sameRow} THEN
         CASE WHEN sign < 0 THEN min(item) FILTER (WHERE sign > 0) OVER ${sameRow} ELSE min(item) FILTER (WHERE sign < 0) OVER ${sameRow} END END`
    : 'NULL::text';
  const sql = `
    WITH net AS (
      SELECT xid, image, sum(sign) AS sign, bool_or(by_person) AS by_person, min(actor) AS actor, max(at) AS at,
             max(max(id)) OVER (PARTITION BY xid) AS turn,
             ${idColumn ? `bool_and(bool_and(by_update)) OVER ${sameRow}` : 'false'} AS only_updated
      FROM ${logOf(table)} WHERE ${OF_TRANSACTIONS} GROUP BY xid, image
    ), typed AS (
      SELECT net.*, ${table.identity} AS identity, ${imageSql(table)}::text AS item
      FROM net, ${rowOfImage(table, 'net.image')} WHERE net.sign <> 0 AND ${isItem}
    ), halves AS (
      SELECT *, ${counterpart} AS counterpart FROM typed WHERE identity IS NOT NULL
    ), paired AS (
      SELECT xid, identity, min(item) FILTER (WHERE sign < 0) AS before, min(item) FILTER (WHERE sign > 0) AS after,
             bool_or(by_person) AS by_person, min(actor) AS actor, max(at) AS at, min(turn) AS turn,
             min(counterpart) AS counterpart, CASE WHEN counterpart IS NULL THEN 0 ELSE sign END AS half
      FROM halves GROUP BY xid, identity, half
    )
    SELECT identity, before::json, after::json, coalesce(by_person, false), coalesce(actor, ''), coalesce(at, now()), writes,
           counterpart::json
    FROM paired ${plan} WHERE elsewhere IS NOT TRUE ORDER BY turn, half, identity`;

  for await (const rows of tx.batches<Row>(sql, [...scopeValues(scope), xids], BATCH_ROWS)) {
    yield rows.map(([identity, before, after, byPerson, actor, at, planned, counterpart]) => ({
      identity,
      before: imageOf(before),
      after: imageOf(after),
      counterpart: imageOf(counterpart),
      byPerson,
      by: { actor, at: at.toISOString() },
      planned,
    }));
  }
}

import { prepared, type Queryable } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { loggedColumns } from '../table/binding';
import { triggerNames } from '../table/capture-trigger';
import { writeTargetsOf } from '../table/inspect';
import { sha256Of, type CatalogTable } from '../table/open-table';

/**
 * What is known about the capture of a table's writes. A gap is a time in which the trigger may have missed some.
 * While the mark stays the same there has been none.
 */
export interface Watch {
  mark: string;
  /** The part of the mark that only a change to the table moves. */
  structure: string;
  /** The last mark at which every supplier was settled. Null until the rows that were there first are adopted. */
  settled: string | null;
  released: boolean;
  fault: string | null;
  fingerprints: Record<string, string>;
  /** The catalog's triggers on a table that had its name before, or was a partition of it. What they log is not about this table. */
  strays: { name: string; table: string; owned: boolean }[];
}

const WATCH = prepared(`
  SELECT mark AS settled, released, fault, fingerprints, doubts, array_to_json(ARRAY(
    SELECT json_build_object('name', tgname, 'table', tgrelid::regclass::text, 'owned', pg_has_role(relowner, 'USAGE'))
    FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid WHERE tgname = ANY ($2) AND tgrelid <> ALL ($3::oid[]))) AS strays
  FROM feedwright.table_watches WHERE catalog_id = $1`);

export async function readWatch(db: Queryable, table: CatalogTable): Promise<Watch> {
  const { catalog } = table;
  const { doubts, ...watch } = await db.one<Omit<Watch, 'mark' | 'structure'> & { doubts: number }>(WATCH, [
    catalog.id,
    triggerNames(catalog),
    writeTargetsOf(table.shape).map(({ oid }) => oid),
  ]);
  const structure = structureOf(table, watch.strays);
  return { ...watch, structure, mark: `${structure} ${doubts}` };
}

/**
 * Everything whose change can alter items with no trigger firing. A rewrite alone, such as VACUUM FULL, is not
 * among it: one that changes values also changes their column's stamp. The capture's history covers which partitions there are.
 */
function structureOf({ catalog, shape, columns, capture }: CatalogTable, strays: Watch['strays']): string {
  return sha256Of([
    shape.oid,
    capture.history,
    strays.length,
    loggedColumns(catalog, shape).map((name) => shape.columnStamps[name]),
    columns.map(({ name, read, shape }) => [name, read, shape.labels, shape.computed && shape.default]),
  ]).slice(0, 24);
}

/** True if nothing but content that no trigger watches has changed between two marks. */
export const haveSameStructure = (mark: string, other: string | null): boolean =>
  mark.split(' ')[0] === other?.split(' ')[0];

/** After more switches than this, a feed that has sent nothing since is compared with every row. */
const SWITCHED_STAMPS_MAX = 100;
const CONTINUE = `
  WITH scopes AS (UPDATE feedwright.scopes SET mark = replace(mark, $2, $3) WHERE catalog_id = $1 AND starts_with(mark, $2))
  UPDATE feedwright.table_watches SET mark = replace(mark, $2, $3),
    switched_stamps = ARRAY[$5::text, $4::text]
      || CASE WHEN switched_stamps[1] = $4 THEN switched_stamps[2:${SWITCHED_STAMPS_MAX}] END
  WHERE catalog_id = $1`;

/** For a switch: whatever was settled in the last table is settled in the next, and any gap stays one. */
export async function continueWatch(tx: Queryable, last: CatalogTable, next: CatalogTable): Promise<void> {
  const marks = [last, next].map((table) => structureOf(table, []));
  await tx.run(CONTINUE, [last.catalog.id, ...marks, last.capture.stamp, next.capture.stamp]);
}

const SWITCHED = `
  SELECT FROM feedwright.table_watches WHERE catalog_id = $1 AND switched_stamps[1] = $2 AND $3 = ANY (switched_stamps)`;

/** Whether the table's capture is as it was at an earlier stamp, but for switches. */
export const continuesCapture = async (
  db: Queryable,
  { catalog, capture }: CatalogTable,
  earlier: string | null,
): Promise<boolean> =>
  capture.stamp === earlier || (await db.first(SWITCHED, [catalog.id, capture.stamp, earlier])) !== undefined;

const SET_RELEASED = `
  INSERT INTO feedwright.table_watches (catalog_id, released) VALUES ($1, $2)
  ON CONFLICT (catalog_id) DO UPDATE SET released = $2`;

/** Until the transaction ends, this also keeps others from putting the trigger back. */
export async function setReleased(tx: Queryable, { id }: Catalog, released: boolean): Promise<void> {
  await tx.run(SET_RELEASED, [id, released]);
}

const SET_SETTLED = 'UPDATE feedwright.table_watches SET mark = $2 WHERE catalog_id = $1';

export async function setSettled(db: Queryable, { id }: Catalog, mark: string): Promise<void> {
  await db.run(SET_SETTLED, [id, mark]);
}

const FORGET_ROWS = `
  WITH scopes AS (
    UPDATE feedwright.scopes SET mark = NULL, baseline_fields = '{}' WHERE catalog_id = $1 RETURNING id
  ), baselines AS (DELETE FROM feedwright.baseline_chunks WHERE scope_id IN (SELECT id FROM scopes))
  UPDATE feedwright.table_watches SET mark = NULL WHERE catalog_id = $1`;

/** For a catalog without history whose trigger was just put on. Any rows are adopted by the next `catchUp`. */
export async function watchAfresh(tx: Queryable, table: CatalogTable): Promise<void> {
  await tx.run(FORGET_ROWS, [table.catalog.id]);
  if (!(await tx.first(`SELECT FROM ${table.name} t WHERE ${table.inScope()} LIMIT 1`)))
    await setSettled(tx, table.catalog, (await readWatch(tx, table)).mark);
}

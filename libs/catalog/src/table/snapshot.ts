import { parentOf, type CatalogDefinition } from '@feedwright/contracts';
import { prepared, type Database, type Queryable, type Session } from '@feedwright/database';
import { findCatalog, loadCatalog, type Catalog } from '../definitions/registry';
import { bindingOf } from './binding';

// A snapshot that is older than a rewrite of a table finds that table empty. So the tables are locked first, with
// LOCK, which unlike any query takes no snapshot. `inspectTable` refuses a reader that came too late.

interface SnapshotOf {
  tenant: string;
  catalog: string;
  /** For a rehearsal: in place of the stored one. */
  definition?: CatalogDefinition;
}

// LOCK needs a right on the whole table, and takes no materialised view or foreign table.
const TABLES = prepared(`
  SELECT format('%s.%I', relnamespace::regnamespace, relname) AS name,
    relkind IN ('r', 'p') AND has_table_privilege(oid, 'SELECT') AS lockable
  FROM pg_class WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest($1::text[]))))
    AND has_any_column_privilege(oid, 'SELECT')
  ORDER BY oid`);

const referencesOf = ({ definition }: Catalog): (string | { table: string })[] =>
  Object.values(definition.fields).flatMap((field) => (field.type === 'reference' ? [field.to] : []));

/** The catalog's table, those of the catalogs that it refers to, and the lookup tables of them all. */
async function tableNames(
  db: Queryable,
  { tenant, catalog: name, definition }: SnapshotOf,
): Promise<string[]> {
  const stored = await loadCatalog(db, tenant, name);
  const own = { ...stored, definition: definition ?? stored.definition };
  const catalogs = [own];
  for (const target of referencesOf(own)) {
    const other = typeof target === 'string' && (await findCatalog(db, tenant, target));
    if (other) catalogs.push(other);
  }
  // A child's rows are read through all its ancestors'.
  for (let parent = parentOf(own.definition); parent !== undefined;) {
    const ancestor = await findCatalog(db, tenant, parent);
    if (ancestor) catalogs.push(ancestor);
    parent = ancestor && parentOf(ancestor.definition);
  }
  return catalogs.flatMap((catalog) => [
    bindingOf(catalog).name,
    ...referencesOf(catalog).flatMap((target) => (typeof target === 'string' ? [] : [target.table])),
  ]);
}

/** Waits for any migration of the tables, and gives what a snapshot's transaction must do first. */
async function prepareHold(
  database: Database,
  of: SnapshotOf | SnapshotOf[],
  signal?: AbortSignal,
): Promise<(tx: Session) => Promise<void>> {
  const wanted: string[] = [];
  for (const one of [of].flat()) wanted.push(...(await tableNames(database, one)));
  const tables = await database.rows<{ name: string; lockable: boolean }>(TABLES, [wanted]);
  // One at a time: holding one table while waiting for another could deadlock with the migration.
  for (const { name } of tables)
    await database.transaction((tx) => tx.run(`SELECT FROM ${name} LIMIT 0`), { signal });
  const names = tables.filter(({ lockable }) => lockable).map(({ name }) => name);
  return async (tx) => {
    if (names.length > 0) await tx.run(`LOCK TABLE ${names.join(', ')} IN ACCESS SHARE MODE`);
  };
}

/** A transaction in which every statement sees the same state of these catalogs. */
export async function inSnapshot<Result>(
  database: Database,
  of: SnapshotOf | SnapshotOf[],
  work: (tx: Session) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const hold = await prepareHold(database, of, signal);
  return database.transaction((tx) => hold(tx).then(() => work(tx)), { snapshot: true, signal });
}

/** The same for a read that lasts as long as the caller iterates. */
export async function* streamSnapshot<Item>(
  database: Database,
  of: SnapshotOf,
  read: (tx: Session) => AsyncIterable<Item>,
): AsyncIterable<Item> {
  const hold = await prepareHold(database, of);
  yield* database.stream(async function* (tx) {
    await hold(tx);
    yield* read(tx);
  });
}

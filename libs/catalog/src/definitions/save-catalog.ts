import type { CatalogDefinition } from '@feedwright/contracts';
import { INSUFFICIENT_PRIVILEGE, safeMessageOf, sqlStateOf, type Session } from '@feedwright/database';
import { creationFaults } from '../lookups/check-creation';
import { drainCatalog } from '../outside/drain';
import { setReleased, watchAfresh } from '../outside/watch';
import { bindingOf } from '../table/binding';
import { triggerSql } from '../table/capture-trigger';
import { alterTableSql, createTableSql } from '../table/created-table';
import { inspectTable } from '../table/inspect';
import { openTable, unusable, type CatalogTable } from '../table/open-table';
import { openRehearsalTable } from '../table/rehearsal-table';
import { scopeFault, unmatchableKeys } from '../table/check-rows';
import { followOwnership } from './ownership-changes';
import { childCatalogs, findCatalog, type Catalog } from './registry';
import { hasSameItems, requireSameItems } from './same-items';
import { keepsSupplierIds, requireSameSuppliers } from './same-suppliers';
import { tieToParent, untieSql } from '../table/created-child';

export interface SavedCatalog {
  version: number;
  changed: boolean;
  notes: string[];
  /** The trigger that was put on an existing table. */
  sql: string[];
}

interface SaveOptions {
  /** Who is named in the history of items whose overrides end. */
  actor: string;
  dryRun?: boolean;
}

/** Missing rights, a name that is none, a view that depends on a column, or rows that lack their parent. */
const REFUSED_STATEMENT = /^(42|0A|2B|23503)/;

const SAVE = `
  INSERT INTO feedwright.catalogs (tenant, name, version, definition)
  VALUES ($1, $2, feedwright.next_version($1, 'catalog', $2), $3)
  ON CONFLICT (tenant, name) DO UPDATE SET version = catalogs.version + 1, definition = $3
  RETURNING id, tenant, name, version, definition`;
const HAS_HISTORY = `
  SELECT FROM feedwright.change_runs JOIN feedwright.scopes ON scopes.id = scope_id
  WHERE catalog_id = $1 AND end_seq > first_seq LIMIT 1`;
const FORGET_ITEMS = `
  DELETE FROM feedwright.item_states WHERE scope_id IN (SELECT id FROM feedwright.scopes WHERE catalog_id = $1)`;

/**
 * Creates or alters the catalog's table, or checks the existing one, and puts the trigger on it. With `dryRun`
 * it locks no table that is in use, and the caller rolls back.
 */
export async function saveCatalog(
  tx: Session,
  tenant: string,
  name: string,
  definition: CatalogDefinition,
  options: SaveOptions,
): Promise<SavedCatalog> {
  const previous = await findCatalog(tx, tenant, name);
  const changed = JSON.stringify(previous?.definition) !== JSON.stringify(definition);
  const catalog =
    previous && !changed ? previous : await tx.one<Catalog>(SAVE, [tenant, name, JSON.stringify(definition)]);
  try {
    return { version: catalog.version, changed, ...(await prepareTable(tx, previous, catalog, options)) };
  } catch (error) {
    if (!REFUSED_STATEMENT.test(sqlStateOf(error) ?? '')) throw error;
    throw unusable(catalog, [`PostgreSQL says: ${safeMessageOf(error)}.`]);
  }
}

async function prepareTable(
  tx: Session,
  previous: Catalog | undefined,
  catalog: Catalog,
  { actor, dryRun }: SaveOptions,
): Promise<Pick<SavedCatalog, 'notes' | 'sql'>> {
  const { definition } = catalog;
  const changed = catalog.version !== previous?.version;
  if (previous && changed) await requireSameIds(tx, previous, catalog);
  if (
    dryRun &&
    (definition.table ||
      (previous && (previous.definition.table || (await isInUse(tx, previous, { lock: false })))))
  ) {
    return { notes: [], sql: await checkOnly(tx, previous, catalog) };
  }
  await setReleased(tx, catalog, false);
  if (previous && changed) {
    // Pending images have the old definition's columns.
    await drainCatalog(tx, previous);
    if (await startsAfresh(tx, previous, catalog)) previous = undefined;
  }

  if (!definition.table) {
    const shape = await inspectTable(tx, bindingOf(catalog).name);
    for (const sql of shape ? await alterTableSql(tx, catalog, shape) : await createTableSql(tx, catalog))
      await tx.run(sql);
  }
  const table = await openTable(tx, catalog);
  if (!definition.table) await tieToParent(tx, catalog, table.shape, previous);
  const fault = (await scopeFault(tx, table)) ?? creationFaults(table)[0];
  if (fault) throw unusable(catalog, [fault]);
  if (previous) await requireSameSuppliers(tx, previous, table);
  const { sql, notes } = await installTrigger(tx, table);
  if (!previous) await watchAfresh(tx, await openTable(tx, catalog));
  if (changed) notes.push(...(await followOwnership(tx, table, previous?.definition, actor)));
  if (!previous && definition.table) notes.push(...(await unmatchableKeys(tx, table)));
  else if (!previous) notes.push(`Its items are in the table ${table.name}.`);
  if (!previous || previous.definition.table?.idColumn !== definition.table?.idColumn) {
    // Created children are made again, to fit what their parent has become. No stored version is 0.
    for (const child of await childCatalogs(tx, catalog))
      if (!child.definition.table && (await inspectTable(tx, bindingOf(child).name)))
        await prepareTable(tx, { ...child, version: 0 }, child, { actor });
  }
  return { notes, sql: definition.table ? sql : [] };
}

/** Children hold the values of their parent's idColumn. The definition may follow a new name of that column. */
async function requireSameIds(tx: Session, previous: Catalog, catalog: Catalog): Promise<void> {
  const [before, now] = [previous, catalog].map(({ definition }) => definition.table?.idColumn);
  if (before === now) return;
  const shape = await inspectTable(tx, bindingOf(catalog).name);
  if (before && now && !shape?.columns.some(({ name }) => name === before)) return;
  for (const child of await childCatalogs(tx, catalog)) {
    if (await isInUse(tx, child, { lock: false }))
      throw unusable(catalog, [
        `Its idColumn cannot change once ${child.name}, which belongs to it, has history.`,
      ]);
  }
}

async function isInUse(tx: Session, catalog: Catalog, { lock }: { lock: boolean }): Promise<boolean> {
  if (await tx.first(HAS_HISTORY, [catalog.id])) return true;
  const shape = !catalog.definition.table && (await inspectTable(tx, bindingOf(catalog).name));
  if (!shape) return false;
  if (lock) await tx.run(`LOCK TABLE ${shape.name}`);
  return (await tx.first(`SELECT FROM ${shape.name} LIMIT 1`)) !== undefined;
}

/** Refuses what saving would refuse, and gives the trigger that it would install. */
async function checkOnly(tx: Session, previous: Catalog | undefined, catalog: Catalog): Promise<string[]> {
  const { tenant, name, definition } = catalog;
  if (previous && (await isInUse(tx, previous, { lock: false })))
    await requireSameItems(tx, previous, catalog);
  if (!definition.table && !(await inspectTable(tx, bindingOf(catalog).name)))
    for (const sql of await createTableSql(tx, catalog)) await tx.run(sql);
  const table = await openRehearsalTable(tx, tenant, name, definition);
  if (previous) await requireSameSuppliers(tx, previous, table);
  if (creationFaults(table).length > 0) throw unusable(catalog, creationFaults(table));
  if (!definition.table || table.capture.stamp) return [];
  const { create, enableAlways } = triggerSql(catalog, table.shape);
  return [...(table.capture.installed ? [] : create), ...enableAlways];
}

/** A catalog with no history may be redefined in any way, which is how a first mistake gets corrected. */
async function startsAfresh(tx: Session, previous: Catalog, catalog: Catalog): Promise<boolean> {
  if (await isInUse(tx, previous, { lock: true })) {
    await requireSameItems(tx, previous, catalog);
    return false;
  }
  const sameItems = keepsSupplierIds(previous, catalog) && (await hasSameItems(tx, previous, catalog));
  const shape = await inspectTable(tx, bindingOf(previous).name);
  const created = previous.definition.table === undefined;
  if (!created && sameItems) return false;
  for (const child of created ? await childCatalogs(tx, catalog) : []) {
    const childShape = !child.definition.table && (await inspectTable(tx, bindingOf(child).name));
    if (childShape) await tx.run(untieSql(childShape));
  }
  if (shape) await tx.run(created ? `DROP TABLE ${shape.name}` : triggerSql(previous, shape).drop.join(';'));
  await tx.run(FORGET_ITEMS, [previous.id]);
  return true;
}

async function installTrigger(tx: Session, table: CatalogTable): Promise<{ sql: string[]; notes: string[] }> {
  if (table.capture.stamp) return { sql: [], notes: [] };
  const { create, enableAlways } = triggerSql(table.catalog, table.shape);
  const sql = table.capture.installed ? [] : create;
  if (!(await runIfPermitted(tx, sql))) {
    const statements = [...create, ...enableAlways].join(';\n');
    throw unusable(table.catalog, [
      `This role may not add triggers to it. Have its owner run this, then define again:\n${statements};`,
    ]);
  }
  if (await runIfPermitted(tx, enableAlways)) return { sql: [...sql, ...enableAlways], notes: [] };
  return {
    sql,
    notes: [`Every import compares every item until the table's owner runs: ${enableAlways.join('; ')};`],
  };
}

async function runIfPermitted(tx: Session, statements: string[]): Promise<boolean> {
  try {
    await tx.run(['SAVEPOINT permitted', ...statements, 'RELEASE permitted'].join(';'));
    return true;
  } catch (error) {
    if (sqlStateOf(error) !== INSUFFICIENT_PRIVILEGE) throw error;
    await tx.run('ROLLBACK TO permitted');
    return false;
  }
}

/** Takes the trigger off the table. The next `define` puts it back. */
export async function releaseCatalog(
  tx: Session,
  catalog: Catalog,
  { dryRun = false } = {},
): Promise<{ sql: string[] }> {
  await setReleased(tx, catalog, true);
  const shape = await inspectTable(tx, bindingOf(catalog).name);
  const sql = shape ? triggerSql(catalog, shape).drop : [];
  if (!dryRun && !(await runIfPermitted(tx, sql))) {
    throw unusable(catalog, [`Only its owner may remove the trigger:\n${sql.join(';\n')};`]);
  }
  return { sql };
}

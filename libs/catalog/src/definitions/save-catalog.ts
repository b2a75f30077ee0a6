import { fieldRenames, withPendingRenames, type CatalogDefinition, type Loss } from '@feedwright/contracts';
import { safeMessageOf, sqlStateOf, type Session } from '@feedwright/database';
import { creationFaults } from '../lookups/check-creation';
import { drainCatalog } from '../outside/drain';
import { setReleased, watchAfresh } from '../outside/watch';
import { bindingOf } from '../table/binding';
import { scopeFault, unmatchableKeys } from '../table/check-rows';
import { tieToParentSql } from '../table/created-child';
import { inspectTable } from '../table/inspect';
import { openTable, unusable } from '../table/open-table';
import { alterTable, createTable, dropTable } from './change-table';
import { dropTrigger, installTrigger, type Defining } from './install-trigger';
import { followOwnership } from './ownership-changes';
import { childCatalogs, findCatalog, type Catalog } from './registry';
import { requireColumnsOfRenamed, renameFields, underNewNames } from './rename-fields';
import { restateLater, spellsOtherwise } from './restating';
import { hasSameItems, requireSameItems } from './same-items';
import { keepsSupplierIds, requireSameSuppliers } from './same-suppliers';

export interface SavedCatalog {
  version: number;
  changed: boolean;
  notes: string[];
  losses: Loss[];
  /** How a created table was altered, or the trigger that was put on an existing one. */
  sql: string[];
  /** Events now spell its items' keys in another way. */
  hasNewKey: boolean;
}

interface SaveOptions {
  /** Who is named in the history of items whose overrides end. */
  actor: string;
  dryRun?: boolean;
}

/** Missing rights, a name that is none, something that depends on a column, or rows that do not fit. */
const REFUSED_STATEMENT = /^(42|0A|2B|22|23)/;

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
  { actor, dryRun = false }: SaveOptions,
): Promise<SavedCatalog> {
  const previous = await findCatalog(tx, tenant, name);
  const json = JSON.stringify(withPendingRenames(definition));
  const changed = JSON.stringify(previous?.definition) !== json;
  if (previous && changed) await finishUnder(tx, previous);
  const saved = previous && !changed ? previous : await tx.one<Catalog>(SAVE, [tenant, name, json]);
  const catalog = { ...saved, definition: withPendingRenames(definition, previous?.definition.fields) };
  try {
    return {
      version: catalog.version,
      changed,
      ...(await prepareTable({ tx, dryRun, actor }, previous, catalog)),
    };
  } catch (error) {
    if (!REFUSED_STATEMENT.test(sqlStateOf(error) ?? '')) throw error;
    throw unusable(catalog, [`PostgreSQL says: ${safeMessageOf(error)}.`]);
  }
}

/** Waits for a batch that is being applied, and takes in the logged writes, whose images have this definition's columns. */
export async function finishUnder(tx: Session, catalog: Catalog): Promise<void> {
  await tx.run('SELECT FROM feedwright.catalogs WHERE id = $1 FOR NO KEY UPDATE', [catalog.id]);
  await drainCatalog(tx, catalog);
}

async function prepareTable(
  defining: Defining & { actor: string },
  stored: Catalog | undefined,
  catalog: Catalog,
): Promise<Omit<SavedCatalog, 'version' | 'changed'>> {
  const { tx, dryRun } = defining;
  const { definition } = catalog;
  const changed = catalog.version !== stored?.version;
  let previous = stored && underNewNames(stored, fieldRenames(definition));
  await setReleased(tx, catalog, false);
  if (stored && previous && changed) {
    await requireSameIds(tx, previous, catalog);
    await requireColumnsOfRenamed(tx, stored, catalog);
    if (await startsAfresh(defining, previous, catalog)) previous = undefined;
  }

  const altered = definition.table
    ? []
    : await shapeTable(defining, catalog, stored, { keeps: previous !== undefined });
  if (previous) await renameFields(tx, catalog);
  const table = await openTable(tx, { ...catalog, definition: withPendingRenames(definition) });
  for (const sql of definition.table ? [] : await tieToParentSql(tx, catalog, table.shape, previous))
    if (!dryRun) await tx.run(sql);
  const fault = (await scopeFault(tx, table)) ?? creationFaults(table)[0];
  if (fault) throw unusable(catalog, [fault]);
  if (previous) await requireSameSuppliers(tx, previous, table);
  const { sql, notes } = await installTrigger(defining, table);
  if (!previous) await watchAfresh(tx, await openTable(tx, table.catalog));
  const ownership = changed
    ? await followOwnership(defining, table, previous?.definition)
    : { notes: [], losses: [] };
  notes.push(...ownership.notes);
  if (stored && previous)
    notes.push(
      ...removedFields(previous, catalog),
      ...(await restateLater(tx, stored, catalog, defining.actor)),
    );
  else if (definition.table) notes.push(...(await unmatchableKeys(tx, table)));
  else notes.push(`Its items are in the table ${await shownName(tx, catalog)}.`);
  if (!previous || previous.definition.table?.idColumn !== definition.table?.idColumn) {
    // Created children are made again, to fit what their parent has become. No stored version is 0.
    for (const child of await childCatalogs(tx, catalog)) {
      if (child.definition.table || !(await inspectTable(tx, bindingOf(child).name))) continue;
      await finishUnder(tx, child);
      await prepareTable(defining, { ...child, version: 0 }, child);
    }
  }
  const hasNewKey = Boolean(
    stored && previous && definition.key.some((field) => spellsOtherwise(stored, catalog, field)),
  );
  return { notes, losses: ownership.losses, sql: definition.table ? sql : altered, hasNewKey };
}

/** Makes a created table fit. One that a removed catalog has left behind is taken over. */
async function shapeTable(
  defining: Defining,
  catalog: Catalog,
  stored: Catalog | undefined,
  { keeps }: { keeps: boolean },
): Promise<string[]> {
  const replaces = stored !== undefined && !stored.definition.table && !keeps;
  const shape = !replaces && (await inspectTable(defining.tx, bindingOf(catalog).name));
  if (shape) return alterTable(defining, catalog, shape, stored?.definition);
  await createTable(defining, catalog, { replaces });
  return [];
}

const SHOWN_NAME = `SELECT format('%I.%I', VARIADIC parse_ident($1)) AS name`;

/** With no more quotes than it needs. */
const shownName = async (tx: Session, catalog: Catalog): Promise<string> =>
  (await tx.one<{ name: string }>(SHOWN_NAME, [bindingOf(catalog).name])).name;

const removedFields = (previous: Catalog, { definition }: Catalog): string[] =>
  Object.keys(previous.definition.fields)
    .filter((name) => !Object.hasOwn(definition.fields, name))
    .map((name) => `The field ${name} is removed. Its column stays, with its values.`);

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
  return (await tx.first(`SELECT FROM ${shape.name} t LIMIT 1`)) !== undefined;
}

/** A catalog with no history may be redefined in any way, which is how a first mistake gets corrected. */
async function startsAfresh(defining: Defining, previous: Catalog, catalog: Catalog): Promise<boolean> {
  const { tx, dryRun } = defining;
  if (await isInUse(tx, previous, { lock: !dryRun })) {
    await requireSameItems(tx, previous, catalog);
    return false;
  }
  const sameItems = keepsSupplierIds(previous, catalog) && (await hasSameItems(tx, previous, catalog));
  const shape = await inspectTable(tx, bindingOf(previous).name);
  const created = previous.definition.table === undefined;
  if (!created && sameItems) return false;
  if (shape) await (created ? dropTable : dropTrigger)(defining, previous, shape);
  await tx.run(FORGET_ITEMS, [previous.id]);
  return true;
}

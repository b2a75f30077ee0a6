import {
  identitiesLabelled,
  loadCatalog,
  lookUpItems,
  openTable,
  readScope,
  type Catalog,
  type ChangeFilter,
  type Scope,
} from '@feedwright/catalog';
import { Refusal, type PlannedChange, type Value } from '@feedwright/contracts';
import type { Database, Session } from '@feedwright/database';
import type { ImportState } from '@feedwright/journal';

/** What people know an item by: the catalog's first text field outside its key. */
export const labelFieldOf = ({ definition: { fields, key } }: Catalog): string | undefined =>
  Object.keys(fields).find((name) => fields[name]?.type === 'text' && !key.includes(name));

/** A plan can still be read when its table has been altered or dropped, so that gives nothing. */
async function inLiveScope<Result>(
  database: Database,
  catalog: Catalog,
  supplier: string,
  read: (tx: Session, scope: Scope) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await database.transaction(async (tx) =>
      read(tx, await readScope(tx, await openTable(tx, catalog), supplier)),
    );
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** What the table holds for each of these keys, by field. */
export async function liveValues(
  database: Database,
  catalog: Catalog,
  supplier: string,
  keys: Value[][],
  fields?: string[],
): Promise<Record<string, Value>[]> {
  const found = await inLiveScope(database, catalog, supplier, async (tx, scope) => {
    const { identityOf, fieldNames } = scope.table.model;
    return (await lookUpItems(tx, scope, keys.map(identityOf), fields)).map(({ values }) =>
      Object.fromEntries(fieldNames.map((field, index) => [field, values?.[index] ?? null])),
    );
  });
  return found ?? [];
}

/** How a search in an import's changes finds items by their label. */
export async function labelSearchOf(database: Database, state: ImportState): Promise<ChangeFilter['label']> {
  const catalog = await loadCatalog(database, state.tenant, state.catalog);
  const field = labelFieldOf(catalog);
  if (field === undefined) return undefined;
  return {
    field,
    findLive: (search) =>
      inLiveScope(database, catalog, state.supplier, (tx, scope) =>
        identitiesLabelled(tx, scope, field, search),
      ),
  };
}

/** The live label of each item. */
export async function labelsOf(
  database: Database,
  state: ImportState,
  changes: PlannedChange[],
): Promise<Value[]> {
  const catalog = await loadCatalog(database, state.tenant, state.catalog);
  const field = labelFieldOf(catalog);
  if (field === undefined) return [];
  const keys = changes.map(({ key }) => catalog.definition.key.map((part) => key[part] ?? null));
  return (await liveValues(database, catalog, state.supplier, keys, [field])).map(
    (live) => live[field] ?? null,
  );
}

import { loadCatalog, lookUpItems, openTable, readScope, type Catalog } from '@feedwright/catalog';
import { Refusal, type PlannedChange, type Value } from '@feedwright/contracts';
import type { Database } from '@feedwright/database';
import type { ImportState } from '@feedwright/journal';

/** What people know an item by: the catalog's first text field outside its key. */
export const labelFieldOf = ({ definition: { fields, key } }: Catalog): string | undefined =>
  Object.keys(fields).find((name) => fields[name]?.type === 'text' && !key.includes(name));

/** What the table holds for each of these keys, by field. */
export async function liveValues(
  database: Database,
  catalog: Catalog,
  supplier: string,
  keys: Value[][],
  fields?: string[],
): Promise<Record<string, Value>[]> {
  try {
    return await database.transaction(async (tx) => {
      const table = await openTable(tx, catalog);
      const { identityOf, fieldNames } = table.model;
      const items = await lookUpItems(tx, await readScope(tx, table, supplier), keys.map(identityOf), fields);
      return items.map(({ values }) =>
        Object.fromEntries(fieldNames.map((field, index) => [field, values?.[index] ?? null])),
      );
    });
  } catch (error) {
    // A plan can still be read when its table has been altered or dropped.
    if (error instanceof Refusal) return [];
    throw error;
  }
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

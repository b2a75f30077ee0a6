import { loadCatalog, lookUpItems, openTable, readScope } from '@feedwright/catalog';
import { Refusal, type PlannedChange, type Value } from '@feedwright/contracts';
import type { Database } from '@feedwright/database';
import type { ImportState } from '@feedwright/journal';

/** What people know each item by: the live value of the catalog's first text field outside its key. */
export async function labelsOf(
  database: Database,
  state: ImportState,
  changes: PlannedChange[],
): Promise<Value[]> {
  const catalog = await loadCatalog(database, state.tenant, state.catalog);
  const { fields, key: keyFields } = catalog.definition;
  const field = Object.keys(fields).find(
    (name) => fields[name]?.type === 'text' && !keyFields.includes(name),
  );
  if (field === undefined) return [];
  try {
    return await database.transaction(async (tx) => {
      const table = await openTable(tx, catalog);
      const identities = changes.map(({ key }) =>
        table.model.identityOf(keyFields.map((part) => key[part] ?? null)),
      );
      const items = await lookUpItems(tx, await readScope(tx, table, state.supplier), identities, [field]);
      return items.map(({ values }) => values?.[table.model.indexOf(field)] ?? null);
    });
  } catch (error) {
    // A plan can still be read when its table has been altered or dropped.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

import type { Queryable } from '@feedwright/database';
import { columnNameOf, isCaseInsensitive } from '../table/binding';
import { inspectTable } from '../table/inspect';
import { unusable } from '../table/open-table';
import type { Catalog } from './registry';

/** What says which row is which item. History and overrides hang on it. */
function identification({ definition }: Catalog): { rules: string; columns: (string | undefined)[] } {
  const { name, supplier, supplierColumn, tenantColumn, activeColumn } = definition.table ?? {};
  const key = definition.key.map((field) => {
    const rules = definition.fields[field];
    const decimals = rules?.type === 'decimal' ? rules.scale : undefined;
    return [field, isCaseInsensitive(definition, field), decimals];
  });
  const columns = [
    supplierColumn,
    tenantColumn,
    activeColumn,
    ...definition.key.map((field) => columnNameOf(definition, field)),
  ];
  return { rules: JSON.stringify([supplier, key, [name, ...columns].map(Boolean)]), columns };
}

/** A definition may follow a table or column that was renamed, which shows in that the old name is gone. */
export async function hasSameItems(db: Queryable, previous: Catalog, catalog: Catalog): Promise<boolean> {
  const [before, now] = [identification(previous), identification(catalog)];
  if (before.rules !== now.rules) return false;
  const [oldName, name] = [previous.definition.table?.name, catalog.definition.table?.name];
  if (oldName === undefined || name === undefined) return true;
  if (oldName !== name && (await inspectTable(db, oldName))) return false;
  const present = (await inspectTable(db, name))?.columns.map((column) => column.name) ?? [];
  return before.columns.every(
    (column, place) => column === now.columns[place] || !present.includes(column ?? ''),
  );
}

export async function requireSameItems(db: Queryable, previous: Catalog, catalog: Catalog): Promise<void> {
  if (await hasSameItems(db, previous, catalog)) return;
  throw unusable(catalog, [
    'Its key and table cannot change once it has history. Define a catalog with a new name.',
  ]);
}

import { quoteText } from '@feedwright/database';
import type { Binding } from './binding';

// With `supplierIds`, the supplier column holds ids. Everywhere outside the table a supplier is its name.

/** What the supplier column holds for this supplier. Nothing if the table has ids, and none for it. */
export function storedSupplier({ supplierIds }: Binding, supplier: string): string | undefined {
  if (!supplierIds) return supplier;
  return Object.hasOwn(supplierIds, supplier) ? supplierIds[supplier] : undefined;
}

/** A JSON object with the name for each id. Its text does not depend on the order in the definition. */
export function supplierNamesJson({ supplierIds }: Binding): string | undefined {
  if (!supplierIds) return undefined;
  const names = Object.entries(supplierIds).map(([name, id]): [string, string] => [id, name]);
  return JSON.stringify(Object.fromEntries(names.sort(([a], [b]) => (a < b ? -1 : 1))));
}

/** The name of the supplier whose rows hold this in their supplier column. Null for an id that is not listed. */
export function supplierNameSql(binding: Binding, storedSql: string): string {
  const names = supplierNamesJson(binding);
  return names ? `(${quoteText(names)}::jsonb->>${storedSql}::text)` : `${storedSql}::text`;
}

export const lacksId = (supplier: string): string =>
  `The supplier "${supplier}" has no id. Add it to the catalog's supplierIds.`;

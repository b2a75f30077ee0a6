import { quoteName, type Queryable } from '@feedwright/database';
import { bindingOf } from '../table/binding';
import { unusable, type CatalogTable } from '../table/open-table';
import { storedSupplier } from '../table/supplier-ids';
import type { Catalog } from './registry';

/** False if an id was changed or taken away. A further one leaves every item what it was. */
export function keepsSupplierIds(previous: Catalog, catalog: Catalog): boolean {
  const [before, now] = [bindingOf(previous), bindingOf(catalog)];
  if (!before.supplierIds) return !now.supplierIds;
  return Object.entries(before.supplierIds).every(([name, id]) => storedSupplier(now, name) === id);
}

const IMPORTED_SUPPLIERS = `
  SELECT supplier FROM feedwright.scopes s WHERE catalog_id = $1 AND EXISTS (
    SELECT FROM feedwright.change_runs r JOIN feedwright.changesets c ON c.id = r.changeset_id
    WHERE r.scope_id = s.id AND end_seq > first_seq AND import_id IS NOT NULL)
  ORDER BY supplier`;

/**
 * A supplier's history and overrides must stay with the rows that its imports wrote. So its id may only follow a
 * renumbering in the table, which shows in that no row has the old one.
 */
export async function requireSameSuppliers(
  db: Queryable,
  previous: Catalog,
  table: CatalogTable,
): Promise<void> {
  const [before, now] = [bindingOf(previous), bindingOf(table.catalog)];
  if (!now.supplierColumn || keepsSupplierIds(previous, table.catalog)) return;
  const ofTenant = table.scopeColumns().map(({ quoted }, place) => ` AND t.${quoted} = $${place + 2}`);
  const holdsId = `SELECT FROM ${table.name} t WHERE t.${quoteName(now.supplierColumn)}::text = $1${ofTenant.join('')} LIMIT 1`;
  for (const [supplier] of await db.tuples<[string]>(IMPORTED_SUPPLIERS, [previous.id])) {
    const old = storedSupplier(before, supplier);
    if (old === undefined || old === storedSupplier(now, supplier)) continue;
    if (await db.first(holdsId, [old, ...table.scopeColumns().map(({ value }) => value)])) {
      throw unusable(table.catalog, [
        `The items of "${supplier}" have history, and ${old} in ${now.supplierColumn}. Keep that in supplierIds, or change it in the table first.`,
      ]);
    }
  }
}

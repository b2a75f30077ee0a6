import type { Queryable } from '@feedwright/database';
import type { Catalog } from './registry';

const OVERRIDES = `
  SELECT field, count(*)::int FROM feedwright.scopes
  JOIN feedwright.item_states ON scope_id = scopes.id, jsonb_object_keys(notes->'overrides') AS field
  WHERE catalog_id = $1 AND notes IS NOT NULL GROUP BY field ORDER BY field`;

/** How many items have an override of each field. */
export async function countOverrides(db: Queryable, { id }: Catalog): Promise<Map<string, number>> {
  return new Map(await db.tuples<[string, number]>(OVERRIDES, [id]));
}

const WRITTEN = `
  SELECT name FROM feedwright.catalogs JOIN feedwright.scopes ON catalog_id = catalogs.id
  WHERE tenant = $1 AND supplier = $2 AND name = ANY ($3) AND revision > 0 ORDER BY name`;

/** Those of the catalogs in which items of the supplier have been written. */
export async function catalogsSupplied(
  db: Queryable,
  { tenant, supplier }: { tenant: string; supplier: string },
  catalogs: string[],
): Promise<string[]> {
  return (await db.tuples<[string]>(WRITTEN, [tenant, supplier, catalogs])).flat();
}

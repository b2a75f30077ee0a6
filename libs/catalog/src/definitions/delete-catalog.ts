import type { Queryable } from '@feedwright/database';
import type { Catalog } from './registry';

const SCOPES = 'SELECT id FROM feedwright.scopes WHERE catalog_id = $1';
const ofScopes = (table: string): string => `DELETE FROM feedwright.${table} WHERE scope_id IN (${SCOPES})`;
const ofCatalog = (table: string): string => `DELETE FROM feedwright.${table} WHERE catalog_id = $1`;

// Whatever refers to a table comes before it.
const DELETIONS = [
  `DELETE FROM feedwright.receipts
   WHERE run_id IN (SELECT id FROM feedwright.change_runs WHERE scope_id IN (${SCOPES}))`,
  ...['change_runs', 'change_index', 'changesets', 'applied_files', 'item_states', 'baseline_chunks'].map(
    ofScopes,
  ),
  ...['scopes', 'lookup_keys', 'table_watches'].map(ofCatalog),
  `DELETE FROM feedwright.outside_writes
   WHERE (tenant, catalog) = (SELECT tenant, name FROM feedwright.catalogs WHERE id = $1)`,
  'DELETE FROM feedwright.catalogs WHERE id = $1',
];

/** Forgets all that Feedwright knows about a catalog whose trigger is off. Its table is not touched. */
export async function deleteCatalog(tx: Queryable, { id }: Catalog): Promise<void> {
  for (const sql of DELETIONS) await tx.run(sql, [id]);
}

import { prepared, type Queryable } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import type { CatalogTable } from '../table/open-table';

/** One supplier's items in one catalog. */
export interface Scope {
  id: number;
  table: CatalogTable;
  supplier: string;
  /** As it was when the scope was read. */
  revision: number;
  /** Is added to the version in each item's state, so read both in one snapshot or under the lock. See `riseTogether`. */
  versionOffset: number;
}

const FIND = prepared(
  'SELECT id, revision, version_offset AS "versionOffset" FROM feedwright.scopes WHERE catalog_id = $1 AND supplier = $2',
);
const CREATE = 'INSERT INTO feedwright.scopes (catalog_id, supplier) VALUES ($1, $2) ON CONFLICT DO NOTHING';
// NO KEY lets a differ store a plan that refers to this row meanwhile.
const LOCK = prepared(`${FIND} FOR NO KEY UPDATE`);

type ScopeRow = Pick<Scope, 'id' | 'revision' | 'versionOffset'>;

export async function findScopeId(
  db: Queryable,
  catalog: Catalog,
  supplier: string,
): Promise<number | undefined> {
  return (await db.first<ScopeRow>(FIND, [catalog.id, supplier]))?.id;
}

/** Without locking. A supplier that Feedwright has never seen gets an id that matches nothing. */
export async function readScope(db: Queryable, table: CatalogTable, supplier: string): Promise<Scope> {
  return {
    id: 0,
    revision: 0,
    versionOffset: 0,
    ...(await db.first<ScopeRow>(FIND, [table.catalog.id, supplier])),
    table,
    supplier,
  };
}

/** Only the lock. Writers call `lockRevision`, which also drains outside writes. */
export async function lockScopeRow(tx: Queryable, catalog: Catalog, supplier: string): Promise<ScopeRow> {
  const locked = await tx.first<ScopeRow>(LOCK, [catalog.id, supplier]);
  if (locked) return locked;
  await tx.run(CREATE, [catalog.id, supplier]);
  return tx.one<ScopeRow>(LOCK, [catalog.id, supplier]);
}

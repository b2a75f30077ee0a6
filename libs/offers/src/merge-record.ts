import type { Queryable } from '@feedwright/database';
import { isFullyApplied, readImport } from '@feedwright/journal';
import type { Revisions } from './changed-offers';

/** How far a feed has followed its offers. */
export interface MergeRecord {
  id: number;
  basis: string;
  revisions: Revisions;
  /** How many offers the last merge of all of them found. */
  offers: number;
  /** The products' revision at that merge. */
  wholeRevision: number;
  importId: string | null;
  /** The products that the last import stands for, or null for all. They are owed until it is applied. */
  products: string[] | null;
  /** When the products were last held against all offers. */
  checkedAt: Date;
}

export type MergeProgress = Omit<MergeRecord, 'id' | 'checkedAt'>;

const FIND = `
  SELECT id, basis, revisions, offers, whole_revision AS "wholeRevision", import_id AS "importId", products,
    checked_at AS "checkedAt"
  FROM feedwright.merges WHERE (tenant, feed) = ($1, $2)`;

const SAVE = `
  INSERT INTO feedwright.merges (tenant, feed, basis, revisions, offers, whole_revision, import_id, products)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
  ON CONFLICT (tenant, feed) DO UPDATE
  SET (basis, revisions, offers, whole_revision, import_id, products) = ($3, $4, $5, $6, $7, $8)
  RETURNING id`;

export const findMerge = (db: Queryable, tenant: string, feed: string): Promise<MergeRecord | undefined> =>
  db.first(FIND, [tenant, feed]);

/** Gives the record's id. */
export async function saveMerge(
  tx: Queryable,
  tenant: string,
  feed: string,
  { basis, revisions, offers, wholeRevision, importId, products }: MergeProgress,
): Promise<number> {
  const values = [tenant, feed, basis, revisions, offers, wholeRevision, importId, products];
  return (await tx.one<{ id: number }>(SAVE, values)).id;
}

export const noteChecked = (db: Queryable, { id }: MergeRecord): Promise<unknown> =>
  db.run('UPDATE feedwright.merges SET checked_at = now() WHERE id = $1', [id]);

/** The products that have been merged and not yet written, or null for all. */
export async function owedProducts(
  db: Queryable,
  { importId, products }: MergeRecord,
): Promise<string[] | null> {
  const last = importId === null ? undefined : await readImport(db, importId);
  return last && isFullyApplied(last) ? [] : products;
}

const MERGING_INTO = `
  SELECT name FROM feedwright.feeds
  WHERE (tenant, catalog, supplier) = ($1, $2, $3) AND definition->'source'->'catalog' IS NOT NULL ORDER BY name`;

export const feedsMergingInto = async (
  db: Queryable,
  { tenant, name }: { tenant: string; name: string },
  supplier: string,
): Promise<string[]> => (await db.tuples<[string]>(MERGING_INTO, [tenant, name, supplier])).flat();

import type { Queryable } from '@feedwright/database';
import type { Revisions } from './changed-offers';

/** How far a feed has followed its offers. */
export interface MergeRecord {
  id: number;
  basis: string;
  revisions: Revisions;
  /** How many offers the last merge of all of them found. */
  offers: number;
  importId: string | null;
  /** The products that the last import stands for, or null for all. They are owed until it is applied. */
  products: string[] | null;
}

const FIND = `
  SELECT id, basis, revisions, offers, import_id AS "importId", products FROM feedwright.merges
  WHERE (tenant, feed) = ($1, $2)`;

export const findMerge = (db: Queryable, tenant: string, feed: string): Promise<MergeRecord | undefined> =>
  db.first(FIND, [tenant, feed]);

import type { Aside, FieldChange, Page } from '@feedwright/contracts';
import { textArray, type Queryable } from '@feedwright/database';
import { pageOf, readCursor } from '../page';

/** What a file wanted of an item that was left as it is. */
export interface Wish extends Omit<Aside, 'dismissed'> {
  key: string[];
  fields: FieldChange[];
}

/** Names the items that are accepted or dismissed together. */
export interface ReviewFamily {
  root: string;
  family: string;
}

export interface ReviewEntry extends ReviewFamily {
  catalog: string;
  identity: string;
  status: 'waiting' | 'dismissed' | 'accepted';
  wish: Wish;
  since: Date;
  importId: string;
}

export interface FeedName {
  tenant: string;
  feed: string;
}

const ENTRIES = `
  SELECT c.name AS catalog, identity, root, family, status, wish, since, import_id AS "importId"
  FROM feedwright.review_items r JOIN feedwright.scopes s ON s.id = r.scope_id JOIN feedwright.catalogs c ON c.id = s.catalog_id
  WHERE (r.tenant, r.feed) = ($1, $2)`;
// The item at the top of a family comes first.
const PLACE = `root, family, (c.name <> root)::integer, c.name COLLATE "C", identity`;
const OF_SCOPE = `${ENTRIES} AND scope_id = $3 ORDER BY identity`;
const PAGE = `
  ${ENTRIES} AND status = $3 AND ($5::text IS NULL OR (root, family) >= ($5, $6) AND (${PLACE}) > ($5, $6, ($7 <> $5)::integer, $7, $8))
    AND ($9::text[] IS NULL OR (root, family) IN (SELECT * FROM unnest($9, $10::text[])))
  ORDER BY ${PLACE} LIMIT $4`;

/** One supplier's entries in one catalog, whatever their status. */
export const reviewEntriesOf = (
  db: Queryable,
  { tenant, feed }: FeedName,
  scopeId: number,
): Promise<ReviewEntry[]> => db.rows(OF_SCOPE, [tenant, feed, scopeId]);

interface ReviewFilter {
  status: ReviewEntry['status'];
  families?: readonly ReviewFamily[];
  after?: string;
  limit: number;
}

const columnsOf = (families: readonly ReviewFamily[]): string[] => [
  textArray(families.map(({ root }) => root)),
  textArray(families.map(({ family }) => family)),
];

export async function listReviewEntries(
  db: Queryable,
  { tenant, feed }: FeedName,
  { status, families, after, limit }: ReviewFilter,
): Promise<Page<ReviewEntry>> {
  const cursor = readCursor(after, 4) ?? [null, null, null, null];
  const entries = await db.rows<ReviewEntry>(PAGE, [
    tenant,
    feed,
    status,
    limit + 1,
    ...cursor,
    ...(families ? columnsOf(families) : [null, null]),
  ]);
  return pageOf(
    entries.map((item) => ({ item, cursor: [item.root, item.family, item.catalog, item.identity] })),
    limit,
  );
}

const WAITING_FAMILIES = `
  SELECT DISTINCT root, family FROM feedwright.review_items WHERE (tenant, feed, status) = ($1, $2, 'waiting')`;

export const waitingFamilies = (db: Queryable, { tenant, feed }: FeedName): Promise<ReviewFamily[]> =>
  db.rows(WAITING_FAMILIES, [tenant, feed]);

const NAMED = `${ENTRIES} AND c.name = $3 AND status <> 'accepted' AND identity = ANY ($4)`;
const WITH_TOP = `${ENTRIES} AND root = $3 AND status <> 'accepted' AND family = ANY ($4)`;

/** By identity: the family of each of these items, if it is on the list or something that belongs to it is. */
export async function familiesOnList(
  db: Queryable,
  { tenant, feed }: FeedName,
  catalog: string,
  identities: string[],
): Promise<Map<string, ReviewFamily>> {
  const values = [tenant, feed, catalog, textArray(identities)];
  const found = new Map<string, ReviewFamily>();
  for (const { root, family } of await db.rows<ReviewEntry>(WITH_TOP, values))
    found.set(family, { root, family });
  for (const { identity, root, family } of await db.rows<ReviewEntry>(NAMED, values))
    found.set(identity, { root, family });
  return found;
}

const DISMISS = `
  UPDATE feedwright.review_items SET status = 'dismissed'
  WHERE (tenant, feed, status) = ($1, $2, 'waiting') AND (root, family) IN (SELECT * FROM unnest($3::text[], $4::text[]))`;

/** Gives the number of items that stop waiting. */
export const dismissFamilies = (
  db: Queryable,
  { tenant, feed }: FeedName,
  families: readonly ReviewFamily[],
): Promise<number> => db.run(DISMISS, [tenant, feed, ...columnsOf(families)]);

const DELETE_OTHERS = `
  WITH deleted AS (
    DELETE FROM feedwright.review_items r USING feedwright.scopes s JOIN feedwright.catalogs c ON c.id = s.catalog_id
    WHERE (r.tenant, r.feed) = ($1, $2) AND s.id = r.scope_id AND NOT (s.supplier = $3 AND c.name = ANY ($4))
    RETURNING status)
  SELECT count(*)::int FROM deleted WHERE status = 'waiting'`;

/** All but those of one supplier in some catalogs: no file could settle the others. Gives the number that were still waiting. */
export async function deleteReviewEntries(
  db: Queryable,
  { tenant, feed }: FeedName,
  except: { supplier: string; catalogs: string[] },
): Promise<number> {
  return (await db.one<{ count: number }>(DELETE_OTHERS, [tenant, feed, except.supplier, except.catalogs]))
    .count;
}

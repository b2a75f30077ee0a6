import { prepared, type Queryable } from '@feedwright/database';
import { feedImportsSql, type FeedImports } from '@feedwright/journal';

/** Narrows a reading to one tenant, or one feed. */
export interface FeedFilter {
  tenant?: string;
  feed?: string;
}

export interface FeedFacts extends FeedImports {
  tenant: string;
  feed: string;
  catalog: string;
  supplier: string;
  paused: boolean;
  /** When it was made, or its last pause ended. */
  runningSince: Date;
  expectEvery: string | null;
  frozenAfter: number;
  lastFileAt: Date | null;
  /** How many files in a row had the last applied content, counted no further than needed. Merges do not count. */
  sameInARow: number;
  checkedAt: Date | null;
  sourceFailure: string | null;
  captureFault: string | null;
  queued: number;
  /** The items that wait in the review list, and since when the first does. */
  setAside: number;
  setAsideSince: Date | null;
}

const FROZEN_AFTER_FILES = 3;

const factsSql = (condition: string): string => `
  SELECT f.tenant, f.name AS feed, f.catalog, f.supplier, coalesce(f.resumed_at, f.created_at) AS "runningSince",
    (f.definition->>'enabled' = 'false') IS TRUE AS paused,
    f.definition->>'expectEvery' AS "expectEvery", frozen.files AS "frozenAfter",
    greatest(s.arrived_at, i."lastReceivedAt") AS "lastFileAt",
    i."lastSuccess", i."lastEnded", i."firstOwed", i.owed, i.unapproved, i."isPlanning", i."awaitingTurn",
    coalesce((SELECT min(place)::int - 1 FROM unnest(applied.hashes) WITH ORDINALITY AS files (hash, place)
              WHERE hash IS DISTINCT FROM applied.hashes[1]), cardinality(applied.hashes))
      + CASE WHEN s.last_import_id::text = i."lastSuccess"->>'id' THEN s.resends ELSE 0 END AS "sameInARow",
    s.checked_at AS "checkedAt",
    CASE WHEN f.definition->'source' IS NOT NULL THEN s.failure END AS "sourceFailure",
    (SELECT fault FROM feedwright.table_watches JOIN feedwright.catalogs filled ON filled.id = catalog_id
     WHERE fault IS NOT NULL AND filled.tenant = f.tenant
       AND (filled.id = c.id OR f.definition->'also'->filled.name IS NOT NULL)
     ORDER BY filled.id LIMIT 1) AS "captureFault",
    (SELECT count(*)::int FROM feedwright.queued_files WHERE tenant = f.tenant AND feed = f.name) AS queued,
    review.items AS "setAside", review.since AS "setAsideSince"
  FROM feedwright.feeds f
  JOIN feedwright.catalogs c ON (c.tenant, c.name) = (f.tenant, f.catalog)
  LEFT JOIN feedwright.scopes scope ON (scope.catalog_id, scope.supplier) = (c.id, f.supplier)
  LEFT JOIN feedwright.feed_sources s ON (s.tenant, s.feed) = (f.tenant, f.name)
  CROSS JOIN LATERAL (${feedImportsSql('f.tenant', 'f.name')}) i
  CROSS JOIN LATERAL (SELECT coalesce((f.definition->>'frozenAfter')::int, ${FROZEN_AFTER_FILES})) frozen (files)
  CROSS JOIN LATERAL (
    SELECT ARRAY(SELECT content_hash FROM feedwright.applied_files WHERE scope_id = scope.id AND feed = f.name
                   AND f.definition->'source'->'catalog' IS NULL
                 ORDER BY revision DESC LIMIT frozen.files) OFFSET 0) applied (hashes)
  CROSS JOIN LATERAL (
    SELECT count(*)::int, min(since) FROM feedwright.review_items
    WHERE (tenant, feed, status) = (f.tenant, f.name, 'waiting')) review (items, since)
  WHERE ${condition} ORDER BY f.tenant, f.name`;
const FACTS = factsSql('($1::text IS NULL OR f.tenant = $1) AND ($2::text IS NULL OR f.name = $2)');
// It is asked for each import, and planning it takes several times as long as running it.
const FACTS_OF_ONE = prepared(factsSql('(f.tenant, f.name) = ($1, $2)'));

export const readFacts = (db: Queryable, { tenant, feed }: FeedFilter): Promise<FeedFacts[]> =>
  db.rows<FeedFacts>(tenant && feed ? FACTS_OF_ONE : FACTS, [tenant, feed]);

import type { HoldName, ImportStatus } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';

/** Narrows a reading to one tenant, or one feed. */
export interface FeedFilter {
  tenant?: string;
  feed?: string;
}

export interface ImportFacts {
  id: string;
  status: ImportStatus;
  at: string;
  holds: HoldName[] | null;
}

export interface FeedFacts {
  tenant: string;
  feed: string;
  catalog: string;
  supplier: string;
  createdAt: Date;
  expectEvery: string | null;
  frozenAfter: number;
  lastFileAt: Date | null;
  lastSuccess: ImportFacts | null;
  /** The latest import that ended well or badly. Cancelled and superseded ones say nothing about the feed. */
  lastEnded: ImportFacts | null;
  /** Oldest first. */
  unapproved: ImportFacts[];
  /** A file is on its way to a plan. */
  isPlanning: boolean;
  /** How many files in a row had the last applied content, counted no further than needed. */
  sameInARow: number;
  checkedAt: Date | null;
  sourceFailure: string | null;
  queued: number;
}

const FROZEN_AFTER_FILES = 3;

const importsWhere = (condition: string, order: string): string => `
  SELECT jsonb_build_object('id', id, 'status', status, 'at', state->'updatedAt', 'holds', state->'plan'->'holds')
  FROM feedwright.imports WHERE tenant = f.tenant AND feed = f.name AND ${condition}
  ORDER BY received_at ${order}`;

const SUCCEEDED = `status IN ('applied', 'reconciled', 'mismatched')`;
const ENDED = `status IN ('applied', 'reconciled', 'mismatched', 'rejected', 'failed', 'partial', 'unresolved')`;
const PLANNING = `status IN ('received', 'parsed', 'validated')`;
// A plan that is being computed again still waits, so that its alert does not clear and come back.
const UNAPPROVED = `status IN ('received', 'parsed', 'validated', 'planned') AND state ? 'plan' AND NOT state ? 'approval'`;

const FACTS = `
  SELECT f.tenant, f.name AS feed, f.catalog, f.supplier, f.created_at AS "createdAt",
    f.definition->>'expectEvery' AS "expectEvery", frozen.files AS "frozenAfter",
    greatest(s.arrived_at, (SELECT max(received_at) FROM feedwright.imports WHERE tenant = f.tenant AND feed = f.name))
      AS "lastFileAt",
    success.facts AS "lastSuccess",
    (${importsWhere(ENDED, 'DESC LIMIT 1')}) AS "lastEnded",
    to_jsonb(ARRAY(${importsWhere(UNAPPROVED, 'ASC')})) AS unapproved,
    EXISTS (${importsWhere(PLANNING, 'ASC')}) AS "isPlanning",
    coalesce((SELECT min(place)::int - 1 FROM unnest(applied.hashes) WITH ORDINALITY AS files (hash, place)
              WHERE hash IS DISTINCT FROM applied.hashes[1]), cardinality(applied.hashes))
      + CASE WHEN s.last_import_id::text = success.facts->>'id' THEN s.resends ELSE 0 END AS "sameInARow",
    s.checked_at AS "checkedAt",
    CASE WHEN f.definition->'source' IS NOT NULL THEN s.failure END AS "sourceFailure",
    (SELECT count(*)::int FROM feedwright.queued_files WHERE tenant = f.tenant AND feed = f.name) AS queued
  FROM feedwright.feeds f
  JOIN feedwright.catalogs c ON (c.tenant, c.name) = (f.tenant, f.catalog)
  LEFT JOIN feedwright.scopes scope ON (scope.catalog_id, scope.supplier) = (c.id, f.supplier)
  LEFT JOIN feedwright.feed_sources s ON (s.tenant, s.feed) = (f.tenant, f.name)
  LEFT JOIN LATERAL (${importsWhere(SUCCEEDED, 'DESC LIMIT 1')}) success (facts) ON true
  CROSS JOIN LATERAL (SELECT coalesce((f.definition->>'frozenAfter')::int, ${FROZEN_AFTER_FILES})) frozen (files)
  CROSS JOIN LATERAL (
    SELECT ARRAY(SELECT content_hash FROM feedwright.applied_files WHERE scope_id = scope.id AND feed = f.name
                 ORDER BY revision DESC LIMIT frozen.files) OFFSET 0) applied (hashes)
  WHERE ($1::text IS NULL OR f.tenant = $1) AND ($2::text IS NULL OR f.name = $2)
  ORDER BY f.tenant, f.name`;

export const readFacts = (db: Queryable, { tenant, feed }: FeedFilter): Promise<FeedFacts[]> =>
  db.rows<FeedFacts>(FACTS, [tenant, feed]);

import type { BlobRef, HoldName, ImportStatus } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import type { ImportState } from '../import-state';
import { IS_PUT_RIGHT } from './follow-ups';
import { IS_MENDED, IS_OWED } from './owed';
import { HAS_TURN } from './turns';

const LAST_VALIDATED = `
  SELECT state->'accepted' AS accepted, state->'source'->'file' AS file FROM feedwright.imports
  WHERE tenant = $1 AND feed = $2 AND state ? 'accepted'
  ORDER BY received_at DESC LIMIT 1`;

/** The feed's latest validated file, and its accepted set. The blobs may be gone. */
export const lastValidatedFile = (
  db: Queryable,
  tenant: string,
  feed: string,
): Promise<{ file: BlobRef; accepted: BlobRef } | undefined> => db.first(LAST_VALIDATED, [tenant, feed]);

const WAITING = `SELECT state FROM feedwright.imports WHERE tenant = $1 AND feed = $2 AND status = 'planned'`;

export async function waitingImports(db: Queryable, tenant: string, feed: string): Promise<ImportState[]> {
  return (await db.rows<{ state: ImportState }>(WAITING, [tenant, feed])).map(({ state }) => state);
}

const LAST_OF_FEED = `
  SELECT state FROM feedwright.imports WHERE tenant = $1 AND feed = $2 ORDER BY received_at DESC LIMIT 1`;

export async function lastImportOfFeed(
  db: Queryable,
  tenant: string,
  feed: string,
): Promise<ImportState | undefined> {
  return (await db.first<{ state: ImportState }>(LAST_OF_FEED, [tenant, feed]))?.state;
}

export interface ImportFacts {
  id: string;
  status: ImportStatus;
  at: string;
  holds: HoldName[] | null;
  fileName: string;
  /** Its effective time has come, and it was planned again. */
  fellDue: boolean;
  /** It was dismissed, or another import makes up for it. */
  isSettled: boolean;
}

export interface FeedImports {
  lastSuccess: ImportFacts | null;
  /** The latest import that ended well or badly. Cancelled and superseded ones say nothing about the feed. */
  lastEnded: ImportFacts | null;
  /** The files that did not go in and that no other makes up for: the oldest, and their number. */
  firstOwed: ImportFacts | null;
  owed: number;
  /** Oldest first. */
  unapproved: ImportFacts[];
  /** A file is on its way to a plan. */
  isPlanning: boolean;
  /** Files that wait for an earlier one. */
  awaitingTurn: number;
}

const SUCCEEDED = `status IN ('applied', 'reconciled', 'mismatched')`;
const ENDED = `status IN ('applied', 'reconciled', 'mismatched', 'rejected', 'failed', 'partial', 'unresolved')`;
const PLANNING = `status IN ('received', 'parsed', 'validated')`;
/** It did not go in, but is no longer the feed's last word: a later file has a plan. */
const IS_OVERTAKEN = `
  (status IN ('rejected', 'failed') AND EXISTS (
    SELECT FROM feedwright.imports later
    WHERE (later.tenant, later.feed) = (imports.tenant, imports.feed) AND later.received_at > imports.received_at
      AND later.status IN ('validated', 'planned', 'approved', 'applying') AND later.state ? 'plan'
      AND later.effective_at IS NULL))`;
// A plan that is being computed again still waits, so that its alert does not clear and come back.
const UNAPPROVED = `status IN ('received', 'parsed', 'validated', 'planned') AND state ? 'plan' AND NOT state ? 'approval'`;

/**
 * A subquery with one row: the columns of `FeedImports`, and "lastReceivedAt". The arguments are SQL that names
 * the feed. It is not a query of its own because a feed's health must be read in one snapshot with its source and
 * its applied files, or an alert could come and go between two reads.
 */
export function feedImportsSql(tenant: string, feed: string): string {
  const ofFeed = `FROM feedwright.imports WHERE tenant = ${tenant} AND feed = ${feed}`;
  const importsWhere = (condition: string, order: string): string => `
    SELECT jsonb_build_object('id', id, 'status', status, 'at', state->'updatedAt', 'holds', state->'plan'->'holds',
      'fileName', state->'source'->'fileName', 'fellDue', fell_due_at IS NOT NULL,
      'isSettled', state ? 'dismissed' OR ${IS_MENDED} OR ${IS_PUT_RIGHT} OR ${IS_OVERTAKEN})
    ${ofFeed} AND ${condition} ORDER BY coalesce(fell_due_at, received_at) ${order}`;
  // OFFSET 0 has each column worked out once, however often the outer query uses it.
  return `
    SELECT (SELECT max(received_at) ${ofFeed}) AS "lastReceivedAt",
      (${importsWhere(SUCCEEDED, 'DESC LIMIT 1')}) AS "lastSuccess",
      (${importsWhere(ENDED, 'DESC LIMIT 1')}) AS "lastEnded",
      (${importsWhere(IS_OWED, 'ASC LIMIT 1')}) AS "firstOwed",
      (SELECT count(*)::int ${ofFeed} AND ${IS_OWED}) AS owed,
      to_jsonb(ARRAY(${importsWhere(UNAPPROVED, 'ASC')})) AS unapproved,
      EXISTS (${importsWhere(PLANNING, 'ASC')}) AS "isPlanning",
      (SELECT count(*)::int ${ofFeed} AND status = 'validated' AND NOT ${HAS_TURN}) AS "awaitingTurn"
    OFFSET 0`;
}

import type { Queryable } from '@feedwright/database';
import { IS_EARLY, IS_PAUSED } from './turns';

// A snapshot that was scheduled for the same time, and later, is the supplier's last word for that time.
const TO_RELEASE = `
  SELECT id AS "importId", tenant, (
    SELECT id FROM feedwright.imports later
    WHERE (tenant, feed, effective_at) = (imports.tenant, imports.feed, imports.effective_at)
      AND status = 'scheduled' AND received_at > imports.received_at AND NOT state->'source' ? 'partial'
    ORDER BY received_at DESC LIMIT 1) AS "replacedBy"
  FROM feedwright.imports
  WHERE status IN ('planned', 'scheduled') AND ${IS_EARLY} AND effective_at <= $1 AND NOT ${IS_PAUSED}
  ORDER BY effective_at, received_at`;

/** All tenants' imports that still wait for a time that has come, in that order. Those of a paused feed wait on. */
export const importsToRelease = (
  db: Queryable,
  now: Date,
): Promise<{ importId: string; tenant: string; replacedBy: string | null }[]> => db.rows(TO_RELEASE, [now]);

const PAST_THEIR_TIME = `
  SELECT id FROM feedwright.imports
  WHERE tenant = $1 AND effective_at <= $2 AND NOT ${IS_PAUSED}
    AND status IN ('received', 'parsed', 'validated', 'scheduled', 'approved', 'applying')
  ORDER BY effective_at, received_at`;

/** The ids of imports whose effective time has come, and that need no person to go on. */
export async function importsPastTheirTime(db: Queryable, tenant: string, now: Date): Promise<string[]> {
  return (await db.tuples<[string]>(PAST_THEIR_TIME, [tenant, now])).flat();
}

const APPROVED_BY_TOKEN = `
  SELECT id AS "importId", tenant, state #>> '{approval,actor,tokenId}' AS "tokenId" FROM feedwright.imports
  WHERE status = 'scheduled' AND ${IS_EARLY} AND state #> '{approval,actor}' ? 'tokenId'`;

/** The scheduled imports of all tenants whose approval rests on a token. */
export const scheduledByTokens = (
  db: Queryable,
): Promise<{ importId: string; tenant: string; tokenId: string }[]> => db.rows(APPROVED_BY_TOKEN);

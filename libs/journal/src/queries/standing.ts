import type { ImportStatus } from '@feedwright/contracts';
import { prepared, type Queryable } from '@feedwright/database';
import { dueStep } from '../due-step';
import type { ImportState } from '../import-state';
import { followUpsOfFeed, IS_PUT_RIGHT, REPAIRED_BY, UNDONE_BY } from './follow-ups';
import { LOST_ITS_CATALOG } from './redefining';
import { IS_PAUSED, WAITS_FOR } from './turns';

/** An import's state, with what its stream does not hold: the work in hand, and what came after it. */
export interface ImportStanding {
  state: ImportState;
  inDoubt: boolean;
  /** It is scheduled, and its feed is paused. */
  paused: boolean;
  waitsFor: Pick<ImportState, 'id' | 'status'> | null;
  run: { attempts: number; last_error: string | null; progress: number | null } | null;
  undoneBy: string | null;
  repairedBy: string | null;
}

const BESIDE_STATE = `
  EXISTS (SELECT FROM feedwright.commits_in_doubt WHERE import_id = imports.id) AS "inDoubt",
  (SELECT to_json(step_runs) FROM feedwright.step_runs WHERE import_id = imports.id) AS run,
  status = 'scheduled' AND ${IS_PAUSED} AS paused, ${WAITS_FOR} AS "waitsFor",
  ${UNDONE_BY} AS "undoneBy", ${REPAIRED_BY} AS "repairedBy"`;
const STANDING = `state, ${BESIDE_STATE}`;

export const shownStatus = ({ state, inDoubt }: ImportStanding): ImportStatus =>
  state.status === 'applying' && inDoubt ? 'unresolved' : state.status;

/** The same as `shownStatus`, in SQL. */
const SHOWN_STATUS = `
  CASE WHEN status = 'applying' AND id IN (SELECT import_id FROM feedwright.commits_in_doubt)
  THEN 'unresolved' ELSE status END`;

const ONE = prepared(`SELECT ${BESIDE_STATE} FROM feedwright.imports WHERE id = $1`);
const NO_WORK = { inDoubt: false, paused: false, waitsFor: null, run: null };

export async function standingOf(db: Queryable, state: ImportState): Promise<ImportStanding> {
  const mayHaveWork = dueStep(state) !== undefined || state.status === 'scheduled';
  // The list of imports may be in the middle of a rebuild, or already ahead of this state.
  const found = await db.first<Omit<ImportStanding, 'state'>>(ONE, [state.id]);
  return { state, undoneBy: null, repairedBy: null, ...NO_WORK, ...found, ...(!mayHaveWork && NO_WORK) };
}

// The subquery hides how many ids there are. PostgreSQL would otherwise plan it again for each short list.
const BY_ID = prepared(
  `SELECT ${STANDING} FROM feedwright.imports WHERE id = ANY ((SELECT $1::uuid[])::uuid[])`,
);

export const readStandings = (db: Queryable, ids: readonly string[]): Promise<ImportStanding[]> =>
  db.rows(BY_ID, [ids]);

export interface ImportFilter {
  tenant: string;
  feed?: string | null;
  /** Beside a feed's files, their undos and repairs. */
  withFollowUps?: boolean;
  catalog?: string;
  /** As it is shown. */
  status?: ImportStatus;
  /** The id of the import that the page before ended with. */
  after?: string;
  limit: number;
}

// An import that shows as unresolved may be stored as applying. The test on the stored status uses an index.
const LIST = `
  SELECT ${STANDING} FROM feedwright.imports
  WHERE tenant = $1 AND ($2::text IS NULL OR feed = $2 OR $7 AND id = ANY (${followUpsOfFeed('$1', '$2')}))
    AND ($3::text IS NULL OR catalog = $3 OR state->'parts' ? $3)
    AND ($4::text IS NULL OR (status = $4 OR ($4 = 'unresolved' AND status = 'applying')) AND ${SHOWN_STATUS} = $4)
    AND ($5::uuid IS NULL OR (received_at, id) < (SELECT received_at, id FROM feedwright.imports WHERE tenant = $1 AND id = $5))
  ORDER BY received_at DESC, id DESC LIMIT $6`;

/** Newest first. */
export const listStandings = (
  db: Queryable,
  { tenant, feed, withFollowUps = false, catalog, status, after, limit }: ImportFilter,
): Promise<ImportStanding[]> => db.rows(LIST, [tenant, feed, catalog, status, after, limit, withFollowUps]);

const RECENT = `
  SELECT recent.* FROM unnest($2::text[]) AS feeds (name), LATERAL (
    SELECT ${STANDING}, received_at FROM feedwright.imports
    WHERE tenant = $1 AND feed = feeds.name
    ORDER BY received_at DESC, id DESC LIMIT $3
  ) AS recent
  ORDER BY received_at DESC`;

/** The last few imports of each of these feeds, newest first. */
export const recentStandings = (
  db: Queryable,
  tenant: string,
  feeds: readonly string[],
  perFeed: number,
): Promise<ImportStanding[]> => db.rows(RECENT, [tenant, feeds, perFeed]);

const SCHEDULED = `
  SELECT ${STANDING} FROM feedwright.imports
  WHERE tenant = $1 AND status = 'scheduled' ORDER BY effective_at, received_at`;

/** Soonest first. */
export const scheduledStandings = (db: Queryable, tenant: string): Promise<ImportStanding[]> =>
  db.rows(SCHEDULED, [tenant]);

const MAY_NEED_ATTENTION = `
  status IN ('planned', 'applying', 'partial', 'unresolved', 'mismatched') AND NOT ${IS_PUT_RIGHT} AND NOT ${LOST_ITS_CATALOG}`;
const NEEDS_ATTENTION = `
  SELECT ${STANDING} FROM feedwright.imports
  WHERE tenant = $1 AND ${MAY_NEED_ATTENTION} AND ${SHOWN_STATUS} <> 'applying'
  ORDER BY received_at DESC LIMIT 200`;

/** The imports that wait for a person, newest first. */
export const importsNeedingAttention = (db: Queryable, tenant: string): Promise<ImportStanding[]> =>
  db.rows(NEEDS_ATTENTION, [tenant]);

const COUNT_NEEDING_ATTENTION = `
  SELECT name, count(shown)::int AS value
  FROM unnest('{planned,partial,unresolved,mismatched}'::text[]) AS name
  LEFT JOIN (SELECT ${SHOWN_STATUS} AS shown FROM feedwright.imports WHERE ${MAY_NEED_ATTENTION}) AS open ON shown = name
  GROUP BY name`;

/** Their number in all tenants, by status. */
export const countNeedingAttention = (db: Queryable): Promise<{ name: ImportStatus; value: number }[]> =>
  db.rows(COUNT_NEEDING_ATTENTION);

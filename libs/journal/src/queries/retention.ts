import type { Queryable } from '@feedwright/database';
import type { ImportState } from '../import-state';
import { IS_OWED } from './owed';
import { IS_EARLY } from './turns';

const idsOf = async (db: Queryable, sql: string, values: unknown[]): Promise<string[]> =>
  (await db.tuples<[string]>(sql, values)).flat();

const WAITING_SINCE = `
  SELECT state FROM feedwright.imports WHERE status = 'planned' AND updated_at < $1 AND NOT ${IS_EARLY}`;

/** The imports that have waited for approval since before this time, and whose own time has come. */
export async function importsWaitingSince(db: Queryable, time: Date): Promise<ImportState[]> {
  return (await db.rows<{ state: ImportState }>(WAITING_SINCE, [time])).map(({ state }) => state);
}

// A partial, unresolved or mismatched import has not ended: retry and repair read its files.
const ENDED = `('reconciled', 'rejected', 'superseded', 'cancelled', 'failed')`;

const ENDED_BEFORE = `
  SELECT id FROM feedwright.imports WHERE id = ANY($1) AND status IN ${ENDED} AND updated_at < $2`;

/** Those of the ids whose import ended before this time. */
export const endedBefore = (db: Queryable, ids: readonly string[], time: Date): Promise<string[]> =>
  idsOf(db, ENDED_BEFORE, [ids, time]);

const newestOfFeed = (condition: string): string => `(
  SELECT id FROM feedwright.imports WHERE tenant = feeds.tenant AND feed = feeds.name AND ${condition}
  ORDER BY received_at DESC LIMIT 1)`;

const NEEDED = `
  SELECT id FROM (
    SELECT coalesce(state #>> '{source,of}', state #>> '{source,corrects}')::uuid AS id
    FROM feedwright.imports WHERE status NOT IN ${ENDED}
    UNION
    SELECT id FROM feedwright.imports WHERE ${IS_OWED}
    UNION
    SELECT unnest(ARRAY[
      ${newestOfFeed('true')}, ${newestOfFeed(`status = 'reconciled'`)}, ${newestOfFeed(`state ? 'accepted'`)}
    ]) FROM unnest($1::text[], $2::text[]) AS feeds (tenant, name)
  ) AS needed WHERE id IS NOT NULL`;

/**
 * The ids of imports whose files are still read. An open undo, repair or correction reads those of the import that
 * it is for. A feed keeps its last file and its last good one for rehearsals, and its last accepted set as a cache.
 * A file that is owed may yet be corrected.
 */
export const importsWithNeededFiles = (
  db: Queryable,
  feeds: readonly { tenant: string; name: string }[],
): Promise<string[]> => idsOf(db, NEEDED, [feeds.map(({ tenant }) => tenant), feeds.map(({ name }) => name)]);

// From the journal, because the list of imports may be in the middle of a rebuild.
const WITHOUT_STREAM = `
  SELECT id FROM unnest($1::uuid[]) AS upload (id)
  WHERE NOT EXISTS (SELECT FROM feedwright.journal WHERE import_id = upload.id)`;

/** Those of the ids that never became an import. */
export const withoutStream = (db: Queryable, ids: readonly string[]): Promise<string[]> =>
  idsOf(db, WITHOUT_STREAM, [ids]);

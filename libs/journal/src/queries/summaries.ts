import type { ImportEntryView, ImportStatus } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { IS_EARLY } from './turns';

/** What other records say about the import that they name by its id. */
export interface ImportSummary {
  id: string;
  status: ImportStatus;
  feed: string | null;
  kind: ImportEntryView['kind'];
  /** The import that an undo or a repair is for. */
  of: string | null;
  fileName: string | null;
  planId: string | null;
  arrivedAt: Date;
  /** It waits for its effective time. */
  isEarly: boolean;
  sentBy: string;
  approvedBy: string | null;
}

const SUMMARIES = `
  SELECT id, status, feed, arrived_at AS "arrivedAt", state->'source'->>'of' AS "of",
    CASE WHEN state->'source' ? 'reviewOf' THEN 'review' ELSE state->'source'->>'kind' END AS kind,
    state->'source'->>'fileName' AS "fileName", state->'plan'->>'id' AS "planId",
    state->'actor'->>'name' AS "sentBy", state->'approval'->'actor'->>'name' AS "approvedBy",
    ${IS_EARLY} AS "isEarly"
  FROM feedwright.imports WHERE id = ANY($1)`;

/** Looks up the imports of many records in one query. A null or unknown id has no entry. */
export async function readSummaries(
  db: Queryable,
  ids: readonly (string | null)[],
): Promise<ReadonlyMap<string | null, ImportSummary>> {
  const wanted = [...new Set(ids)].filter((id) => id !== null);
  const found = wanted.length > 0 ? await db.rows<ImportSummary>(SUMMARIES, [wanted]) : [];
  return new Map(found.map((summary) => [summary.id, summary]));
}

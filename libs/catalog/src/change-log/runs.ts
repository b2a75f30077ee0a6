import type { Queryable } from '@feedwright/database';
import { appendToOutbox } from '@feedwright/outbox';
import type { Scope } from '../items/scopes';
import { CHANGESET_COLUMNS, type Changeset, type SeqRange } from './changesets';

/** A committed part of a changeset. */
export interface Run extends Changeset, SeqRange {
  revision: number;
  at: Date;
}

const RECORD = `
  WITH moved AS (UPDATE feedwright.scopes SET revision = revision + 1 WHERE id = $1 RETURNING revision)
  INSERT INTO feedwright.change_runs (scope_id, revision, changeset_id, first_seq, end_seq)
  SELECT $1, revision, $2, $3, $4 FROM moved
  RETURNING id AS "runId", revision`;

/** Makes lines history, moves the revision and queues their events. The caller holds the revision lock. */
export async function recordRun(
  tx: Queryable,
  { id, table, supplier }: Scope,
  changesetId: string,
  { firstSeq, endSeq, events }: SeqRange & { events: number },
): Promise<{ runId: string; revision: number }> {
  const run = await tx.one<{ runId: string; revision: number }>(RECORD, [id, changesetId, firstSeq, endSeq]);
  const { tenant, name: catalog } = table.catalog;
  if (events > 0) {
    await appendToOutbox(tx, { tenant, catalog }, [
      { kind: 'changes', payload: { runId: run.runId, supplier, events } },
    ]);
  }
  return run;
}

export const RUNS = `
  SELECT ${CHANGESET_COLUMNS}, r.revision, r.at, r.first_seq AS "firstSeq", r.end_seq AS "endSeq"
  FROM feedwright.change_runs r JOIN feedwright.changesets c ON c.id = r.changeset_id`;

/** Everything that was committed after a revision, apart from one changeset, oldest first. */
export const runsSince = (
  db: Queryable,
  scopeId: number,
  revision: number,
  exceptChangesetId: string,
): Promise<Run[]> =>
  db.rows(`${RUNS} WHERE r.scope_id = $1 AND r.revision > $2 AND c.id <> $3 ORDER BY r.revision`, [
    scopeId,
    revision,
    exceptChangesetId,
  ]);

const OF_IMPORT =
  'JOIN feedwright.receipts ON r.id = ANY (other_run_ids || run_id) WHERE receipts.import_id = $1';

/** What an import has committed to one of its catalogs, oldest first. */
export const runsOfImport = (db: Queryable, importId: string, scopeId: number): Promise<Run[]> =>
  db.rows(`${RUNS} ${OF_IMPORT} AND r.scope_id = $2 ORDER BY batch`, [importId, scopeId]);

const RENAMING_FROM = `
  ${RUNS} WHERE r.scope_id = $2 AND r.id >= (SELECT min(r.id) FROM feedwright.change_runs r ${OF_IMPORT})
    AND EXISTS (SELECT FROM feedwright.change_chunks WHERE changeset_id = c.id AND 'renamed' = ANY (tags))
  ORDER BY r.revision`;

/** The runs that may have renamed a scope's items, from an import's first commit on, also its own. */
export const renamingRunsFrom = (db: Queryable, importId: string, scopeId: number): Promise<Run[]> =>
  db.rows(RENAMING_FROM, [importId, scopeId]);

const CATALOGS_WRITTEN = `
  SELECT name FROM feedwright.change_runs r
  JOIN feedwright.scopes ON scopes.id = r.scope_id JOIN feedwright.catalogs ON catalogs.id = catalog_id
  ${OF_IMPORT} GROUP BY name ORDER BY min(changeset_id)`;

/** The catalogs to which an import has committed, in the order of its parts. */
export async function catalogsWritten(db: Queryable, importId: string): Promise<string[]> {
  return (await db.tuples<[string]>(CATALOGS_WRITTEN, [importId])).flat();
}

const WRITTEN_SINCE = `
  SELECT FROM feedwright.changesets c JOIN feedwright.change_runs r ON r.scope_id = c.scope_id
  WHERE (c.id = $1 OR c.part_of = $1) AND r.revision > (c.plan->>'revision')::integer
    AND r.changeset_id <> c.id AND r.end_seq > r.first_seq LIMIT 1`;

/** Whether any of the supplier's items in the plan's catalogs has been written since it was made. */
export const isPlanOutdated = async (db: Queryable, planId: string): Promise<boolean> =>
  (await db.first(WRITTEN_SINCE, [planId])) !== undefined;

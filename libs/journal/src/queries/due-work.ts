import { prepared, sessionLockIsHeld, type Queryable } from '@feedwright/database';
import type { StepName } from '../due-step';
import { HAS_TURN, IS_PARTIAL } from './turns';

// Three statements, since PostgreSQL would plan one that covers all cases anew for each message.
const dueAmong = (condition: string): string =>
  prepared(`
    SELECT id,
      state->'source'->>'kind' IN ('file', 'override') AND updated_at > now() - make_interval(secs => $2) AS "hasFreshFiles"
    FROM feedwright.imports
    WHERE due_step = $1 AND id NOT IN (SELECT import_id FROM feedwright.commits_in_doubt) AND (${condition}) AND ${HAS_TURN}
    ORDER BY updated_at`);
const ALL_DUE = dueAmong('true');
const ONE_DUE = dueAmong('id = $3');
const ONE_OR_NEXT_DUE = dueAmong(`
  id = $3 OR (tenant, feed) = (
    SELECT tenant, feed FROM feedwright.imports WHERE id = $3 AND (effective_at IS NOT NULL OR ${IS_PARTIAL}))`);

/**
 * The imports that a step may run now, longest waiting first. `importId` narrows them to that one and a file
 * to which it has given its turn. One has fresh files if it came with stored files and last moved within `freshSeconds`.
 */
export const dueImports = (
  db: Queryable,
  step: StepName,
  { importId, freshSeconds }: { importId?: string; freshSeconds: number },
): Promise<{ id: string; hasFreshFiles: boolean }[]> =>
  importId === undefined
    ? db.rows(ALL_DUE, [step, freshSeconds])
    : db.rows(step === 'differ' ? ONE_OR_NEXT_DUE : ONE_DUE, [step, freshSeconds, importId]);

const MOVED_ON = prepared('SELECT FROM feedwright.imports WHERE id = $1 AND due_step IS DISTINCT FROM $2');

/** True once the step is no longer due, as after a cancellation. */
export async function hasMovedOn(db: Queryable, importId: string, step: StepName): Promise<boolean> {
  return (await db.first(MOVED_ON, [importId, step])) !== undefined;
}

/** The session lock that is held while a step runs. `STALLED` builds the same name. */
export const stepLockName = (step: StepName, importId: string): string => `${step} ${importId}`;

const STALLED = `
  SELECT id FROM feedwright.imports
  WHERE due_step IS NOT NULL AND updated_at < now() - make_interval(secs => $1)
    AND NOT ${sessionLockIsHeld(`due_step || ' ' || id`)} AND ${HAS_TURN}
  ORDER BY updated_at LIMIT $2`;

/** The ids of imports whose step has been due for some time while nobody runs it. */
export async function stalledImports(db: Queryable, afterSeconds: number, limit: number): Promise<string[]> {
  return (await db.tuples<[string]>(STALLED, [afterSeconds, limit])).flat();
}

export interface CommitInDoubt {
  importId: string;
  batch: number;
  tenant: string;
  catalog: string;
  supplier: string;
}

const IN_DOUBT = `
  SELECT import_id AS "importId", batch, tenant, catalog, supplier
  FROM feedwright.commits_in_doubt JOIN feedwright.imports ON imports.id = import_id`;

/** The batches whose applier never heard whether they committed. */
export const commitsInDoubt = (db: Queryable): Promise<CommitInDoubt[]> => db.rows(IN_DOUBT);

const COUNT_DUE = `
  SELECT due_step AS name, count(*)::int AS value FROM feedwright.imports
  WHERE due_step IS NOT NULL AND ${HAS_TURN} GROUP BY 1`;

export const countDueImports = (db: Queryable): Promise<{ name: StepName; value: number }[]> =>
  db.rows(COUNT_DUE);

const COUNT_STUCK = `
  SELECT count(*)::int FROM feedwright.imports
  WHERE due_step IS NOT NULL AND updated_at < now() - make_interval(mins => $1) AND ${HAS_TURN}`;

export async function countStuckImports(db: Queryable, afterMinutes: number): Promise<number> {
  return (await db.one<{ count: number }>(COUNT_STUCK, [afterMinutes])).count;
}

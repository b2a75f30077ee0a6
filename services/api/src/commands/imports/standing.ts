import type { ImportEntryView, ImportProgress, ImportStatus } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { dueStep, type ImportState } from '@feedwright/journal';

/** An import's state, with what the journal does not hold: the work in hand. */
export interface Standing {
  state: ImportState;
  inDoubt: boolean;
  run: { attempts: number; last_error: string | null; progress: number | null } | null;
}

const workOn = (id: string): string => `
  EXISTS (SELECT FROM feedwright.commits_in_doubt WHERE import_id = ${id}) AS "inDoubt",
  (SELECT to_json(step_runs) FROM feedwright.step_runs WHERE import_id = ${id}) AS run`;

/** The columns of a `Standing`, for a query on feedwright.imports. */
export const STANDING = `state, ${workOn('imports.id')}`;

/** SQL for `shownStatus`. */
export const SHOWN_STATUS = `
  CASE WHEN status = 'applying' AND id IN (SELECT import_id FROM feedwright.commits_in_doubt)
  THEN 'unresolved' ELSE status END`;

export async function standingOf(db: Queryable, state: ImportState): Promise<Standing> {
  if (!dueStep(state)) return { state, inDoubt: false, run: null };
  return { state, ...(await db.one<Omit<Standing, 'state'>>(`SELECT ${workOn('$1')}`, [state.id])) };
}

const shownStatus = ({ state, inDoubt }: Standing): ImportStatus =>
  state.status === 'applying' && inDoubt ? 'unresolved' : state.status;

function summaryOf(standing: Standing): Omit<ImportProgress, 'position' | 'work'> {
  const { id, plan, counts } = standing.state;
  return { id, status: shownStatus(standing), plan: plan?.hash ?? null, holds: plan?.holds ?? [], counts };
}

export function progressOf(standing: Standing): ImportProgress {
  const { state, run } = standing;
  const step = dueStep(state);
  return {
    ...summaryOf(standing),
    position: state.position,
    work: step
      ? {
          step,
          fraction: run?.progress ?? null,
          attempts: run?.attempts ?? 0,
          lastError: run?.last_error ?? null,
        }
      : null,
  };
}

export function entryOf(standing: Standing): ImportEntryView {
  const { source, catalog, supplier, feed, asOf, receivedAt, updatedAt, actor, approval } = standing.state;
  return {
    ...summaryOf(standing),
    kind: source.kind,
    catalog,
    supplier,
    feed,
    fileName: source.kind === 'file' ? source.fileName : null,
    of: (source.kind === 'file' ? source.corrects : 'of' in source ? source.of : null) ?? null,
    asOf,
    receivedAt,
    updatedAt,
    sentBy: actor,
    approvedBy: approval?.actor ?? null,
  };
}

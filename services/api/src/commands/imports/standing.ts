import type { ImportEntryView, ImportProgress } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { dueStep, isEarly, shownStatus, type ImportStanding } from '@feedwright/journal';
import { committedBy } from './committed';

function summaryOf(standing: ImportStanding): Omit<ImportProgress, 'position' | 'work'> {
  const { id, plan, counts, parts } = standing.state;
  return {
    id,
    status: shownStatus(standing),
    plan: plan?.hash ?? null,
    holds: plan?.holds ?? [],
    counts,
    parts,
    waitsFor: standing.waitsFor?.id,
    paused: standing.paused || undefined,
  };
}

export function progressOf(standing: ImportStanding): ImportProgress {
  const { state, run, waitsFor } = standing;
  // Whoever follows an import whose time has come should stay until it has been released and planned again.
  const isOverdue = state.status === 'scheduled' && !standing.paused && Date.parse(state.asOf) <= Date.now();
  const step = isOverdue ? 'differ' : waitsFor?.status === 'planned' ? undefined : dueStep(state);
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

export const entriesOf = (db: Queryable, standings: ImportStanding[]): Promise<ImportEntryView[]> =>
  Promise.all(standings.map((standing) => entryOf(db, standing)));

export async function entryOf(db: Queryable, standing: ImportStanding): Promise<ImportEntryView> {
  const { source, catalog, supplier, feed, asOf, receivedAt, updatedAt, actor, approval } = standing.state;
  return {
    ...summaryOf(standing),
    kind: source.kind === 'override' && source.reviewOf ? 'review' : source.kind,
    catalog,
    supplier,
    feed: source.kind === 'override' ? (source.reviewOf ?? null) : feed,
    fileName: source.kind === 'file' ? source.fileName : null,
    of: (source.kind === 'file' ? source.corrects : 'of' in source ? source.of : null) ?? null,
    isCorrected: source.kind === 'file' && source.corrections ? true : undefined,
    undoneBy: standing.undoneBy ?? undefined,
    repairedBy: standing.repairedBy ?? undefined,
    committed: await committedBy(db, standing.state),
    asOf,
    effectiveAt: standing.state.effectiveAt ?? null,
    isEarly: isEarly(standing.state),
    receivedAt,
    updatedAt,
    sentBy: actor,
    approvedBy: approval?.actor ?? null,
  };
}

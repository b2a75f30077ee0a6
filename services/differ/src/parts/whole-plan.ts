import { detailsOfWhole, type PlanRecord } from '@feedwright/catalog';
import type { PartCounts } from '@feedwright/contracts';
import { planHashOf } from '../compute-plan';
import type { PlannedPart } from './part';

/** What people see and approve. The counts are those of the import's own catalog. */
export interface WholePlan extends Pick<PlanRecord, 'hash' | 'counts' | 'details'> {
  parts?: Record<string, PartCounts>;
}

export function wholePlanOf(planned: readonly PlannedPart<unknown>[]): WholePlan {
  const [own, ...others] = planned.map(({ context, record }) => ({
    ...record,
    catalog: context.scope.table.catalog.name,
  }));
  if (!own) throw new Error('An import has at least one part.');
  if (others.length === 0) return own;
  return {
    hash: planHashOf([own, ...others].map(({ catalog, hash }) => [catalog, hash])),
    counts: own.counts,
    parts: Object.fromEntries(
      others.map(({ catalog, counts }) => [catalog, { ...counts, deleted: counts.deleted ?? 0 }]),
    ),
    details: detailsOfWhole([own, ...others]),
  };
}

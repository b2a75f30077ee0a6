import type { PlanRecord } from '@feedwright/catalog';
import type { ImportEvent } from '@feedwright/contracts';
import type { Proposal } from './proposal';

/** The event that a finished plan leads to. A strict proposal falls with its first rejected item. */
export function outcomeOf(
  { strict }: Pick<Proposal, 'strict'>,
  planId: string,
  { hash: planHash, counts, details }: Pick<PlanRecord, 'hash' | 'counts' | 'details'>,
): Extract<ImportEvent, { type: 'ImportRejected' | 'PlanComputed' }> {
  if (strict && details.groups.rejected > 0) {
    const { records, accepted, rejected, ignored } = counts;
    return { type: 'ImportRejected', version: 1, planId, counts: { records, accepted, rejected, ignored } };
  }
  const holds = details.holds.map(({ name }) => name);
  return { type: 'PlanComputed', version: 1, planId, planHash, counts, holds };
}

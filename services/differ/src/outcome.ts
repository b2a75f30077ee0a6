import { NO_COUNTS, type ImportEvent, type RecordCounts } from '@feedwright/contracts';
import type { WholePlan } from './parts/whole-plan';
import type { Proposal } from './proposal';

/** The event that a finished plan leads to. A strict proposal falls with its first rejected item, in any part. */
export function outcomeOf(
  { strict }: Pick<Proposal, 'strict'>,
  planId: string,
  { hash: planHash, counts, parts, details }: Pick<WholePlan, 'hash' | 'counts' | 'parts' | 'details'>,
): Extract<ImportEvent, { type: 'ImportRejected' | 'PlanComputed' }> {
  if (strict && [details, ...Object.values(details.parts ?? {})].some(({ groups }) => groups.rejected > 0)) {
    const unapplied = Object.entries(parts ?? {}).map(
      ([catalog, planned]) => [catalog, { ...NO_COUNTS, deleted: 0, ...recordsOf(planned) }] as const,
    );
    return {
      type: 'ImportRejected',
      version: 1,
      planId,
      counts: recordsOf(counts),
      parts: parts && Object.fromEntries(unapplied),
    };
  }
  const holds = [...new Set(details.holds.map(({ name }) => name))];
  return { type: 'PlanComputed', version: 1, planId, planHash, counts, parts, holds };
}

const recordsOf = ({ records, accepted, rejected, ignored }: RecordCounts): RecordCounts => ({
  records,
  accepted,
  rejected,
  ignored,
});

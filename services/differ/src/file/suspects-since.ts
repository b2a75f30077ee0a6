import { collectSuspects, ROWS_PER_LOOKUP, type AcceptedSet, type Suspects } from '@feedwright/accepted-set';
import { unlessUnreadable } from '@feedwright/blobs';
import {
  continuesCapture,
  loadPlan,
  readChanges,
  runsSince,
  TouchedFields,
  type AppliedFile,
} from '@feedwright/catalog';
import { keyFieldOfPrevious, offersOf } from '@feedwright/contracts';
import type { PlanContext } from '../proposal';

/**
 * Compares with the file that this feed applied last, which costs only what changed. That is sound while
 * the change log holds every write since; otherwise this gives nothing.
 */
export async function suspectsSince(
  { tx, scope }: PlanContext,
  set: AcceptedSet,
  last: AppliedFile | undefined,
  lookupsHash: string,
): Promise<(Suspects & { spared?: string[] }) | undefined> {
  const { stamp } = scope.table.capture;
  if (!last?.accepted || stamp === null) return undefined;
  // The last merge may have had only the changed products.
  if (offersOf(set.spec.feed) !== undefined) return undefined;
  const plan = await loadPlan(tx, last.planId);
  const comparable =
    plan.basis === set.spec.basis &&
    (await continuesCapture(tx, scope.table, plan.captureStamp)) &&
    plan.lookupsHash === lookupsHash &&
    plan.layout.fields.join() === set.fields.filter((name) => !keyFieldOfPrevious(name)).join();
  if (!comparable || plan.spared === null) return undefined;
  // Renames move items that neither file lists, such as the children of a parent.
  if (plan.details.groups.renamed > 0) return undefined;

  const runs = await runsSince(tx, scope.id, plan.revision, plan.id);
  const linesSince = runs.reduce((lines, { firstSeq, endSeq }) => lines + endSeq - firstSeq, 0);
  if (linesSince > Math.max(1_000, set.counts.accepted / ROWS_PER_LOOKUP)) return undefined;

  const repeats = last.contentHash === set.contentHash && plan.counts.records === plan.counts.accepted;
  const since = repeats
    ? { differs: new Uint8Array(set.counts.accepted), gone: [] }
    : await unlessUnreadable(set.changesSince(last.accepted));
  if (!since) return undefined;
  const { differs: suspect, gone } = since;

  // The last file left these items different from its records, or still active without one.
  const { model } = scope.table;
  const unsettled: string[] = [];
  const { missing, deactivated, deleted = 0 } = plan.counts;
  const anyTag = ['keptEmpty', 'rejected', ...(missing > deactivated + deleted ? ['missing'] : [])];
  for await (const changes of readChanges(tx, plan, { anyTag })) {
    for (const { key, kind, fields } of changes) {
      if (kind === 'rejected' || kind === 'missing' || fields.some(({ effect }) => effect === 'kept'))
        unsettled.push(model.identityOf(key));
    }
  }
  const touched = await new TouchedFields(model).addRuns(tx, runs);
  await touched.addDepartures(tx, plan);
  return {
    ...(await collectSuspects(set, suspect, [unsettled, touched.identities()], gone)),
    spared: plan.spared,
  };
}

import { unlessUnreadable } from '@feedwright/blobs';
import {
  identitiesWithNotes,
  loadPlan,
  readChanges,
  runsSince,
  scanActiveRows,
  TouchedFields,
  type AppliedFile,
  type RowScan,
} from '@feedwright/catalog';
import { decodeLine } from '@feedwright/contracts';
import { openAcceptedSet, type AcceptedSet } from '@feedwright/records';
import type { PlanContext } from '../proposal';

/** Everything that may differ between a file and the table. All the rest is known to be equal, and active. */
export interface Suspects {
  /** Ascending indexes of records. */
  records: Uint32Array;
  /** Items that may be active though the file does not accept them, sorted. Only for a snapshot. */
  absent: string[];
}

/** Looking up one item costs about as much as scanning this many rows. */
const ROWS_PER_LOOKUP = 6;
/** Fewer are read before a second connection has started. */
const HALVED_ROWS_MIN = 20_000;

export const allRecords = ({ counts }: AcceptedSet): Uint32Array =>
  new Uint32Array(counts.accepted).map((_, index) => index);

/** A slice of a string keeps the whole line alive; a copy does not. */
const detached = (text: string): string => (text.length < 13 ? text : Buffer.from(text).toString());

/** Reads the table itself: every active row of the supplier, or for a small partial file just its items. */
export async function suspectsInTable(
  { tx, scope, helper }: Pick<PlanContext, 'tx' | 'scope'> & Pick<RowScan, 'helper'>,
  set: AcceptedSet,
): Promise<Suspects> {
  if (
    set.spec.feed.mode === 'partial' &&
    set.counts.accepted * ROWS_PER_LOOKUP < scope.table.shape.estimatedRows
  ) {
    return { records: allRecords(set), absent: [] };
  }
  const suspect = new Uint8Array(set.counts.accepted).fill(1);
  const unmatched: string[] = [];
  function visit(lines: Buffer): void {
    const { indexes, starts } = set.indexesOfLines(lines);
    indexes.forEach((index, line) => {
      if (index >= 0) return void (suspect[index] = 0);
      const values = decodeLine(lines.toString('utf8', starts[line], (starts[line + 1] ?? 0) - 1));
      unmatched.push(detached(scope.table.model.identityOf(values)));
    });
  }
  const fillsTable = set.counts.accepted >= Math.max(HALVED_ROWS_MIN, scope.table.shape.estimatedRows / 2);
  await scanActiveRows(tx, scope, { fields: set.fields, visit, helper: fillsTable ? helper : undefined });
  // A row that equals its record may still hide another value, or have been counted as absent.
  return collect(set, suspect, [unmatched, await identitiesWithNotes(tx, scope)]);
}

/**
 * Compares with the file that this feed applied last, which costs only what changed. That is sound while
 * the change log holds every write since; otherwise this gives nothing.
 */
export async function suspectsSince(
  { tx, blobs, scope }: PlanContext,
  set: AcceptedSet,
  last: AppliedFile | undefined,
  lookupsHash: string,
): Promise<Suspects | undefined> {
  const { stamp } = scope.table.capture;
  if (!last?.accepted || stamp === null) return undefined;
  const plan = await loadPlan(tx, last.planId);
  const comparable =
    plan.basis === set.spec.basis &&
    plan.captureStamp === stamp &&
    plan.lookupsHash === lookupsHash &&
    plan.layout.fields.join() === set.fields.join();
  if (!comparable) return undefined;

  const runs = await runsSince(tx, scope.id, plan.revision, plan.id);
  const linesSince = runs.reduce((lines, { firstSeq, endSeq }) => lines + endSeq - firstSeq, 0);
  if (linesSince > Math.max(1_000, set.counts.accepted / ROWS_PER_LOOKUP)) return undefined;

  const repeats = last.contentHash === set.contentHash && plan.counts.records === plan.counts.accepted;
  const earlier = repeats ? undefined : await unlessUnreadable(openAcceptedSet(blobs, last.accepted));
  if (!repeats && !earlier) return undefined;
  const { differs: suspect = new Uint8Array(set.counts.accepted), gone } =
    (earlier && set.compareWith(earlier)) ?? {};

  // The last file left these items different from its records, or still active without one.
  const { model } = scope.table;
  const unsettled: string[] = [];
  const { missing, deactivated } = plan.counts;
  const anyTag = ['keptEmpty', 'rejected', ...(missing > deactivated ? ['missing'] : [])];
  for await (const changes of readChanges(tx, plan, { anyTag })) {
    for (const { key, kind, fields } of changes) {
      if (kind === 'rejected' || kind === 'missing' || fields.some(({ effect }) => effect === 'kept'))
        unsettled.push(model.identityOf(key));
    }
  }
  const touched = await new TouchedFields(model).addRuns(tx, runs);
  return collect(set, suspect, [unsettled, touched.identities()], gone);
}

/** `gone` are known not to be in the set, and asking it costs an index. */
function collect(
  set: AcceptedSet,
  suspect: Uint8Array,
  lists: Iterable<string>[],
  gone: string[] = [],
): Suspects {
  const absent = new Set(gone);
  for (const identities of lists) {
    for (const identity of identities) {
      const index = set.indexOf(identity);
      if (index >= 0) suspect[index] = 1;
      else absent.add(identity);
    }
  }
  const records = new Uint32Array(suspect.length);
  let count = 0;
  for (let index = suspect.indexOf(1); index >= 0; index = suspect.indexOf(1, index + 1))
    records[count++] = index;
  return {
    records: records.subarray(0, count),
    absent: set.spec.feed.mode === 'snapshot' ? [...absent].sort() : [],
  };
}

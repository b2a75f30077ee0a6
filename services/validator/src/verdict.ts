import { createHash } from 'node:crypto';
import {
  DIGEST,
  FILTERED,
  FILTERED_REASON,
  GOOD,
  saveMerges,
  type PartVerdict,
} from '@feedwright/accepted-set';
import type { Shelf } from '@feedwright/blobs';
import { storedFields, type RecordCounts } from '@feedwright/contracts';
import { Words } from '@feedwright/runtime';
import { AS_READ, LEFT_OUT, MERGED, OUTRANKED, WITH_EXCLUDED_FAMILY, type Trial } from './trial';

/** By fate. Under any other, a record is rejected. */
const REASONS_TO_IGNORE: Record<number, string> = {
  [OUTRANKED]: 'duplicate key',
  [MERGED]: 'merged with another row',
  [LEFT_OUT]: FILTERED_REASON,
  [WITH_EXCLUDED_FAMILY]: 'in the family of an excluded row',
};

/** Counts every record, and gives the reasons for those that are ignored. */
export function account({ part, table, fates }: Trial): {
  counts: RecordCounts;
  ignored: [string, number][];
} {
  const reasons = new Map<string, number>();
  const counts = { accepted: 0, rejected: 0, ignored: 0 };
  function ignore(reason: string, records: number): void {
    reasons.set(reason, (reasons.get(reason) ?? 0) + records);
    counts.ignored += records;
  }
  for (const { good, rejected, ignored } of part.segments) {
    counts.accepted += good;
    counts.rejected += rejected;
    for (const [reason, records] of ignored) ignore(reason, records);
  }
  for (let record = 0; record < fates.length; record++) {
    const fate = fates[record] ?? AS_READ;
    if (fate === AS_READ) continue;
    const standing = table.standing(record);
    if (standing === FILTERED) ignore(FILTERED_REASON, -1);
    else counts[standing === GOOD ? 'accepted' : 'rejected']--;
    const reason = REASONS_TO_IGNORE[fate];
    if (reason === undefined) counts.rejected++;
    else ignore(reason, 1);
  }
  const records = counts.accepted + counts.rejected + counts.ignored;
  const prefix = part.catalog === undefined ? '' : `${part.catalog}: `;
  const ignored = [...reasons].flatMap(([reason, count]): [string, number][] =>
    count > 0 ? [[prefix + reason, count]] : [],
  );
  return { counts: { records, ...counts }, ignored };
}

export const hashOfJson = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** Stores which records are not accepted, and hashes those that are in a way that does not depend on their order. */
export async function freeze(shelf: Shelf, trial: Trial, counts: RecordCounts): Promise<PartVerdict> {
  const { part, table, withheld } = trial;
  const { places, digestSums } = trial.records;
  const merged = trial.merged.filter(({ records }) => trial.isAccepted(records[0] ?? 0));
  const [dropped, released] = [new Words(), new Words()];
  /** Each record's index among those that are accepted, or among those that are dropped. */
  const indexes = new Int32Array(merged.length > 0 ? table.count : 0);
  let [low, high] = digestSums;
  for (let record = 0, { count } = table; record < count; record++) {
    const isAccepted = trial.isAccepted(record);
    const place = places ? (places[record] ?? 0) : record;
    if (record < indexes.length) indexes[record] = isAccepted ? place - dropped.length : dropped.length;
    if (!isAccepted) {
      dropped.push(place);
      released.push(withholds(trial, record) ? 0 : 1);
    } else {
      low = (low + table.word(record, DIGEST)) | 0;
      high = (high + table.word(record, DIGEST + 1)) | 0;
    }
  }
  const fields = storedFields(part.spec, part.layout.fields);
  const verdict: PartVerdict = {
    counts,
    contentHash: hashOfJson([fields, counts.accepted, low, high]),
  };
  if (withheld.length > 0) verdict.withheld = withheld;
  if (dropped.length > 0)
    verdict.dropped = await shelf.putParts('dropped', [dropped.used, Uint8Array.from(released.used)]);
  if (merged.length === 0) return verdict;

  const items = merged.flatMap(({ records: [leader = 0], signature }) => [
    indexes[leader] ?? 0,
    ...signature,
    table.word(leader, DIGEST),
    table.word(leader, DIGEST + 1),
  ]);
  const members = merged
    .flatMap(({ records: [leader = 0, ...others] }) =>
      others.map((other) => [indexes[other] ?? 0, indexes[leader] ?? 0]),
    )
    .sort(([a = 0], [b = 0]) => a - b);
  verdict.merges = await saveMerges(shelf, {
    items: Int32Array.from(items),
    members: Int32Array.from(members.flat()),
  });
  return verdict;
}

/** Whether a dropped record keeps its item from going missing. Where another stands for the item, that one decides. */
function withholds({ table, fates }: Trial, record: number): boolean {
  const fate = fates[record];
  if (fate === LEFT_OUT || fate === MERGED || fate === OUTRANKED) return false;
  return table.standing(record) !== FILTERED && table.hasAnyKey(record);
}

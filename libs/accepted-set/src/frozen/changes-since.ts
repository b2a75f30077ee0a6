import { KeyIndex } from '../store/key-index';
import { withheldBy, type AcceptedRecords } from './accepted-records';
import { indexesAt, placesOf, visitMerged, type Listing } from './listing';
import { irregular, sharesNumbers, unshared } from './record-numbers';

export interface Changes {
  /** A 1 for each accepted record that is new, or has other values than before. */
  differs: Uint8Array;
  /** The identities that were accepted or withheld before, and are not accepted now. */
  gone: string[];
}

/**
 * Compares an accepted set with an earlier one. The numbers alone show which records are new and which have vanished. Only
 * the new ones are held, and each vanished one is looked for among them by its key. A set of another chain shares no
 * numbers, and all its records count as vanished.
 */
export async function changesSince(
  now: Listing,
  records: AcceptedRecords,
  earlier: Listing,
): Promise<Changes> {
  const related = sharesNumbers(now.file, earlier.file);
  const lackedBy = (other: Listing, own: Listing): Int32Array =>
    indexesAt(own, unshared(own.records, related ? other : undefined, irregular(own)));
  const [fresh, vanished] = [lackedBy(earlier, now), lackedBy(now, earlier)];
  const differs = new Uint8Array(now.verdict.counts.accepted);
  for (let at = 0; at < fresh.length; at++) differs[fresh[at] ?? 0] = 1;

  const mergedDigests = new Map<number, Int32Array>();
  visitMerged(earlier, (index, digest) => mergedDigests.set(index, digest));
  const { table, indexes } = records.hold(fresh);
  const keys = new KeyIndex(table);
  const gone: string[] = [];
  await earlier.records.visit(placesOf(earlier, vanished), (pack, from, to, chosen) => {
    for (let old = from; old < to; old++, chosen++) {
      const record = keys.findLike(pack, old);
      const merged = mergedDigests.size > 0 && mergedDigests.get(vanished[chosen] ?? 0);
      if (record < 0) gone.push(pack.identity(old));
      else if (merged ? table.hasDigest(record, merged) : table.sameDigest(record, old, pack))
        differs[indexes ? (indexes[record] ?? 0) : record] = 0;
    }
  });

  const withheld = await withheldBy(earlier);
  const accepted = await records.indexesOf(withheld);
  return { differs, gone: [...new Set([...gone, ...[...withheld].filter((one) => !accepted.has(one))])] };
}

import type { BlobStore } from '@feedwright/blobs';
import { indexHashes, lastAtMost, Words } from '@feedwright/runtime';
import { gatherRecords } from '../store/gather-records';
import { packOf, totalOf } from '../store/packs';
import { addRun, COUNT, NUMBER, numbersOf, RUN_WORDS } from '../store/record-runs';
import { KEY_HASH, type RecordTable } from '../store/record-table';
import { visitMerged, type Listing } from './listing';

export interface Changes {
  /** A 1 for each accepted record that is new, or has other values than before. */
  differs: Uint8Array;
  /** The identities that were accepted before, and are not now. */
  gone: string[];
  /** Those that a record which was not accepted kept from going missing. */
  withheld: string[];
}

/**
 * Compares an accepted set with an earlier one. Within a chain a record keeps its number, so the numbers alone show which
 * records are new and which have vanished. Only the vanished ones are read, and paired with the new ones by key. A set
 * of another chain shares no numbers, and all its records count as vanished.
 */
export async function changesSince(
  blobs: BlobStore,
  now: Listing,
  table: RecordTable,
  earlier: Listing,
): Promise<Changes> {
  const { numbering } = earlier.file;
  const related =
    numbering !== undefined &&
    [now.file.numbering, ...(now.file.inherited?.numberings ?? [])].includes(numbering);
  const [own, before] = [sortRecords(now), sortRecords(earlier)];
  const differs = new Uint8Array(table.count).fill(1);
  const vanished = related ? unshared(own, before, differs, now) : before.accepted.map((_, index) => index);

  const runs = new Words();
  for (const index of vanished) extendRuns(runs, before.accepted[index] ?? 0);
  for (const number of before.withholding) extendRuns(runs, number);
  const old = await gatherRecords(blobs, earlier.part, runs.used, related ? table.keys : undefined);
  const withholding = old.remove(before.withholding.map((_, at) => vanished.length + at));
  visitMerged(earlier, (index, digest) => old.setDigest(lastAtMost(vanished, index), digest));

  const isPaired = pairByKey(table, old, differs);
  const gone: string[] = [];
  for (let record = isPaired.indexOf(0); record >= 0; record = isPaired.indexOf(0, record + 1))
    gone.push(old.identity(record));
  const withheld = Array.from(before.withholding, (_, record) => withholding.identity(record));
  return { differs, gone, withheld: withheld.concat(earlier.verdict.withheld ?? []) };
}

/** A file's records by their numbers. */
interface Sorted {
  /** By index in the accepted set. */
  accepted: Int32Array;
  /** A 1 for each of those that stands for several records, so that its number does not tell its values. */
  isMerged: Uint8Array;
  withholding: Int32Array;
}

function sortRecords(listing: Listing): Sorted {
  const { dropped, released } = listing;
  const numbers = numbersOf(listing.runs);
  const withholding = dropped.filter((_, at) => !released[at]).map((record) => numbers[record] ?? 0);
  for (let at = 0; at < dropped.length; at++) {
    const record = dropped[at] ?? 0;
    const end = dropped[at + 1] ?? numbers.length;
    if (record + 1 < end) numbers.copyWithin(record - at, record + 1, end);
  }
  const accepted = numbers.subarray(0, numbers.length - dropped.length);
  const isMerged = new Uint8Array(accepted.length);
  visitMerged(listing, (index) => (isMerged[index] = 1));
  return { accepted, isMerged, withholding };
}

/** Clears `differs` for the records that both files accept as they are, and gives the indexes of the earlier file's others. */
function unshared(own: Sorted, before: Sorted, differs: Uint8Array, { part }: Listing): Int32Array {
  // By number, the record's index plus one.
  const indexes = new Int32Array(totalOf([...part.inherited, ...part.segments.map(packOf)]));
  for (let index = 0; index < own.accepted.length; index++)
    if (!own.isMerged[index]) indexes[own.accepted[index] ?? 0] = index + 1;
  const vanished = new Words();
  for (let index = 0; index < before.accepted.length; index++) {
    const found = before.isMerged[index] ? 0 : (indexes[before.accepted[index] ?? 0] ?? 0);
    if (found === 0) vanished.push(index);
    else differs[found - 1] = 0;
  }
  return vanished.used;
}

function extendRuns(runs: Words, number: number): void {
  const last = runs.length - RUN_WORDS;
  const count = last < 0 ? 0 : (runs.all[last + COUNT] ?? 0);
  if (count > 0 && (runs.all[last + NUMBER] ?? 0) + count === number) runs.all[last + COUNT] = count + 1;
  else addRun(runs, number, 1);
}

/** Clears `differs` where an old record has the same values, and gives a 1 for each old record whose key is still there. */
function pairByKey(table: RecordTable, old: RecordTable, differs: Uint8Array): Uint8Array {
  const byKey = indexHashes(old.column(KEY_HASH), () => false);
  const isPaired = new Uint8Array(old.count);
  for (let record = 0; record < differs.length; record++) {
    if (differs[record] === 0) continue;
    let other = byKey.first(table.word(record, KEY_HASH));
    while (other >= 0 && !table.sameKey(record, other, old)) other = byKey.next();
    if (other < 0) continue;
    isPaired[other] = 1;
    if (table.sameDigest(record, other, old)) differs[record] = 0;
  }
  return isPaired;
}

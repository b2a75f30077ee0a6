import { HashIndex, Words } from '@feedwright/runtime';
import { DIGEST, KEY_HASH, type RecordTable } from '../store/record-table';

const LOOK_AHEAD = 8;
const GROUP_RECORDS = 256;

/**
 * Compares two files by their record tables. `differs` has a 1 for each record of `now` that is new or has other
 * values than before. `gone` lists the records of `earlier` whose key `now` lacks.
 *
 * Records are paired by key in two passes. The first walks both tables side by side, which pairs nearly all of a
 * file that kept its order. The second pairs what is left through a hash index. For a shuffled file that is nearly
 * everything, so it works in groups, whose waits for memory overlap (see `HashIndex.prefetch`).
 */
export function compareTables(
  now: RecordTable,
  earlier: RecordTable,
): { differs: Uint8Array; gone: Int32Array } {
  const differs = new Uint8Array(now.count);
  const [unpaired, others] = walkInStep(now, earlier, differs);
  const pairing = new Pairing(now, earlier, others, differs);
  for (let from = 0; from < others.length; from += GROUP_RECORDS) pairing.offer(from);
  for (let from = 0; from < unpaired.length; from += GROUP_RECORDS)
    pairing.pair(unpaired.subarray(from, from + GROUP_RECORDS));
  return { differs, gone: pairing.leftOver() };
}

/**
 * Looks for each record of `now` among the next few of `earlier`, and sets `differs` for those it finds. Returns the
 * records that stay unpaired: first those of `now`, then those of `earlier`.
 */
function walkInStep(now: RecordTable, earlier: RecordTable, differs: Uint8Array): [Int32Array, Int32Array] {
  const [unpaired, others] = [new Words(now.count), new Words(earlier.count)];
  let next = 0;
  for (let record = 0; record < now.count; record++) {
    const keyHash = now.word(record, KEY_HASH);
    const end = Math.min(earlier.count, next + LOOK_AHEAD);
    let other = next;
    while (other < end && earlier.word(other, KEY_HASH) !== keyHash) other++;
    // The digest is of all values, the key among them. If it is equal, the keys need not be compared.
    const equal = other < end && now.sameDigest(record, other, earlier);
    if (!equal && (other === end || !now.sameKey(record, other, earlier))) {
      unpaired.push(record);
      continue;
    }
    differs[record] = equal ? 0 : 1;
    while (next < other) others.push(next++);
    next = other + 1;
  }
  while (next < earlier.count) others.push(next++);
  return [unpaired.used, others.used];
}

/** Finds records' keys among some of the earlier ones, which it knows by their place in `others`. */
class Pairing {
  private readonly index: HashIndex;
  /** A copy of their digests, two words each. At a fifth of the table's size, more of it stays in the cache. */
  private readonly digests: Int32Array;
  private readonly taken: Uint8Array;
  /** For each record of a group, the place of its first candidate, and the low word of that one's digest. */
  private readonly likely = new Int32Array(GROUP_RECORDS);
  private readonly likelyLow = new Int32Array(GROUP_RECORDS);

  constructor(
    private readonly now: RecordTable,
    private readonly earlier: RecordTable,
    private readonly others: Int32Array,
    private readonly differs: Uint8Array,
  ) {
    this.index = new HashIndex(others.length);
    this.digests = new Int32Array(2 * others.length + 2);
    this.taken = new Uint8Array(others.length);
  }

  /** Adds a group of the earlier records to the index, starting at this place in `others`. */
  offer(from: number): void {
    const { index, earlier, others, digests } = this;
    const to = Math.min(others.length, from + GROUP_RECORDS);
    for (let place = from; place < to; place++) index.prefetch(earlier.word(others[place] ?? 0, KEY_HASH));
    for (let place = from; place < to; place++) {
      const other = others[place] ?? 0;
      // Runs the search to its end, which is the free slot that `add` fills.
      for (let held = index.first(earlier.word(other, KEY_HASH)); held >= 0;) held = index.next();
      index.add(place);
      digests[2 * place] = earlier.word(other, DIGEST);
      digests[2 * place + 1] = earlier.word(other, DIGEST + 1);
    }
  }

  /**
   * Pairs a group of the new records. The first three loops each make one read from memory for every record: its
   * slot, its first candidate, that candidate's digest. The last finds most digests equal, which settles those
   * records. Only the others need a full search by key.
   */
  pair(records: Int32Array): void {
    const { index, now, digests, likely, likelyLow } = this;
    const { length } = records;
    for (let at = 0; at < length; at++) index.prefetch(now.word(records[at] ?? 0, KEY_HASH));
    for (let at = 0; at < length; at++) likely[at] = index.first(now.word(records[at] ?? 0, KEY_HASH));
    for (let at = 0; at < length; at++) likelyLow[at] = digests[2 * Math.max(0, likely[at] ?? 0)] ?? 0;
    for (let at = 0; at < length; at++) {
      const record = records[at] ?? 0;
      const place = likely[at] ?? -1;
      const equal =
        place >= 0 &&
        likelyLow[at] === now.word(record, DIGEST) &&
        digests[2 * place + 1] === now.word(record, DIGEST + 1);
      if (equal) this.taken[place] = 1;
      else this.pairByKey(record);
    }
  }

  leftOver(): Int32Array {
    const { taken, others } = this;
    const left = new Words();
    for (let place = taken.indexOf(0); place >= 0; place = taken.indexOf(0, place + 1))
      left.push(others[place] ?? 0);
    return left.used;
  }

  private pairByKey(record: number): void {
    const { index, now, earlier, others } = this;
    let place = index.first(now.word(record, KEY_HASH));
    while (place >= 0 && !now.sameKey(record, others[place] ?? 0, earlier)) place = index.next();
    if (place >= 0) this.taken[place] = 1;
    if (place < 0 || !now.sameDigest(record, others[place] ?? 0, earlier)) this.differs[record] = 1;
  }
}

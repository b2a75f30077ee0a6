import { Words } from '@feedwright/runtime';
import { HashIndex } from '../store/hash-index';
import { LOOK_AHEAD } from '../store/record-index';
import { DIGEST, KEY_HASH, type RecordTable } from '../store/record-table';

const GROUP_RECORDS = 256;

/** A 1 for each record of `now` that `earlier` lacks, and the records of `earlier` whose key `now` lacks. */
export function compareTables(
  now: RecordTable,
  earlier: RecordTable,
): { differs: Uint8Array; gone: Int32Array } {
  const differs = new Uint8Array(now.count);
  const [unpaired, others] = walkInStep(now, earlier, differs);
  const pairing = new Pairing(now, earlier, others, differs);
  // In a shuffled file every step waits for memory. Taking each step for a whole group lets those waits overlap.
  for (let from = 0; from < others.length; from += GROUP_RECORDS) pairing.offer(from);
  for (let from = 0; from < unpaired.length; from += GROUP_RECORDS)
    pairing.pair(unpaired.subarray(from, from + GROUP_RECORDS));
  return { differs, gone: pairing.leftOver() };
}

/** Most files keep their order, so one pass pairs nearly all records. Gives the others of each side. */
function walkInStep(now: RecordTable, earlier: RecordTable, differs: Uint8Array): [Int32Array, Int32Array] {
  const [unpaired, others] = [new Words(now.count), new Words(earlier.count)];
  let next = 0;
  for (let record = 0; record < now.count; record++) {
    const keyHash = now.word(record, KEY_HASH);
    const end = Math.min(earlier.count, next + LOOK_AHEAD);
    let other = next;
    while (other < end && earlier.word(other, KEY_HASH) !== keyHash) other++;
    // An equal digest covers the key, and spares reading it.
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
  /** Far less memory to reach into than the table. */
  private readonly digests: Int32Array;
  private readonly taken: Uint8Array;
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

  offer(from: number): void {
    const { index, earlier, others, digests } = this;
    const to = Math.min(others.length, from + GROUP_RECORDS);
    for (let place = from; place < to; place++) index.prefetch(earlier.word(others[place] ?? 0, KEY_HASH));
    for (let place = from; place < to; place++) {
      const other = others[place] ?? 0;
      for (let held = index.first(earlier.word(other, KEY_HASH)); held >= 0;) held = index.next();
      index.add(place);
      digests[2 * place] = earlier.word(other, DIGEST);
      digests[2 * place + 1] = earlier.word(other, DIGEST + 1);
    }
  }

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

import { Words } from '../store/growing';
import { HashIndex } from '../store/hash-index';
import { LOOK_AHEAD } from '../store/record-index';
import { KEY_HASH, type RecordTable } from '../store/record-table';

const GROUP_RECORDS = 256;
const SETTLED = -2;

/** The records of `now` that `earlier` lacks, and the records of `earlier` whose key `now` lacks. */
export function compareTables(
  now: RecordTable,
  earlier: RecordTable,
): { differing: Int32Array; gone: Int32Array } {
  const [unpaired, unpairedEarlier] = walkInStep(now, earlier);

  const pairing = new Pairing(now, earlier, unpairedEarlier);
  // In a shuffled file every step waits for memory. Taking each step for a whole group lets those waits overlap.
  for (let from = 0; from < unpairedEarlier.length; from += GROUP_RECORDS) pairing.offer(from);
  for (let from = 0; from < unpaired.length; from += GROUP_RECORDS)
    pairing.pair(unpaired.subarray(from, from + GROUP_RECORDS));
  return {
    differing: pairing.differing.used,
    gone: unpairedEarlier.filter((_, place) => !pairing.taken[place]),
  };
}

/** Finds records' keys among some of the earlier ones, which it knows by their place in `others`. */
class Pairing {
  readonly differing = new Words();
  readonly taken: Uint8Array;
  private readonly index: HashIndex;
  private readonly likely = new Int32Array(GROUP_RECORDS);

  constructor(
    private readonly now: RecordTable,
    private readonly earlier: RecordTable,
    private readonly others: Int32Array,
  ) {
    this.index = new HashIndex(others.length);
    this.taken = new Uint8Array(others.length);
  }

  offer(from: number): void {
    const { index, earlier, others } = this;
    const to = Math.min(others.length, from + GROUP_RECORDS);
    for (let place = from; place < to; place++) index.prefetch(earlier.word(others[place] ?? 0, KEY_HASH));
    for (let place = from; place < to; place++) {
      for (let held = index.first(earlier.word(others[place] ?? 0, KEY_HASH)); held >= 0;)
        held = index.next();
      index.add(place);
    }
  }

  pair(records: Int32Array): void {
    const { index, now, earlier, others, likely } = this;
    for (let at = 0; at < records.length; at++) index.prefetch(now.word(records[at] ?? 0, KEY_HASH));
    for (let at = 0; at < records.length; at++)
      likely[at] = index.first(now.word(records[at] ?? 0, KEY_HASH));
    for (let at = 0; at < records.length; at++) {
      const place = likely[at] ?? -1;
      // An equal digest covers the key, and spares reading it.
      if (place < 0 || !now.sameDigest(records[at] ?? 0, others[place] ?? 0, earlier)) continue;
      this.taken[place] = 1;
      likely[at] = SETTLED;
    }
    for (let at = 0; at < records.length; at++) if (likely[at] !== SETTLED) this.pairByKey(records[at] ?? 0);
  }

  private pairByKey(record: number): void {
    const { index, now, earlier, others } = this;
    let place = index.first(now.word(record, KEY_HASH));
    while (place >= 0 && !now.sameKey(record, others[place] ?? 0, earlier)) place = index.next();
    if (place >= 0) this.taken[place] = 1;
    if (place < 0 || !now.sameDigest(record, others[place] ?? 0, earlier)) this.differing.push(record);
  }
}

/** Most files keep their order, so one pass pairs nearly all equal records. Gives the others of each side. */
function walkInStep(now: RecordTable, earlier: RecordTable): [Int32Array, Int32Array] {
  const [unpaired, unpairedEarlier] = [new Words(), new Words()];
  let next = 0;
  for (let record = 0; record < now.count; record++) {
    const keyHash = now.word(record, KEY_HASH);
    const end = Math.min(earlier.count, next + LOOK_AHEAD);
    let other = next;
    while (other < end && earlier.word(other, KEY_HASH) !== keyHash) other++;
    const equal = other < end && now.sameDigest(record, other, earlier);
    if (!equal) unpaired.push(record);
    if (other === end) continue;
    while (next < other) unpairedEarlier.push(next++);
    if (!equal) unpairedEarlier.push(other);
    next = other + 1;
  }
  while (next < earlier.count) unpairedEarlier.push(next++);
  return [unpaired.used, unpairedEarlier.used];
}

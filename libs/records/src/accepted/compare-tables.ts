import { Words } from '../store/growing';
import { HashIndex } from '../store/hash-index';
import { KEY_HASH, type RecordTable } from '../store/record-table';

/** How many dropped rows in a row the walk can step over. */
const LOOK_AHEAD = 8;
const GROUP_RECORDS = 256;
const SETTLED = -2;

/** The records of `now` that `earlier` lacks, and the records of `earlier` whose key `now` lacks. */
export function compareTables(
  now: RecordTable,
  earlier: RecordTable,
): { differing: Int32Array; gone: Int32Array } {
  const [unpaired, unpairedEarlier] = walkInStep(now, earlier);

  const index = new HashIndex(earlier.count);
  for (const others of inGroups(unpairedEarlier)) {
    for (const other of others) index.prefetch(earlier.word(other, KEY_HASH));
    for (const other of others) {
      for (let taken = index.first(earlier.word(other, KEY_HASH)); taken >= 0;) taken = index.next();
      index.add(other);
    }
  }

  const differing = new Words();
  const stays = new Uint8Array(earlier.count);
  const likely = new Int32Array(GROUP_RECORDS);
  for (const records of inGroups(unpaired)) {
    for (const record of records) index.prefetch(now.word(record, KEY_HASH));
    records.forEach((record, place) => (likely[place] = index.first(now.word(record, KEY_HASH))));
    // An equal digest covers the key, and spares reading it.
    records.forEach((record, place) => {
      const other = likely[place] ?? -1;
      if (other >= 0 && now.sameDigest(record, other, earlier)) [stays[other], likely[place]] = [1, SETTLED];
    });
    records.forEach((record, place) => {
      if (likely[place] === SETTLED) return;
      let other = index.first(now.word(record, KEY_HASH));
      while (other >= 0 && !now.sameKey(record, other, earlier)) other = index.next();
      if (other >= 0) stays[other] = 1;
      if (other < 0 || !now.sameDigest(record, other, earlier)) differing.push(record);
    });
  }
  return { differing: differing.used, gone: unpairedEarlier.filter((other) => !stays[other]) };
}

/** In a shuffled file every step waits for memory. Taking each step for a whole group lets those waits overlap. */
function* inGroups(records: Int32Array): Iterable<Int32Array> {
  for (let from = 0; from < records.length; from += GROUP_RECORDS)
    yield records.subarray(from, from + GROUP_RECORDS);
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

import { Words } from '../store/growing';
import { HashIndex } from '../store/hash-index';
import { KEY_HASH, type RecordTable } from '../store/record-table';

/** How many dropped rows in a row the walk can step over. */
const LOOK_AHEAD = 8;

/** The records of `now` that `earlier` lacks, and the records of `earlier` whose key `now` lacks. */
export function compareTables(
  now: RecordTable,
  earlier: RecordTable,
): { differing: Int32Array; gone: Int32Array } {
  const [unpaired, unpairedEarlier] = walkInStep(now, earlier);

  const index = new HashIndex(unpairedEarlier.length);
  for (let place = 0; place < unpairedEarlier.length; place++) {
    for (let taken = index.first(earlier.word(unpairedEarlier[place] ?? 0, KEY_HASH)); taken >= 0;)
      taken = index.next();
    index.add(place);
  }
  const differing = new Words();
  const stays = new Uint8Array(unpairedEarlier.length);
  for (const record of unpaired) {
    let place = index.first(now.word(record, KEY_HASH));
    // An equal digest covers the key, and spares reading it.
    while (
      place >= 0 &&
      !now.sameDigest(record, unpairedEarlier[place] ?? 0, earlier) &&
      !now.sameKey(record, unpairedEarlier[place] ?? 0, earlier)
    )
      place = index.next();
    if (place >= 0) stays[place] = 1;
    if (place < 0 || !now.sameDigest(record, unpairedEarlier[place] ?? 0, earlier)) differing.push(record);
  }
  return { differing: differing.used, gone: unpairedEarlier.filter((_, place) => !stays[place]) };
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

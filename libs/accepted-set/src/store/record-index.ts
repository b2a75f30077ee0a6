import { HashIndex } from './hash-index';
import type { DIGEST, FINGERPRINT, RecordTable } from './record-table';

const PREFETCHED_RECORDS = 64;
/** How many dropped rows in a row a walk in the file's order can step over. */
export const LOOK_AHEAD = 8;
/** Once misses outnumber finds by this many, the file is taken to be shuffled and the walk is given up. */
const MISSES_MAX = 32;

/**
 * Indexes a table's records by one of their words. A record is left out if `repeats` says so of an
 * earlier one with the same word, which keeps a file of equal rows from filling one run of slots.
 */
export function indexRecords(
  table: RecordTable,
  which: number,
  repeats: (record: number, earlier: number) => boolean,
): HashIndex {
  const index = new HashIndex(table.count);
  for (let from = 0; from < table.count; from += PREFETCHED_RECORDS)
    addRecords(index, table, which, repeats, from, Math.min(table.count, from + PREFETCHED_RECORDS));
  return index;
}

function addRecords(
  index: HashIndex,
  table: RecordTable,
  which: number,
  repeats: (record: number, earlier: number) => boolean,
  from: number,
  to: number,
): void {
  for (let record = from; record < to; record++) index.prefetch(table.word(record, which));
  for (let record = from; record < to; record++) {
    const hash = table.word(record, which);
    let earlier = index.first(hash);
    while (earlier >= 0 && !(table.word(earlier, which) === hash && repeats(record, earlier)))
      earlier = index.next();
    if (earlier < 0) index.add(record);
  }
}

/** Finds records by their fingerprints or their digests. */
export class RecordFinder {
  private index: HashIndex | undefined;

  constructor(
    private readonly table: RecordTable,
    private readonly which: typeof FINGERPRINT | typeof DIGEST,
  ) {}

  /** For each of `count` pairs of words, the record that has them, or -1. */
  findAll(hashes: Int32Array, count: number): Int32Array {
    const records = new Int32Array(count);
    if (this.followOrder(hashes, records) === count) return records;
    // The rest are looked up in the index. This does what `find` does for each, but one step at a time for all of
    // them, so that their waits for memory overlap (see `HashIndex.prefetch`): fetch the slots, take each slot's
    // first candidate, fetch those records, and check them.
    const index = this.prepare();
    for (let at = 0; at < count; at++) if (records[at] === -1) index.prefetch(hashes[2 * at] ?? 0);
    for (let at = 0; at < count; at++) if (records[at] === -1) records[at] = index.first(hashes[2 * at] ?? 0);
    this.table.prefetch(records);
    this.confirm(hashes, records);
    return records;
  }

  find(low: number, high: number): number {
    const index = this.prepare();
    let record = index.first(low);
    while (record >= 0 && !this.has(record, low, high)) record = index.next();
    return record;
  }

  /** Builds the index on first use. Of records with the same pair of words, it holds the first. */
  prepare(): HashIndex {
    const { table, which } = this;
    return (this.index ??= indexRecords(
      table,
      which,
      (a, b) => table.word(a, which + 1) === table.word(b, which + 1),
    ));
  }

  /**
   * Most suppliers send their rows in the same order every day. So this looks up only the first hash, and expects
   * each later one among the few records after the last that it found. It writes -1 for the others, and returns how
   * many it found.
   */
  private followOrder(hashes: Int32Array, records: Int32Array): number {
    let expected = Math.max(0, this.find(hashes[0] ?? 0, hashes[1] ?? 0));
    let found = 0;
    for (let at = 0; at < records.length; at++) {
      const end = Math.min(this.table.count, expected + LOOK_AHEAD);
      let record = expected;
      while (record < end && !this.has(record, hashes[2 * at] ?? 0, hashes[2 * at + 1] ?? 0)) record++;
      records[at] = record < end ? record : -1;
      if (record < end) {
        expected = record + 1;
        found++;
      } else if (at - 2 * found > MISSES_MAX) {
        records.fill(-1, at);
        break;
      }
    }
    return found;
  }

  /** A first candidate is nearly always right. Where it is not, a full search replaces it. */
  private confirm(hashes: Int32Array, records: Int32Array): void {
    for (let at = 0; at < records.length; at++) {
      const low = hashes[2 * at] ?? 0;
      const high = hashes[2 * at + 1] ?? 0;
      const record = records[at] ?? -1;
      if (record >= 0 && !this.has(record, low, high)) records[at] = this.find(low, high);
    }
  }

  private has(record: number, low: number, high: number): boolean {
    return this.table.word(record, this.which) === low && this.table.word(record, this.which + 1) === high;
  }
}

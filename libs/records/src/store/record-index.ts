import { HashIndex } from './hash-index';
import type { DIGEST, FINGERPRINT, RecordTable } from './record-table';

const PREFETCHED_RECORDS = 64;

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

/** Finds a record by its fingerprint or its digest. */
export class RecordFinder {
  private index: HashIndex | undefined;
  private expected = 0;

  constructor(
    private readonly table: RecordTable,
    private readonly which: typeof FINGERPRINT | typeof DIGEST,
  ) {}

  /** The record with these two words, or -1. */
  find(low: number, high: number): number {
    // Most files keep their order, so the next record is usually the one, and no index is touched.
    let record = this.expected;
    if (record >= this.table.count || !this.has(record, low, high)) {
      const index = this.prepare();
      for (record = index.first(low); record >= 0 && !this.has(record, low, high);) record = index.next();
    }
    this.expected = (record < 0 ? this.expected : record) + 1;
    return record;
  }

  prepare(): HashIndex {
    return (this.index ??= this.build());
  }

  private build(): HashIndex {
    const { table, which } = this;
    return indexRecords(table, which, (a, b) => table.word(a, which + 1) === table.word(b, which + 1));
  }

  private has(record: number, low: number, high: number): boolean {
    return this.table.word(record, this.which) === low && this.table.word(record, this.which + 1) === high;
  }
}

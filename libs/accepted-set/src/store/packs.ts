import { jsonOf, readPartsInto, type BlobStore, type ReadInto } from '@feedwright/blobs';
import pLimit from 'p-limit';
import type { Pack, Segment } from './manifest';
import { RECORD_WORDS, RecordTable } from './record-table';

const FETCHED_AT_ONCE = 4;

export const packOf = ({ table, tableRecords, keyBytes, rows, evidence }: Segment): Pack => ({
  table,
  tableRecords,
  keyBytes,
  rows,
  evidence: evidence.map((seen) => seen.evidence),
});

/** A pack counts from zero. This is what the packs before it hold. */
export interface PackStart {
  record: number;
  key: number;
  row: number;
  evidence: number;
}

/** One more than there are packs: the last has the totals. */
function startsOf(packs: readonly Pack[]): PackStart[] {
  let start = { record: 0, key: 0, row: 0, evidence: 0 };
  const later = packs.map(
    ({ tableRecords, keyBytes, rows, evidence }) =>
      (start = {
        record: start.record + tableRecords,
        key: start.key + keyBytes,
        row: start.row + rows,
        evidence: start.evidence + evidence.length,
      }),
  );
  return [{ record: 0, key: 0, row: 0, evidence: 0 }, ...later];
}

export const totalOf = (packs: readonly Pack[], of: 'tableRecords' | 'keyBytes' = 'tableRecords'): number =>
  packs.reduce((sum, pack) => sum + pack[of], 0);

/** It lasts only until the next is read. */
export interface OpenPack {
  place: number;
  start: PackStart;
  records: RecordTable;
}

/** Reads packs one at a time, so that a pass over all of them takes the memory of the largest. */
export class PackReader {
  readonly starts: PackStart[];

  private constructor(
    readonly packs: readonly Pack[],
    private readonly readers: ReadInto[],
  ) {
    this.starts = startsOf(packs);
  }

  static async open(blobs: BlobStore, packs: readonly Pack[]): Promise<PackReader> {
    return new PackReader(
      packs,
      await pLimit(FETCHED_AT_ONCE).map(packs, ({ table }) => blobs.atHand(table)),
    );
  }

  *read(isWanted: (place: number) => boolean = () => true): Iterable<OpenPack> {
    const largest = (of: 'tableRecords' | 'keyBytes'): number =>
      this.packs.reduce((most, pack) => Math.max(most, pack[of]), 0);
    const wordRoom = new Int32Array(largest('tableRecords') * RECORD_WORDS);
    const keyRoom = Buffer.allocUnsafeSlow(largest('keyBytes'));
    for (const [place, { table, tableRecords, keyBytes, evidence }] of this.packs.entries()) {
      const [read, start] = [this.readers[place], this.starts[place]];
      if (!read || !start || tableRecords === 0 || !isWanted(place)) continue;
      const [words, keys] = [
        wordRoom.subarray(0, tableRecords * RECORD_WORDS),
        keyRoom.subarray(0, keyBytes),
      ];
      const hiddenKeys = readPartsInto(read, table, [words, keys]);
      yield { place, start, records: new RecordTable(words, keys, evidence, jsonOf(hiddenKeys)) };
    }
  }
}

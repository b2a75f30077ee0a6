import { jsonOf, readPartsInto, type BlobStore } from '@feedwright/blobs';
import pLimit from 'p-limit';
import type { Pack, Segment } from './manifest';
import { RECORD_WORDS, type HiddenKey } from './record-table';

const PACKS_AT_ONCE = 4;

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
export function startsOf(packs: readonly Pack[]): PackStart[] {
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

/** It lasts only while it is visited. */
export interface OpenPack {
  place: number;
  start: PackStart;
  words: Int32Array;
  keys: Buffer;
  hiddenKeys: HiddenKey[];
}

/** Reads a few packs at a time, in no particular order, into buffers that are used again. */
export async function visitPacks(
  blobs: BlobStore,
  packs: readonly Pack[],
  visit: (pack: OpenPack) => void,
  isWanted: (place: number) => boolean = () => true,
): Promise<void> {
  const largest = (of: 'tableRecords' | 'keyBytes'): number =>
    packs.reduce((most, pack) => Math.max(most, pack[of]), 0);
  const free: Pick<OpenPack, 'words' | 'keys'>[] = [];
  await pLimit(PACKS_AT_ONCE).map(startsOf(packs), async (start, place) => {
    const pack = packs[place];
    if (!pack?.tableRecords || !isWanted(place)) return;
    const buffers = free.pop() ?? {
      words: new Int32Array(largest('tableRecords') * RECORD_WORDS),
      keys: Buffer.allocUnsafeSlow(largest('keyBytes')),
    };
    const words = buffers.words.subarray(0, pack.tableRecords * RECORD_WORDS);
    const keys = buffers.keys.subarray(0, pack.keyBytes);
    visit({
      place,
      start,
      words,
      keys,
      hiddenKeys: jsonOf(await readPartsInto(blobs, pack.table, [words, keys])),
    });
    free.push(buffers);
  });
}

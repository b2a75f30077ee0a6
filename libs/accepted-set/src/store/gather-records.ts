import type { BlobStore } from '@feedwright/blobs';
import { lastAtMost, Words } from '@feedwright/runtime';
import type { FilePart } from './file-parts';
import { packOf, startsOf, totalOf, visitPacks, type OpenPack } from './packs';
import { COUNT, countOf, loadRuns, NUMBER, RUN_LINE, RUN_OFFSET, RUN_ROW, RUN_WORDS } from './record-runs';
import {
  KEY_START,
  LINE,
  OFFSET,
  RECORD_WORDS,
  RecordTable,
  ROW,
  STANDING_BITS,
  TAG,
  type HiddenKey,
} from './record-table';

/** Every record of a file's part, with rows and lines as the file numbers them. */
export async function loadPartTable(
  blobs: BlobStore,
  part: FilePart,
  runs?: Int32Array,
): Promise<RecordTable> {
  const table = await gatherRecords(blobs, part, runs ?? (await loadRuns(blobs, part)));
  if (part.layout.each) table.numberWithinRows();
  return table;
}

/**
 * Copies the records of these runs out of their packs, which are read one by one and never held all at once.
 * `knownKeys` are those of a table that has the same packs first.
 */
export async function gatherRecords(
  blobs: BlobStore,
  { inherited, segments }: FilePart,
  runs: Int32Array,
  knownKeys?: Buffer,
): Promise<RecordTable> {
  const packs = [...inherited, ...segments.map(packOf)];
  const words = new Int32Array(countOf(runs) * RECORD_WORDS);
  const keys = knownKeys ?? Buffer.allocUnsafeSlow(totalOf(packs, 'keyBytes'));
  const hiddenKeys: HiddenKey[][] = [];
  const wanted = runsByPack(
    runs,
    Int32Array.from(startsOf(packs), ({ record }) => record),
  );
  const visit = (pack: OpenPack): void => {
    const segment = segments[pack.place - inherited.length];
    if (!knownKeys) keys.set(pack.keys, pack.start.key);
    if (segment)
      hiddenKeys[pack.place] = pack.hiddenKeys.map(([identity, row]) => [identity, segment.firstRow + row]);
    const list = wanted[pack.place]?.used ?? [];
    for (let at = 0; at < list.length; at += 2)
      copyRun(pack, !segment, runs, list[at] ?? 0, words, list[at + 1] ?? 0);
  };
  await visitPacks(blobs, packs, visit, (place) => !knownKeys || wanted[place]?.length !== 0);
  return new RecordTable(
    words,
    keys,
    packs.flatMap(({ evidence }) => evidence),
    hiddenKeys.flat(),
  );
}

/** For each pack, two words for each run with records in it: the run, and its first record's place in the table. */
function runsByPack(runs: Int32Array, starts: Int32Array): Words[] {
  const lists = Array.from(starts, () => new Words());
  for (let run = 0, record = 0; run < runs.length; run += RUN_WORDS) {
    const first = runs[run + NUMBER] ?? 0;
    const count = runs[run + COUNT] ?? 0;
    for (let pack = lastAtMost(starts, first); (starts[pack] ?? Infinity) < first + count; pack++) {
      lists[pack]?.push(run);
      lists[pack]?.push(record);
    }
    record += count;
  }
  return lists;
}

function copyRun(
  { words: from, start }: OpenPack,
  isInherited: boolean,
  runs: Int32Array,
  run: number,
  to: Int32Array,
  record: number,
): void {
  const first = ((runs[run + NUMBER] ?? 0) - start.record) * RECORD_WORDS;
  const end = Math.min(from.length, first + (runs[run + COUNT] ?? 0) * RECORD_WORDS);
  const begin = Math.max(0, first);
  const row = (runs[run + RUN_ROW] ?? 0) - (isInherited ? (from[begin + ROW] ?? 0) : 0);
  const line = (runs[run + RUN_LINE] ?? 0) - (isInherited ? (from[begin + LINE] ?? 0) : 0);
  const offset = (runs[run + RUN_OFFSET] ?? 0) - (isInherited ? (from[begin + OFFSET] ?? 0) : 0);
  const { key } = start;
  const tag = start.evidence << STANDING_BITS;
  for (
    let source = begin, target = record * RECORD_WORDS + begin - first;
    source < end;
    source += RECORD_WORDS, target += RECORD_WORDS
  ) {
    for (let hash = 0; hash < KEY_START; hash++) to[target + hash] = from[source + hash] ?? 0;
    to[target + KEY_START] = (from[source + KEY_START] ?? 0) + key;
    to[target + ROW] = (from[source + ROW] ?? 0) + row;
    to[target + LINE] = (from[source + LINE] ?? 0) + line;
    to[target + OFFSET] = (from[source + OFFSET] ?? 0) + offset;
    to[target + TAG] = (from[source + TAG] ?? 0) + tag;
  }
}

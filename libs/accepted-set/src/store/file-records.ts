import { setImmediate } from 'node:timers/promises';
import type { BlobStore } from '@feedwright/blobs';
import { lastAtMost, Words } from '@feedwright/runtime';
import type { FilePart } from './file-parts';
import { packOf, PackReader, totalOf, type OpenPack } from './packs';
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

/** A piece is chosen records that follow each other in one run. These are the places of its words. */
const PIECE_RUN = 0;
const PIECE_FIRST = 1; // In its pack.
const PIECE_COUNT = 2;
const PIECE_CHOSEN = 3; // How many chosen records come before it in the file.
const PIECE_WORDS = 4;

/** Is shown records `from` to `to` of a pack. `chosen` counts the chosen records before them in the file. */
export type RecordVisitor = (pack: RecordTable, from: number, to: number, chosen: number) => void;

/**
 * The records that a file gives one catalog, which stay in their packs until some are asked for. A record's **place** is
 * its position in the file. The methods take ascending places, and all records if they are given none.
 */
export class FileRecords {
  readonly count: number;

  private constructor(
    readonly part: FilePart,
    readonly runs: Int32Array,
    private readonly reader: PackReader,
  ) {
    this.count = countOf(runs);
  }

  static async open(blobs: BlobStore, part: FilePart): Promise<FileRecords> {
    const [runs, reader] = await Promise.all([
      loadRuns(blobs, part),
      PackReader.open(blobs, [...part.inherited, ...part.segments.map(packOf)]),
    ]);
    return new FileRecords(part, runs, reader);
  }

  /** All record numbers of its chain are below this. */
  get numbers(): number {
    return totalOf(this.reader.packs);
  }

  /** A 1 for each that an earlier file parsed. */
  areInherited(places: Int32Array): Uint8Array {
    const { runs } = this;
    const inherited = totalOf(this.part.inherited);
    const are = new Uint8Array(places.length);
    for (let run = 0, end = 0, at = 0; at < places.length && run < runs.length; run += RUN_WORDS)
      for (end += runs[run + COUNT] ?? 0; at < places.length && (places[at] ?? 0) < end; at++)
        are[at] = (runs[run + NUMBER] ?? 0) < inherited ? 1 : 0;
    return are;
  }

  /** Goes through records pack by pack, and keeps nothing of them. */
  async visit(places: Int32Array | undefined, visit: RecordVisitor): Promise<void> {
    const pieces = this.piecesByPack(places);
    for (const { place, records } of this.reader.read((place) => pieces[place]?.length !== 0)) {
      visitPieces(records, pieces[place]?.used ?? new Int32Array(), visit);
      await setImmediate();
    }
  }

  /** Copies records into a table, with rows and lines as the file numbers them. It has all of the file's hidden keys. */
  gather(places?: Int32Array): RecordTable {
    const { inherited, segments, layout } = this.part;
    const { packs } = this.reader;
    const pieces = this.piecesByPack(places);
    const copy = new RecordCopy(this.runs, places?.length ?? this.count, totalOf(packs, 'keyBytes'));
    const hiddenKeys: HiddenKey[] = [];
    for (const pack of this.reader.read(
      (place) => place >= inherited.length || pieces[place]?.length !== 0,
    )) {
      const segment = segments[pack.place - inherited.length];
      if (segment)
        for (const [identity, row] of pack.records.hiddenKeys)
          hiddenKeys.push([identity, segment.firstRow + row]);
      copy.add(pack, !segment, pieces[pack.place]?.used ?? new Int32Array());
    }
    const evidence = packs.flatMap((pack) => pack.evidence);
    const table = new RecordTable(copy.words, copy.keys.subarray(0, copy.keyBytes), evidence, hiddenKeys);
    if (layout.each) table.numberWithinRows();
    return table;
  }

  private piecesByPack(places: Int32Array | undefined): Words[] {
    const { runs } = this;
    const starts = Int32Array.from(this.reader.starts, ({ record }) => record);
    const lists = Array.from(starts, () => new Words());
    for (let run = 0, first = 0, chosen = 0, pack = 0; run < runs.length; run += RUN_WORDS) {
      const number = runs[run + NUMBER] ?? 0;
      const end = first + (runs[run + COUNT] ?? 0);
      for (let from; (from = places ? (places[chosen] ?? end) : chosen) < end;) {
        let count = places ? 1 : end - from;
        while (places && from + count < end && places[chosen + count] === from + count) count++;
        if (number < (starts[pack] ?? 0) || number >= (starts[pack + 1] ?? 0))
          pack = lastAtMost(starts, number);
        const list = lists[pack];
        list?.push(run);
        list?.push(number - (starts[pack] ?? 0) + from - first);
        list?.push(count);
        list?.push(chosen);
        chosen += count;
      }
      first = end;
    }
    return lists;
  }
}

function visitPieces(records: RecordTable, pieces: Int32Array, visit: RecordVisitor): void {
  for (let piece = 0; piece < pieces.length; piece += PIECE_WORDS) {
    const from = pieces[piece + PIECE_FIRST] ?? 0;
    visit(records, from, from + (pieces[piece + PIECE_COUNT] ?? 0), pieces[piece + PIECE_CHOSEN] ?? 0);
  }
}

/** The arrays of a table that is being gathered. */
class RecordCopy {
  readonly words: Int32Array;
  readonly keys: Buffer;
  keyBytes = 0;

  constructor(
    private readonly runs: Int32Array,
    count: number,
    keyBytesMax: number,
  ) {
    this.words = new Int32Array(count * RECORD_WORDS);
    // Room that is never written takes no memory.
    this.keys = Buffer.allocUnsafeSlow(keyBytesMax);
  }

  add({ records, start }: OpenPack, isInherited: boolean, pieces: Int32Array): void {
    const { runs, words: to, keyBytes } = this;
    const from = records.words;
    const tag = start.evidence << STANDING_BITS;
    this.keyBytes += records.keys.copy(this.keys, keyBytes);
    for (let piece = 0; piece < pieces.length; piece += PIECE_WORDS) {
      const run = pieces[piece + PIECE_RUN] ?? 0;
      const first = ((runs[run + NUMBER] ?? 0) - start.record) * RECORD_WORDS;
      const row = (runs[run + RUN_ROW] ?? 0) - (isInherited ? (from[first + ROW] ?? 0) : 0);
      const line = (runs[run + RUN_LINE] ?? 0) - (isInherited ? (from[first + LINE] ?? 0) : 0);
      const offset = (runs[run + RUN_OFFSET] ?? 0) - (isInherited ? (from[first + OFFSET] ?? 0) : 0);
      let source = (pieces[piece + PIECE_FIRST] ?? 0) * RECORD_WORDS;
      let target = (pieces[piece + PIECE_CHOSEN] ?? 0) * RECORD_WORDS;
      const end = source + (pieces[piece + PIECE_COUNT] ?? 0) * RECORD_WORDS;
      for (; source < end; source += RECORD_WORDS, target += RECORD_WORDS) {
        for (let hash = 0; hash < KEY_START; hash++) to[target + hash] = from[source + hash] ?? 0;
        to[target + KEY_START] = (from[source + KEY_START] ?? 0) + keyBytes;
        to[target + ROW] = (from[source + ROW] ?? 0) + row;
        to[target + LINE] = (from[source + LINE] ?? 0) + line;
        to[target + OFFSET] = (from[source + OFFSET] ?? 0) + offset;
        to[target + TAG] = (from[source + TAG] ?? 0) + tag;
      }
    }
  }
}

import { readJson, unlessUnreadable, type BlobStore } from '@feedwright/blobs';
import type { BlobRef } from '@feedwright/contracts';
import type { Known, Place } from '@feedwright/reading';
import { HashFinder, RecentlyUsed, Words } from '@feedwright/runtime';
import { partsOfFile } from '../store/file-parts';
import { packsUpTo } from '../store/heritage';
import type { FrozenSet, Pack } from '../store/manifest';
import { PackReader, totalOf, type OpenPack } from '../store/packs';
import { COUNT, countOf, loadRuns, NUMBER, RUN_WORDS } from '../store/record-runs';
import { FINGERPRINT, LINE, OFFSET, RECORD_WORDS, ROW, STANDING_BITS, TAG } from '../store/record-table';

/** Of a record's words, the cache has the two of its fingerprint and then these. */
const [KNOWN_ROW, KNOWN_LINE, KNOWN_OFFSET, KNOWN_TAG, KNOWN_WORDS] = [2, 3, 4, 5, 6];

/** One part's inherited records by their numbers. A known record is only pointed to, so its key and digest are left out. */
export class KnownRecords {
  readonly count: number;
  readonly words: Int32Array;
  readonly evidence: string[];
  private readonly startsPack: Uint8Array;

  constructor(packs: readonly Pack[]) {
    this.count = totalOf(packs);
    this.words = new Int32Array(this.count * KNOWN_WORDS);
    this.evidence = packs.flatMap(({ evidence }) => evidence);
    this.startsPack = new Uint8Array(this.count);
  }

  add({ records: { words: from }, start }: OpenPack): void {
    const { words } = this;
    this.startsPack[start.record] = 1;
    for (
      let source = 0, to = start.record * KNOWN_WORDS;
      source < from.length;
      source += RECORD_WORDS, to += KNOWN_WORDS
    ) {
      words[to] = from[source + FINGERPRINT] ?? 0;
      words[to + 1] = from[source + FINGERPRINT + 1] ?? 0;
      words[to + KNOWN_ROW] = (from[source + ROW] ?? 0) + start.row;
      words[to + KNOWN_LINE] = from[source + LINE] ?? 0;
      words[to + KNOWN_OFFSET] = from[source + OFFSET] ?? 0;
      words[to + KNOWN_TAG] = (from[source + TAG] ?? 0) + (start.evidence << STANDING_BITS);
    }
  }

  /** The numbers of the records by which a file's rows are known, in its order. */
  firstsOfRows(runs: Int32Array): Int32Array {
    const numbers = new Words(countOf(runs));
    for (let run = 0; run < runs.length; run += RUN_WORDS) {
      const first = runs[run + NUMBER] ?? 0;
      for (let number = first, end = first + (runs[run + COUNT] ?? 0); number < end; number++)
        if (number === first || this.row(number) !== this.row(number - 1)) numbers.push(number);
    }
    return numbers.used;
  }

  /** Counted through all packs. Records of one row have the same in every part. */
  row(number: number): number {
    return number < this.count ? (this.words[number * KNOWN_WORDS + KNOWN_ROW] ?? 0) : -1;
  }

  tag(number: number): number {
    return this.words[number * KNOWN_WORDS + KNOWN_TAG] ?? 0;
  }

  /** Whether a record is in the pack of the one before it, and as far from that as `at` is from `before`. */
  isInStep(number: number, at: Place, before: Place): boolean {
    return (
      this.startsPack[number] === 0 &&
      this.step(number, KNOWN_ROW) === at.row - before.row &&
      this.step(number, KNOWN_LINE) === at.line - before.line &&
      this.step(number, KNOWN_OFFSET) === at.offset - before.offset
    );
  }

  bytesBetween(first: number, last: number): number {
    return (
      (this.words[last * KNOWN_WORDS + KNOWN_OFFSET] ?? 0) -
      (this.words[first * KNOWN_WORDS + KNOWN_OFFSET] ?? 0)
    );
  }

  /**
   * How many lines, from `first` and up to `end`, can be entered as one. Each is a whole row with one record. These have one
   * tag, and follow each other as they do in their pack. It is 1 for any other row.
   */
  alike({ records, spans }: Known, starts: Int32Array, first: number, end: number): number {
    const tag = this.tag(records[first] ?? 0);
    let line = first + 1;
    for (let number = (records[first] ?? 0) + 1; line < end; line++, number++) {
      const follows =
        records[line] === number &&
        spans[line] === 1 &&
        this.startsPack[number] === 0 &&
        this.tag(number) === tag &&
        this.step(number, KNOWN_ROW) === 1 &&
        this.step(number, KNOWN_LINE) === 1 &&
        this.step(number, KNOWN_OFFSET) === (starts[line] ?? 0) - (starts[line - 1] ?? 0) &&
        this.row(number + 1) !== this.row(number);
      if (!follows) break;
    }
    return line - first;
  }

  private step(number: number, which: number): number {
    const at = number * KNOWN_WORDS + which;
    return (this.words[at] ?? 0) - (this.words[at - KNOWN_WORDS] ?? 0);
  }
}

export interface ReadingCache {
  own: KnownRecords;
  finder: HashFinder;
  /** The catalogs under `also`. `firstOfRow` has, by row, the first record of that row or a later one. */
  parts: { records: KnownRecords; firstOfRow: Int32Array }[];
}

/** Kept long enough for a file's next segment to find its cache. */
const caches = new RecentlyUsed<ReadingCache | undefined>(3, 2_000);

/** What an accepted set's chain remembers of its rows' bytes. Undefined if that cannot be read. */
export const openCache = (blobs: BlobStore, previous: BlobRef): Promise<ReadingCache | undefined> =>
  caches.load(previous.key, () => unlessUnreadable(load(blobs, previous)));

async function load(blobs: BlobStore, previous: BlobRef): Promise<ReadingCache | undefined> {
  const file = await readJson<FrozenSet>(blobs, previous);
  const all: KnownRecords[] = [];
  for (const packs of packsUpTo(file)) {
    const records = new KnownRecords(packs);
    for (const pack of (await PackReader.open(blobs, packs)).read()) records.add(pack);
    all.push(records);
  }
  const [own, ...others] = all;
  const [part] = partsOfFile(file);
  if (!own || !part) return undefined;
  const order = own.firstsOfRows(await loadRuns(blobs, part));
  return {
    own,
    finder: new HashFinder({ words: own.words, stride: KNOWN_WORDS, count: own.count }, order),
    parts: others.map((records) => ({ records, firstOfRow: firstsByRow(records, own.row(own.count - 1)) })),
  };
}

function firstsByRow(records: KnownRecords, lastRow: number): Int32Array {
  const firsts = new Int32Array(lastRow + 2);
  for (let row = 0, number = 0; row < firsts.length; row++) {
    while (number < records.count && records.row(number) < row) number++;
    firsts[row] = number;
  }
  return firsts;
}

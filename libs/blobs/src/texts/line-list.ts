import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { BlobRef } from '@feedwright/contracts';
import { lastAtMost, packWords, unpackWords, Words, type HashColumn } from '@feedwright/runtime';
import type { LocalText } from '../blob-store';
import type { Chain } from '../chain';
import { joinParts, jsonOf, jsonPart, partsOf, wordsOf } from '../shelf';

/** A line is three words: two for the XXH64 of its bytes without the break, and its shape. */
export const LINE_WORDS = 3;
export const SHAPE = 2;

/** A shape is the line's length with its break, and below that the kind of break. */
const BREAK_BITS = 2;
export const [NO_BREAK, LF_BREAK, CR_BREAK, CRLF_BREAK] = [0, 1, 2, 3];
const BREAK_BYTES = [0, 1, 1, 2];

export const shapeOf = (bytes: number, kind: number): number => (bytes << BREAK_BITS) | kind;
const lengthOf = (shape: number): number => shape >> BREAK_BITS;
const breakOf = (shape: number): number => shape & ((1 << BREAK_BITS) - 1);

/** What a list of lines says about the text's blobs. */
export interface TextFacts {
  chain: Chain;
  /** The bytes that each earlier text added, with its list. */
  earlier: BlobRef[];
  /** Of the bytes that this one adds. */
  added: Pick<BlobRef, 'bytes' | 'checksum'>;
}

export const factsOf = (list: Buffer): TextFacts => jsonOf(partsOf(list)());

/** Lists the lines of a text as it is stored. */
export class LineListWriter {
  private readonly added = new Words();
  /** Two words for each: how far its first line's number is from the end of the last run, and its length. */
  private readonly runs = new Words();
  private next = 0;

  constructor(private readonly knownLines: number) {}

  addKnown(number: number): void {
    const { runs } = this;
    if (number === this.next && runs.length > 0)
      runs.all[runs.length - 1] = (runs.all[runs.length - 1] ?? 0) + 1;
    else {
      runs.push(number - this.next);
      runs.push(1);
    }
    this.next = number + 1;
  }

  addNew(low: number, high: number, shape: number): void {
    this.addKnown(this.knownLines + this.added.length / LINE_WORDS);
    this.added.push(low);
    this.added.push(high);
    this.added.push(shape);
  }

  /** Without earlier texts, all lines were new, and are numbered from zero. */
  content(facts: TextFacts): Uint8Array[] {
    const runs = facts.earlier.length > 0 ? this.runs.used : Int32Array.of(0, this.added.length / LINE_WORDS);
    return joinParts([jsonPart(facts), this.added.used, packWords(runs)]);
  }
}

/** Every line that the texts of a chain have stored, numbered in that order. */
export interface StoredLines extends HashColumn {
  /** For each text, the number after its last line. */
  ends: number[];
  /** The last text's runs, packed. */
  runs: Uint8Array;
}

export function loadStoredLines(text: LocalText): StoredLines {
  const paths = [...(text.earlier ?? []), text].map(({ linesPath = '' }) => linesPath);
  // The lists are read straight into one array, which has room for more than their words.
  const room = Buffer.allocUnsafeSlow(paths.reduce((sum, path) => sum + statSync(path).size, 0));
  let runs = new Uint8Array();
  let filled = 0;
  const ends = paths.map((path) => {
    const descriptor = openSync(path, 'r');
    try {
      readSync(descriptor, room, filled, room.length - filled, 0);
    } finally {
      closeSync(descriptor);
    }
    const nextPart = partsOf(room.subarray(filled));
    const [, words, ownRuns] = [nextPart(), nextPart(), nextPart()];
    runs = new Uint8Array(ownRuns);
    filled += words.copy(room, filled);
    return filled / (LINE_WORDS * Int32Array.BYTES_PER_ELEMENT);
  });
  return {
    words: wordsOf(room.subarray(0, filled)),
    stride: LINE_WORDS,
    count: ends.at(-1) ?? 0,
    ends,
    runs,
  };
}

/** The number of each line of the last text. */
export function orderOf(stored: StoredLines): Int32Array {
  const runs = unpackWords(stored.runs);
  let lines = 0;
  for (let run = 0; run < runs.length; run += 2) lines += runs[run + 1] ?? 0;
  const order = new Int32Array(lines);
  for (let run = 0, number = 0, place = 0; run < runs.length; run += 2) {
    number += runs[run] ?? 0;
    for (const end = place + (runs[run + 1] ?? 0); place < end; place++) order[place] = number++;
  }
  return order;
}

/** Whole lines of a text, known without reading it. `starts` and `ends` are as in a `Block`. */
export interface ListedLines {
  starts: Int32Array;
  ends: Int32Array;
  /** Two words for each. */
  hashes: Int32Array;
}

const LISTED_LINES_MAX = 2 ** 18;

/** Says where the bytes of a text are stored, and which lines it has. */
export class LineList {
  private readonly stored: StoredLines;
  /** Where each stored line starts, if the blobs of all texts are laid end to end. */
  private readonly places: Float64Array;
  private readonly runFirsts: Int32Array;
  private readonly runEnds: Int32Array;
  /** Where each run starts in the text, and where the last ends. */
  private readonly runOffsets: Float64Array;
  private readonly listed: ListedLines = {
    starts: new Int32Array(LISTED_LINES_MAX + 1),
    ends: new Int32Array(LISTED_LINES_MAX),
    hashes: new Int32Array(2 * LISTED_LINES_MAX),
  };

  constructor(text: LocalText) {
    this.stored = loadStoredLines(text);
    const places = (this.places = placesOf(this.stored));
    const runs = unpackWords(this.stored.runs);
    const firsts = (this.runFirsts = new Int32Array(runs.length / 2));
    const ends = (this.runEnds = new Int32Array(firsts.length));
    const offsets = (this.runOffsets = new Float64Array(firsts.length + 1));
    for (let run = 0, end = 0, offset = 0; run < firsts.length; run++) {
      const first = (firsts[run] = end + (runs[2 * run] ?? 0));
      ends[run] = end = first + (runs[2 * run + 1] ?? 0);
      offsets[run + 1] = offset += (places[end] ?? 0) - (places[first] ?? 0);
    }
  }

  get bytes(): number {
    return this.runOffsets.at(-1) ?? 0;
  }

  /** Which text's blob has the byte at this offset, where, and how many bytes of the text follow it there. */
  locate(offset: number): { blob: number; position: number; bytes: number } {
    const { places, runOffsets, stored } = this;
    const run = lastAtMost(runOffsets, offset);
    const place = this.placeOf(run, offset);
    let blob = 0;
    while ((places[stored.ends[blob] ?? 0] ?? 0) <= place) blob++;
    const end = Math.min(this.runEnds[run] ?? 0, stored.ends[blob] ?? 0);
    const start = blob > 0 ? (stored.ends[blob - 1] ?? 0) : 0;
    return { blob, position: place - (places[start] ?? 0), bytes: (places[end] ?? 0) - place };
  }

  /** The lines from `from` that end by `to`, as far as each has a break. The next call overwrites them. */
  linesBetween(from: number, to: number): ListedLines {
    const { runFirsts, runEnds, places } = this;
    const { starts, ends, hashes } = this.listed;
    const { words } = this.stored;
    let run = lastAtMost(this.runOffsets, from);
    const place = this.placeOf(run, from);
    let number = lastAtMost(places, place);
    let count = 0;
    for (let end = 0, isAtLine = places[number] === place; isAtLine && count < ends.length; number++) {
      if (number === runEnds[run]) {
        if (++run === runFirsts.length) break;
        number = runFirsts[run] ?? 0;
      }
      const shape = words[number * LINE_WORDS + SHAPE] ?? 0;
      end += lengthOf(shape);
      if (end > to - from || breakOf(shape) === NO_BREAK) break;
      hashes[2 * count] = words[number * LINE_WORDS] ?? 0;
      hashes[2 * count + 1] = words[number * LINE_WORDS + 1] ?? 0;
      ends[count] = end - (BREAK_BYTES[breakOf(shape)] ?? 0);
      starts[++count] = end;
    }
    return { starts: starts.subarray(0, count + 1), ends: ends.subarray(0, count), hashes };
  }

  private placeOf(run: number, offset: number): number {
    return (this.places[this.runFirsts[run] ?? 0] ?? 0) + offset - (this.runOffsets[run] ?? 0);
  }
}

function placesOf({ words, count }: StoredLines): Float64Array {
  const places = new Float64Array(count + 1);
  for (let number = 0, place = 0; number < count; number++)
    places[number + 1] = place += lengthOf(words[number * LINE_WORDS + SHAPE] ?? 0);
  return places;
}

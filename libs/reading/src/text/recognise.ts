import type { Block } from '@feedwright/runtime';
import type { Dialect } from './dialect';
import type { Place } from './place';

export const UNKNOWN = -1;
const NOWHERE = 2 ** 30 - 1;

/** At a row boundary, the bytes of a record that was read before are that same whole record. */
export interface RowCache {
  /** The record that was read from exactly these bytes, or UNKNOWN. */
  find(bytes: Buffer): number;
  /** The same for each of `count` lines, by their hashes. */
  findLines(hashes: Int32Array, count: number): Int32Array;
  /** Takes the known row at this line, and any rows of one line each that it can take with it. Returns how many in all. */
  found(known: Known, starts: Block['starts'], line: number, at: Place): number;
}

export interface Known {
  /** For each line, the known record that it is part of, or UNKNOWN. */
  records: Int32Array;
  /** For the first line of a known record, how many lines the record has. */
  spans: Int32Array;
  /** The lines that are left to parse. */
  unknownRuns: Buffer[];
}

/**
 * Sorts a block's lines into those that the cache knows and those that must be parsed. Most of a daily file is the
 * same as the day before, and hashing a line costs far less than parsing and checking it.
 */
export function recognise(
  block: Block,
  records: Int32Array,
  dialect: Dialect,
  cache: RowCache | undefined,
): Known {
  const { bytes, starts, ends } = block;
  const spans = new Int32Array(ends.length).fill(1);
  if (cache && dialect.kind === 'delimited' && dialect.quote)
    recogniseLongRows(block, dialect.quote.charCodeAt(0), cache, { records, spans });

  const unknownRuns: Buffer[] = [];
  visitUnknownRuns(records, starts, (start, end) => unknownRuns.push(bytes.subarray(start, end)));
  return { records, spans, unknownRuns };
}

/** Gives the place in the block of each run of lines that are not known. */
export function visitUnknownRuns(
  records: Int32Array,
  starts: Block['starts'],
  visit: (start: number, end: number) => void,
): void {
  let first = records.indexOf(UNKNOWN);
  while (first >= 0) {
    let after = first + 1;
    while (after < records.length && records[after] === UNKNOWN) after++;
    visit(starts[first] ?? 0, starts[after] ?? 0);
    first = records.indexOf(UNKNOWN, after);
  }
}

/**
 * Finds the known rows that take up several lines, because a quoted cell holds a line break. The cache knows such a
 * row only as a whole, so looking up its lines one by one finds nothing.
 *
 * A line with an odd number of quotes probably opens such a cell, and the next such line probably closes it. The
 * bytes from the one to the other are looked up together. A wrong guess does no harm: the cache will not know those
 * bytes, and the lines are parsed as usual.
 */
function recogniseLongRows(
  { bytes, starts, ends }: Block,
  quote: number,
  cache: RowCache,
  { records, spans }: Pick<Known, 'records' | 'spans'>,
): void {
  // A search for a quote runs on past the end of its line. In a block with few quotes, every line would search the
  // same bytes again, so the last answer is kept: the first quote at or after `from` is at `nextQuote`. Where there
  // is none, the mask turns the -1 into a number past the end of any line.
  let from = 0;
  let nextQuote = -1;
  function hasOddQuotes(line: number): boolean {
    const end = ends[line] ?? 0;
    let odd = false;
    for (let at = starts[line] ?? 0; ; at = nextQuote + 1, odd = !odd) {
      if (at < from || at > nextQuote) nextQuote = bytes.indexOf(quote, (from = at)) & NOWHERE;
      if (nextQuote >= end) return odd;
    }
  }

  for (let line = 0; line < ends.length; line++) {
    if (records[line] !== UNKNOWN || !hasOddQuotes(line)) continue;
    let last = line + 1;
    // The bytes of a known line may not have been read.
    while (records[last] === UNKNOWN && !hasOddQuotes(last)) last++;
    const record = records[last] === UNKNOWN ? cache.find(bytes.subarray(starts[line], ends[last])) : UNKNOWN;
    if (record === UNKNOWN) continue;
    records.fill(record, line, last + 1);
    spans[line] = last - line + 1;
  }
}

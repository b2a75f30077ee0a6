import type { Dialect } from './dialect';
import type { Block } from './lines';
import type { Place } from './place';

export const UNKNOWN = -1;

/** At a row boundary, the bytes of a record that was read before are that same whole record. */
export interface RowCache {
  /** The record that was read from exactly these bytes, or UNKNOWN. */
  find(bytes: Buffer): number;
  /** The same for each line. */
  findLines(block: Block): Int32Array;
  found(record: number, at: Place): void;
}

export interface Known {
  /** For each line its record, and for a record's first line the number of its lines. */
  records: Int32Array;
  spans: Int32Array;
  /** The lines that are left to parse. */
  unknownRuns: Buffer[];
}

export function recognise(block: Block, dialect: Dialect, cache: RowCache | undefined): Known {
  const { bytes, starts, ends } = block;
  const records = cache?.findLines(block) ?? new Int32Array(ends.length).fill(UNKNOWN);
  const spans = new Int32Array(ends.length).fill(1);
  if (cache && dialect.kind === 'delimited' && dialect.quote)
    recogniseLongRows(block, dialect.quote.charCodeAt(0), cache, { records, spans });

  const unknownRuns: Buffer[] = [];
  for (
    let first = records.indexOf(UNKNOWN), line = first;
    first >= 0;
    line = first = records.indexOf(UNKNOWN, line)
  ) {
    while (line < records.length && records[line] === UNKNOWN) line++;
    unknownRuns.push(bytes.subarray(starts[first], starts[line]));
  }
  return { records, spans, unknownRuns };
}

/** Looks up the lines between which the quotes pair up. That is only a guess: a known record is the proof. */
function recogniseLongRows(
  { bytes, starts, ends }: Block,
  quote: number,
  cache: RowCache,
  { records, spans }: Pick<Known, 'records' | 'spans'>,
): void {
  // The last search found no quote between these two. Where it found none at all, the second is past any end.
  let [from, nextQuote] = [0, -1];
  function hasOddQuotes(line: number): boolean {
    const [start, end] = [starts[line] ?? 0, ends[line] ?? 0];
    let odd = false;
    for (let at = start; ; at = nextQuote + 1, odd = !odd) {
      if (at < from || at > nextQuote) nextQuote = bytes.indexOf(quote, (from = at)) >>> 0;
      if (nextQuote >= end) return odd;
    }
  }

  for (let line = 0; line < ends.length; line++) {
    if (records[line] !== UNKNOWN || !hasOddQuotes(line)) continue;
    let last = line + 1;
    while (last < ends.length && !hasOddQuotes(last)) last++;
    const record = last < ends.length ? cache.find(bytes.subarray(starts[line], ends[last])) : UNKNOWN;
    if (record === UNKNOWN) continue;
    records.fill(record, line, last + 1);
    spans[line] = last - line + 1;
  }
}

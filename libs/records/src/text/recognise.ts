import type { Dialect } from './dialect';
import type { Block } from './lines';
import type { Place } from './place';

export const UNKNOWN = -1;

/** At a row boundary, the bytes of a record that was read before are that same whole record. */
export interface RowCache {
  /** The record that was read from exactly these bytes, or UNKNOWN. */
  find(bytes: Buffer, start: number, end: number): number;
  found(record: number, at: Place): void;
}

export interface Known {
  /** For each line, the record whose bytes start there, and its number of lines. */
  records: Int32Array;
  spans: Int32Array;
  /** The lines that are left to parse. */
  unknownRuns: Buffer[];
}

export function recognise(block: Block, dialect: Dialect, cache: RowCache | undefined): Known {
  const { bytes, starts, ends } = block;
  const records = new Int32Array(ends.length).fill(UNKNOWN);
  const spans = new Int32Array(ends.length);
  const unknownRuns: Buffer[] = [];
  let runStart = 0;
  const endRun = (line: number): void => {
    if (line > runStart) unknownRuns.push(bytes.subarray(starts[runStart], starts[line]));
  };
  for (let line = 0; cache && line < ends.length; line++) {
    const start = starts[line] ?? 0;
    let last = line;
    let record = cache.find(bytes, start, ends[line] ?? 0);
    if (record === UNKNOWN && dialect.kind === 'delimited') {
      last = guessLastLine(block, line, dialect.quote.charCodeAt(0));
      if (last > line) record = cache.find(bytes, start, ends[last] ?? 0);
    }
    if (record === UNKNOWN) continue;
    endRun(line);
    records[line] = record;
    spans[line] = last - line + 1;
    line = last;
    runStart = last + 1;
  }
  endRun(ends.length);
  return { records, spans, unknownRuns };
}

/** Where the quotes pair up. This only proposes bytes to look up: a match with a known record is the proof. */
function guessLastLine({ bytes, starts, ends }: Block, first: number, quote: number): number {
  let open = false;
  for (let line = first; line < ends.length; line++) {
    for (let byte = starts[line] ?? 0, end = ends[line] ?? 0; byte < end; byte++)
      if (bytes[byte] === quote) open = !open;
    if (!open) return line;
  }
  return first;
}

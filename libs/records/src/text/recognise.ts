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

function recogniseLongRows(
  block: Block,
  quote: number,
  cache: RowCache,
  { records, spans }: Pick<Known, 'records' | 'spans'>,
): void {
  for (let line = records.indexOf(UNKNOWN); line >= 0; line = records.indexOf(UNKNOWN, line + 1)) {
    const last = guessLastLine(block, line, quote);
    const record =
      last > line ? cache.find(block.bytes.subarray(block.starts[line], block.ends[last])) : UNKNOWN;
    if (record === UNKNOWN) continue;
    records.fill(record, line, last + 1);
    spans[line] = last - line + 1;
  }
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

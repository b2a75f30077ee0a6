import type { TextFile } from '@feedwright/blobs';
import { parseRows, type Dialect } from './dialect';
import { unpackContext, type Row } from './row-context';

/** A run of whole rows of a text that has been read before. */
export interface Stretch {
  start: number;
  end: number;
  firstRow: number;
  /** The row after its last. */
  endRow: number;
}

/** Parses ascending stretches in one go, and gives the cells by row number. */
export function pickRows(file: TextFile, dialect: Dialect, stretches: readonly Stretch[]): Map<number, Row> {
  const joined: Stretch[] = [];
  for (const stretch of stretches) {
    const last = joined.at(-1);
    if (last?.end === stretch.start) Object.assign(last, { end: stretch.end, endRow: stretch.endRow });
    else if (last?.end !== stretch.end) joined.push({ ...stretch });
  }
  const runs = joined.map(({ start, end }) => file.read(start, end));
  const rows = parseRows(runs, dialect) ?? [];
  if (dialect.hasContext) rows.forEach(unpackContext);
  const picked = new Map<number, Row>();
  for (const { firstRow, endRow } of joined)
    for (let row = firstRow; row < endRow; row++) picked.set(row, rows[picked.size] ?? []);
  if (picked.size !== rows.length)
    throw new Error('A stored text no longer has the rows that were read from it.');
  return picked;
}

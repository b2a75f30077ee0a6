import {
  cellText,
  FileRefused,
  pastLimit,
  problem,
  type Cell,
  type Limits,
  type Problem,
} from '@feedwright/contracts';
import { parseRows, type Delimited, type Dialect } from './dialect';
import { badBytes, decodeLoosely, toUtf8 } from './encoding';
import { countLineBreaks, type Block } from './lines';
import type { Place } from './place';

export const placeOf = ({ row, line }: Place): Partial<Problem> => ({ row, line });

export function checkSize(cells: Cell[], source: Buffer, limits: Limits, at: Place): void {
  if (cells.length > limits.columns && cells.some((cell, column) => column >= limits.columns && cell !== ''))
    throw pastLimit('columns', limits, placeOf(at));
  if (source.length <= limits.cellCharacters) return;
  if (cells.some((cell) => cellText(cell).length > limits.cellCharacters))
    throw pastLimit('cellCharacters', limits, placeOf(at));
}

/** csv-parse ends a quote that was never closed at the next quote of a later row, and keeps both marks. */
export function checkQuotes(cells: Cell[], source: Buffer, { quote, encoding }: Delimited, at: Place): void {
  for (const cell of cells.map(cellText)) {
    if (!cell.startsWith(quote) || countLineBreaks(cell) === 0) continue;
    const properlyQuoted = quote + cell.replaceAll(quote, () => quote + quote) + quote;
    if (!decodeLoosely(source, encoding).includes(properlyQuoted)) throw unclosedQuote(at);
  }
}

export function unclosedQuote(at: Place): FileRefused {
  return new FileRefused([
    problem('file.unclosed_quote', 'A quote opens a cell in this row and is never closed.', {
      ...placeOf(at),
      hint: `Close or remove the quote, or check that the file is complete. If this supplier never quotes cells, set file.quote to "".`,
    }),
  ]);
}

export function locateBadBytes({ bytes, starts, ends }: Block, dialect: Dialect, at: Place): FileRefused {
  const encoding = dialect.kind === 'delimited' ? dialect.encoding : 'utf-8';
  const line = ends.findIndex((end, index) => !toUtf8(bytes.subarray(starts[index], end), encoding));
  const rowsBefore = parseRows(line > 0 ? [bytes.subarray(0, starts[line])] : [], dialect)?.length ?? 0;
  return badBytes(encoding, { row: at.row + rowsBefore, line: at.line + line });
}

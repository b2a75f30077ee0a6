import {
  cellText,
  FileRefused,
  pastLimit,
  problem,
  type Cell,
  type Limits,
  type Problem,
} from '@feedwright/contracts';
import type { Block } from '@feedwright/runtime';
import { parseRows, resolveEscapes, type Delimited, type Dialect } from './dialect';
import { badBytes, decodeLoosely, toUtf8 } from './encoding';
import { countLineBreaks } from './lines';
import type { Place } from './place';

export const placeOf = ({ row, line }: Place): Partial<Problem> => ({ row, line });

export function checkSize(cells: Cell[], source: Buffer, limits: Limits, at: Place): void {
  if (cells.length > limits.columns && cells.some((cell, column) => column >= limits.columns && cell !== ''))
    throw pastLimit('columns', limits, placeOf(at));
  if (source.length <= limits.cellCharacters) return;
  if (cells.some((cell) => cellText(cell).length > limits.cellCharacters))
    throw pastLimit('cellCharacters', limits, placeOf(at));
}

/** Whether these bytes may have a backslash before a quote that the feed does not expect. */
export const mayEscapeQuotes = (bytes: Buffer, dialect: Dialect): boolean =>
  dialect.kind === 'delimited' &&
  dialect.quote !== '' &&
  !dialect.escape &&
  bytes.includes(`\\${dialect.quote}`);

/**
 * Where text follows the quote that seems to close a cell, csv-parse keeps both marks. That happens when a quote
 * that was never closed meets one in a later row, and when a quote inside the cell has a backslash before it.
 */
export function checkQuotes(cells: Cell[], source: Buffer, dialect: Delimited, at: Place): void {
  const { quote, escape, encoding } = dialect;
  for (const cell of cells) {
    if (typeof cell !== 'string' || !cell.startsWith(quote)) continue;
    const isEscaped = !escape && cell.includes(`\\${quote}`);
    if (!isEscaped && countLineBreaks(cell) === 0) continue;
    const properlyQuoted = quote + cell.replaceAll(quote, () => quote + quote) + quote;
    if (resolveEscapes(decodeLoosely(source, encoding), dialect, quote + quote).includes(properlyQuoted))
      continue;
    throw isEscaped ? escapedQuote(at) : unclosedQuote(at);
  }
}

/** For a row that does not end in these bytes, which start with it. */
export function endlessRow({ bytes, ends }: Block, dialect: Dialect, at: Place): FileRefused {
  return mayEscapeQuotes(bytes.subarray(0, ends[0]), dialect) ? escapedQuote(at) : unclosedQuote(at);
}

function escapedQuote(at: Place): FileRefused {
  return new FileRefused([
    problem('file.escaped_quote', 'A quote inside a cell of this row has a backslash before it.', {
      ...placeOf(at),
      hint: "If this supplier writes quotes that way, set file.escape to '\\'.",
    }),
  ]);
}

function unclosedQuote(at: Place): FileRefused {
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

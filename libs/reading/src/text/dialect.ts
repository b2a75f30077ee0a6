import { jsonString, type Cell } from '@feedwright/contracts';
import { CR } from '@feedwright/runtime';
import { parse } from 'csv-parse/sync';
import { toUtf8 } from './encoding';
import { countLineBreaks, joinLines } from './lines';

export interface Delimited {
  kind: 'delimited';
  encoding: string;
  delimiter: string;
  /** Empty when quoting is off. */
  quote: string;
  /** Before a quote or itself, this makes it text. A doubled quote still is text too. */
  escape?: string;
}

/**
 * How a stored text spells its rows. The rows of every format but delimited text are stored as `cells`,
 * one JSON array a line, so that all formats share one path and one cache.
 */
export type Dialect = (Delimited | { kind: 'cells' }) & {
  /** Each row starts with a cell that holds its context. */
  hasContext?: true;
};

/** The usual cells are spelled by hand, in two thirds of the time, because a sheet is read on one core. */
function spellCell(cell: Cell): string {
  if (typeof cell === 'string') return jsonString(cell);
  if (typeof cell === 'boolean' || cell.type === 'error' || cell.type === 'unclear')
    return JSON.stringify(cell);
  const shown = cell.shown === undefined ? '' : `,"shown":${jsonString(cell.shown)}`;
  if (cell.type === 'date') return `{"type":"date","value":${jsonString(cell.value)}${shown}}`;
  if (cell.currency ?? cell.percent ?? cell.inexact) return JSON.stringify(cell);
  return `{"type":"number","value":"${cell.value}"${shown}}`;
}

export function spellCells(cells: readonly Cell[]): string {
  let line = '';
  for (const cell of cells) line += line ? `,${spellCell(cell)}` : spellCell(cell);
  return `[${line}]\n`;
}

/**
 * The rows in runs of whole lines, or undefined if the bytes are not valid in their encoding.
 * A last row whose quote is still open is left out.
 */
export function parseRows(runs: readonly Buffer[], dialect: Dialect): Cell[][] | undefined {
  if (runs.length === 0) return [];
  const lines = joinLines(runs);
  if (dialect.kind === 'cells') {
    const spelled = lines.toString().split('\n').slice(0, -1);
    // Written by spellCells, into a checksummed blob.
    return spelled.map((line) => (line ? (JSON.parse(line) as Cell[]) : []));
  }
  const text = toUtf8(lines, dialect.encoding);
  return text && parseDelimited(text, dialect);
}

/** Takes UTF-8 that ends in a line break. */
export function parseDelimited(text: Buffer, dialect: Delimited): string[][] {
  const { quote, escape } = dialect;
  if (!escape || !text.includes(escape)) return parseStandard(text, dialect);
  // csv-parse's own escape option would drop the backslash of C:\temp, and misread doubled quotes.
  const hidden = resolveEscapes(text.toString(), dialect, HIDDEN_QUOTE);
  return parseStandard(Buffer.from(hidden), dialect).map((cells) =>
    cells.map((cell) => cell.replaceAll(HIDDEN_QUOTE, () => quote)),
  );
}

/** Unicode keeps this character for a program's own use. */
const HIDDEN_QUOTE = '\ufdd0';

/** Puts `standIn` for each escaped quote, and one escape for two. */
export function resolveEscapes(text: string, { quote, escape }: Delimited, standIn: string): string {
  if (!escape) return text;
  return text
    .split(escape + escape)
    .map((part) => part.replaceAll(escape + quote, () => standIn))
    .join(escape);
}

function parseStandard(text: Buffer, { delimiter, quote }: Delimited): string[][] {
  // csv-parse drops all its rows if a quote is open at the end. This line closes such a quote and is
  // otherwise a row of its own, so the last row is always one to discard.
  const closing = Buffer.from(`\x01${quote}\n`);
  const options = {
    delimiter,
    quote: quote || false,
    escape: quote || false,
    record_delimiter: text.includes(CR) ? ['\r\n', '\n', '\r'] : '\n',
    // Inch marks in unquoted cells, and a space typed before an opening quote.
    relax_quotes: true,
    ltrim: true,
    relax_column_count: true,
  };
  // For each row of another length than the first, csv-parse makes an error that it does not throw.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return parse(Buffer.concat([text, closing]), options).slice(0, -1);
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** How many physical lines a parsed row took. */
export function countLines(cells: readonly Cell[], dialect: Dialect): number {
  let lines = 1;
  if (dialect.kind === 'delimited')
    for (const cell of cells) if (typeof cell === 'string') lines += countLineBreaks(cell);
  return lines;
}

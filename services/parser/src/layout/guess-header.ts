import { cellText, isBlank } from '@feedwright/contracts';
import { recordKinds } from '@feedwright/reading';
import type { SheetRow } from '../formats/sheet';
import { cellsOf } from '../opening/opened-file';
import {
  best,
  labelsOf,
  possibleHeaders,
  rowsBelow,
  tallHeader,
  type Head,
  type Header,
  type HeaderSettings,
} from './head';
import { usualWidth } from './row-shape';

/** This share of a table's width makes a row more than a title. */
const HEADER_FILL = 0.7;
/** A row is compared with this many below it. */
const COMPARED_ROWS = 50;
/** This share of a column's cells says what the column holds. */
const MOST = 0.7;
const GUESSED_HEADER_ROWS = [3, 2];
const NUMBER = /^\P{L}*\d\P{L}*$/u;
const YEAR = /^(19|20)\d\d$/;

/** A title that is merged across the table counts once. */
const filled = (texts: readonly string[]): number =>
  new Set(texts.filter(Boolean)).size === 1 ? 1 : texts.filter(Boolean).length;

/** With no column names to go by: the first row that is about as wide as the table, in the most table-like head. */
export function guessHeader<H extends Head>(heads: H[], settings: HeaderSettings): Header<H> | undefined {
  const guesses = heads.flatMap((head) => {
    // The second widest, because one row may have stray cells.
    const [widest = 0, width = widest] = head.rows.map((row) => filled(labelsOf(row))).sort((a, b) => b - a);
    const isWide = ({ headers }: Header): boolean => filled(headers) >= width * HEADER_FILL;
    const possible = possibleHeaders(head, settings);
    for (const header of possible) {
      const mayBeTall =
        settings.headerRows === undefined && header.rowNumber > 0 && filled(header.headers) > 1;
      const tall = (mayBeTall ? GUESSED_HEADER_ROWS : [])
        .map((count) => tallHeader(head, header.rowNumber, count))
        .find((candidate) => isWide(candidate) && needsAllRows(candidate));
      if (tall ?? isWide(header)) return tall ?? header;
    }
    return possible.slice(0, 1);
  });
  return best(guesses, tableLikeness);
}

/** The same for a draft, which may also find that the file has no header. */
export function guessHeaderOrNone<H extends Head>(
  heads: H[],
  settings: HeaderSettings,
): Header<H> | undefined {
  const header = guessHeader(heads, settings);
  const isGuessed = settings.headerRow === undefined && settings.headerRows === undefined;
  return header && isGuessed && isRecord(header) ? { head: header.head, rowNumber: 0, headers: [] } : header;
}

function tableLikeness(header: Header): number {
  const rows = cellsOf(rowsBelow(header));
  const width = usualWidth(rows, header.headers.length);
  if (header.head.sheet !== undefined) return rows.length * (header.headers.length || width);
  if (width < 2 && header.headers.length < 2) return 0;
  // The right delimiter gives most rows the same number of cells. The width only breaks a tie.
  const even = rows.filter(
    (cells) => cells.length === width && width > 1 && !isCutInNumbers(cells.map(cellText)),
  );
  return (even.length + 1 - 1 / Math.max(2, width)) * (isRecord(header) ? 0.9 : 1);
}

/** Decimal commas cut a row as evenly as its real delimiter, which is then still in the cells. */
const isCutInNumbers = (texts: readonly string[]): boolean =>
  texts.some((text) => /[;\t|]/.test(text)) &&
  texts.slice(1).every((text, before) => /^\d/.test(text) && /\d$/.test(texts[before] ?? ''));

/** Whether the row that was taken for the header is more likely the first record. */
function isRecord(header: Header): boolean {
  if (header.rowNumber === 0 || header.parts) return false;
  const below = rowsBelow(header);
  // Where records are of several kinds, the rows below say nothing of this one.
  if (
    header.head.sheet === undefined &&
    recordKinds([header.headers, ...cellsOf(below)]) &&
    header.headers.some((text) => NUMBER.test(text))
  )
    return true;
  const { names, resembles } = compare(header.headers, below);
  return resembles && !names;
}

/** Whether some cell is a word above numbers or codes, and whether some is a number or code like those below it. */
function compare(
  texts: readonly string[],
  below: readonly SheetRow[],
): { names: boolean; resembles: boolean } {
  const rows = below.slice(0, COMPARED_ROWS).map(labelsOf);
  const shapeOf = (text: string): string => (NUMBER.test(text) ? '0' : text.replace(/\d+/g, '0'));
  const found = { names: false, resembles: false };
  for (const [column, text] of texts.entries()) {
    const shapes = rows.flatMap((row) => shapeOf(row[column] ?? '') || []);
    const mostly = (test: (shape: string) => boolean): boolean =>
      shapes.filter(test).length > shapes.length * MOST;
    const shape = shapeOf(text);
    if (shape.includes('0') && shapes.includes(shape)) found.resembles ||= !YEAR.test(text);
    else if (text !== '')
      found.names ||= mostly((other) => other === '0' || (other.includes('0') && !shape.includes('0')));
  }
  return found;
}

/** Whether each lower row divides a heading of the row above it, and the lower rows alone would not do. */
function needsAllRows(header: Header): boolean {
  const [top = [], ...lower] = header.parts?.rows ?? [];
  const below = rowsBelow(header);
  const hasValues = (column: number): boolean => below.some(({ cells }) => !isBlank(cells[column]));
  const divides = (upper: readonly string[], row: readonly string[]): boolean =>
    row.some((text, column) => {
      const start = upper.findLastIndex(
        (above, at) => at <= column && above !== '' && above !== upper[at - 1],
      );
      const first = row[start];
      return text && first && first !== text && first !== upper[start] && hasValues(column);
    });
  const firstColumn = top.findIndex(Boolean);
  const areLabels = (row: readonly string[]): boolean => {
    const { names, resembles } = compare(row, below);
    // Sizes and quantities are headings too, where the row has no key that would make it a record.
    return (names && !resembles) || [top[firstColumn], ''].includes(row[firstColumn] ?? '');
  };
  if (!lower.every((row, level) => divides(lower[level - 1] ?? top, row) && areLabels(row))) return false;

  const rest = tallHeader(header.head, (header.parts?.firstRow ?? 0) + 1, lower.length).headers;
  const names = rest.filter(Boolean);
  const distinct = (texts: readonly string[]): number => new Set(texts.filter(Boolean)).size;
  return (
    (distinct(names) < names.length && distinct(header.headers) > distinct(names)) ||
    top.some((text, column) => text !== '' && [text, ''].includes(rest[column] ?? '') && hasValues(column))
  );
}

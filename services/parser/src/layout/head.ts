import { cellText, isBlank, type Cell } from '@feedwright/contracts';
import type { FileRow } from '@feedwright/reading';
import type { SheetRow } from '../formats/sheet';

/** The header is looked for among this many rows that hold something. */
export const HEADER_SEARCH_ROWS = 100;
/** This share of a table's width makes a row more than a title. */
const HEADER_FILL = 0.7;

/** The top of a file under one way to read it: one delimiter, or one sheet. */
export interface Head {
  /** The rows that hold something. */
  rows: SheetRow[];
  sheet?: string;
  /** XML and JSON name their columns without a header row. */
  headers?: string[];
}

export interface Header<H extends Head = Head> {
  head: H;
  /** 0 when no row is the header. */
  rowNumber: number;
  headers: string[];
}

export const rowsBelow = ({ head, rowNumber }: Header): SheetRow[] =>
  head.rows.filter((row) => row.rowNumber > rowNumber);

export const rowsBefore = (head: Head, endRow: number): FileRow[] =>
  head.rows
    .filter(({ rowNumber }) => rowNumber < endRow)
    .map(({ rowNumber, cells }) => ({ rowNumber, cells: cells.map(cellText) }));

/** Each row that the feed's setting allows to be the header. */
export function possibleHeaders<H extends Head>(head: H, headerRow: number | undefined): Header<H>[] {
  if (head.headers || headerRow === 0) return [{ head, rowNumber: 0, headers: head.headers ?? [] }];
  const rows = headerRow
    ? head.rows.filter(({ rowNumber }) => rowNumber === headerRow)
    : head.rows.slice(0, HEADER_SEARCH_ROWS);
  return rows.map(({ rowNumber, cells }) => ({
    head,
    rowNumber,
    headers: cells.map((cell) => cellText(cell).replace(/\s+/g, ' ').trim()),
  }));
}

/** The first of the items with the highest score. */
export function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

const filled = (cells: readonly Cell[]): number => cells.filter((cell) => !isBlank(cell)).length;

/** With no column names to go by: the first row that is about as wide as the table, in the most table-like head. */
export function guessHeader<H extends Head>(
  heads: H[],
  headerRow: number | undefined,
): Header<H> | undefined {
  const guesses = heads.flatMap((head) => {
    // The second widest, because one row may have stray cells.
    const [widest = 0, width = widest] = head.rows.map(({ cells }) => filled(cells)).sort((a, b) => b - a);
    const possible = possibleHeaders(head, headerRow);
    return possible.find(({ headers }) => filled(headers) >= width * HEADER_FILL) ?? possible.slice(0, 1);
  });
  return best(guesses, tableLikeness);
}

function tableLikeness(header: Header): number {
  const rows = rowsBelow(header);
  const width = header.headers.length || (rows[0]?.cells.length ?? 0);
  if (header.head.sheet !== undefined) return rows.length * width;
  // The right delimiter gives most rows the same number of cells. The width only breaks a tie.
  return width < 2 ? 0 : rows.filter(({ cells }) => cells.length === width).length + 1 - 1 / width;
}

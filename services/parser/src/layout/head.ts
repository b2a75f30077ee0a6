import { cellText, type FileSettings } from '@feedwright/contracts';
import type { FileRow, NestedList } from '@feedwright/reading';
import { spreadMerges } from '../formats/merges';
import type { SheetRow } from '../formats/sheet';

/** The header is looked for among this many rows that hold something. */
export const HEADER_SEARCH_ROWS = 100;

/** The top of a file under one way to read it: one delimiter, or one sheet. */
export interface Head {
  /** The rows that hold something. */
  rows: SheetRow[];
  sheet?: string;
  /** XML and JSON name their columns without a header row. */
  headers?: string[];
  lists?: NestedList[];
}

export interface Header<H extends Head = Head> {
  head: H;
  /** The header's last row that holds something, or 0 when no row is the header. */
  rowNumber: number;
  headers: string[];
  /** Set when the header takes several rows. */
  parts?: { firstRow: number; rows: string[][] };
}

export const rowsBelow = ({ head, rowNumber }: Header): SheetRow[] =>
  head.rows.filter((row) => row.rowNumber > rowNumber);

export const rowsBefore = (head: Head, endRow: number): FileRow[] =>
  head.rows
    .filter(({ rowNumber }) => rowNumber < endRow)
    .map(({ rowNumber, cells }) => ({ rowNumber, cells: cells.map(cellText) }));

export type HeaderSettings = Pick<FileSettings, 'headerRow' | 'headerRows'>;

/** Each header that the feed's settings allow. */
export function possibleHeaders<H extends Head>(
  head: H,
  { headerRow, headerRows = 1 }: HeaderSettings,
): Header<H>[] {
  if (head.headers || headerRow === 0) return [{ head, rowNumber: 0, headers: head.headers ?? [] }];
  const rows = headerRow
    ? head.rows.filter(({ rowNumber }) => rowNumber === headerRow)
    : head.rows.slice(0, HEADER_SEARCH_ROWS);
  return rows.map((row) =>
    headerRows === 1
      ? { head, rowNumber: row.rowNumber, headers: labelsOf(row) }
      : tallHeader(head, row.rowNumber, headerRows),
  );
}

export const labelsOf = ({ cells }: SheetRow): string[] =>
  cells.map((cell) => cellText(cell).replace(/\s+/g, ' ').trim());

export function tallHeader<H extends Head>(head: H, firstRow: number, count: number): Header<H> {
  const found = head.rows.filter(({ rowNumber }) => rowNumber >= firstRow && rowNumber < firstRow + count);
  const rows = Array.from({ length: count }, (): string[] => []);
  for (const row of found) rows[row.rowNumber - firstRow] = labelsOf(row);
  const spread = found.map((row) => labelsOf({ ...row, cells: spreadMerges(row) }));
  const rowNumber = found.at(-1)?.rowNumber ?? firstRow;
  return { head, rowNumber, headers: joinParts(spread), parts: { firstRow, rows } };
}

/**
 * A heading that spans rows or columns may be in each of their cells, and counts once. In a row that does not repeat
 * its headings so, one reaches to the right for as long as the cells beside it are empty and have something below them.
 */
function joinParts(rows: readonly string[][]): string[] {
  const width = Math.max(...rows.map(({ length }) => length));
  const isSpread = rows.map((row) => row.some((part, column) => part !== '' && part === row[column + 1]));
  let left: string[] = [];
  return Array.from({ length: width }, (_, column) => {
    const own = rows.map((row) => row[column] ?? '');
    const firstOwn = own.findIndex(Boolean);
    const spans = (level: number): boolean =>
      level < firstOwn &&
      !isSpread[level] &&
      left.slice(level + 1).some((part) => part !== '' && part !== left[level]);
    left = own.map((part, level) => (spans(level) ? (left[level] ?? '') : part));
    return [...new Set(left.filter(Boolean))].join(' / ');
  });
}

/** The first of the items with the highest score. */
export function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

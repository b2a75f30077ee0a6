import { columnLetter, type Cell, type SheetSpan } from '@feedwright/contracts';
import type { Dialect } from '../text/dialect';
import type { Row } from '../text/row-context';

/** How many cells a row of delimited text may have. */
export interface RowShape {
  /** Up to the last column that has a name or is read. */
  least: number;
  /** A row of at most this many cells may have text in the unnamed columns. */
  unnamed: number;
  /** With empty cells at its end. Null for any number. */
  most: number | null;
}

/** A column whose empty cells take the value above, for as long as the column `within` stays the same. */
export interface Fill {
  column: number;
  within?: number;
}

/** Where one catalog's columns are. */
export interface PartLayout {
  /** Key fields first, and the feed's inputs last. */
  fields: string[];
  /** The column of each field, or SHEET or HEADING, or CONSTANT for one that reads no cell. */
  columns: number[];
  /** The columns that `each` takes apart. */
  each?: number[];
  /** The file lacks them, and the feed allows that. */
  absent?: true;
}

/** Where a feed's columns are in one file. Columns count from 0. */
export interface Layout extends PartLayout {
  dialect: Dialect;
  /** Empty when the file has no header. */
  headers: string[];
  /** The rows of a header that takes several. */
  headerParts?: string[][];
  /** One for each of the spec's parts. */
  parts?: PartLayout[];
  /** Only in delimited text can a cell slip into another column. */
  shape?: RowShape;
  ignoreEmpty: number[];
  ignoreMatching: [column: number, pattern: string][];
  fills?: Fill[];
  /** Set for a feed that reads many sheets, whose columns are here as those of one table. */
  sheets?: SheetSpan[];
}

export const CONSTANT = -1;

/** The columns that any part reads, SHEET and HEADING among them. */
export const columnsRead = (layout: PartLayout & Pick<Layout, 'parts'>): number[] =>
  [layout, ...(layout.parts ?? [])]
    .flatMap(({ columns, each = [] }) => [...columns, ...each])
    .filter((column) => column !== CONSTANT);
export const SHEET = -2;
export const HEADING = -3;

/** Undefined where the row is too short. */
export function cellAt(cells: Row, column: number): Cell | undefined {
  if (column >= 0) return cells[column];
  return (column === SHEET ? cells.context?.sheet : column === HEADING ? cells.context?.heading : '') ?? '';
}

/** A column's header, or its letters if it has none. */
export const columnName = (headers: readonly string[], column: number): string =>
  column === SHEET ? '$sheet' : column === HEADING ? '$heading' : headers[column] || columnLetter(column);

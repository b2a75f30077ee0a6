import { columnLetter } from '@feedwright/contracts';
import type { Dialect } from '../text/dialect';

/** How many cells a row of delimited text may have. */
export interface RowShape {
  /** Up to the last column that has a name or is read. */
  least: number;
  /** A row of at most this many cells may have text in the unnamed columns. */
  unnamed: number;
  /** With empty cells at its end. Null for any number. */
  most: number | null;
}

/** Where a feed's columns are in one file. Columns count from 0. */
export interface Layout {
  dialect: Dialect;
  /** Empty when the file has no header. */
  headers: string[];
  /** The rows of a header that takes several. */
  headerParts?: string[][];
  /** Key fields first, and the feed's inputs last. */
  fields: string[];
  /** The column of each field, or CONSTANT for one that reads no cell. */
  columns: number[];
  /** Only in delimited text can a cell slip into another column. */
  shape?: RowShape;
  ignoreEmpty: number[];
  ignoreMatching: [column: number, pattern: string][];
}

export const CONSTANT = -1;

/** A column's header, or its letters if it has none. */
export const columnName = (headers: readonly string[], column: number): string =>
  headers[column] || columnLetter(column);

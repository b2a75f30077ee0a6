import type { Cell, Reading } from '@feedwright/contracts';
import type { RowContext } from './text/row-context';

export type Description = Omit<
  Reading,
  'columns' | 'places' | 'ignoredColumns' | 'absentColumns' | 'notes' | 'sheets'
>;

export interface FileRow {
  rowNumber: number;
  cells: string[];
  context?: RowContext;
}

/** An XML element that repeats inside the records, or a JSON array there, as a table of its own. */
export interface NestedList {
  /** The steps that lead to it from the record. */
  names: string[];
  /** The paths inside its members. */
  headers: string[];
  records: Cell[][];
  /** For each member, the index of the record that holds it. */
  parents: number[];
  /** Some record has no member. */
  isSparse: boolean;
  /** Those inside its members. */
  lists: NestedList[];
}

/** How a file would be read if no feed said otherwise. */
export interface FileSample extends Description {
  sheets: string[];
  /** The rows above the header that hold something. */
  above: FileRow[];
  /** Without the rows that repeat the header. */
  records: Cell[][];
  /** The records of each other sheet that has the same columns, in this sheet's order. */
  alike?: Cell[][][];
  /** The other sheets that have only some of the columns. */
  partlyAlike?: string[];
  /** Only for XML and JSON. */
  lists?: NestedList[];
  /** The file has no other records. */
  whole: boolean;
}

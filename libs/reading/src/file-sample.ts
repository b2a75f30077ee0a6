import type { Cell, Reading } from '@feedwright/contracts';

export type Description = Omit<Reading, 'columns' | 'places' | 'ignoredColumns' | 'absentColumns' | 'notes' | 'sheets'>;

export interface FileRow {
  rowNumber: number;
  cells: string[];
}

/** How a file would be read if no feed said otherwise. */
export interface FileSample extends Description {
  sheets: string[];
  /** The rows above the header that hold something. */
  above: FileRow[];
  /** Without the rows that repeat the header. */
  records: Cell[][];
  /** The file has no other records. */
  whole: boolean;
}

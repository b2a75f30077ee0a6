import type { Cell, FileSettings, Limits } from '@feedwright/contracts';
import type { NestedList } from '@feedwright/reading';

export type Format =
  'csv' | 'xlsx' | 'xls' | 'xlsb' | 'ods' | 'excel-xml' | 'html' | 'xml' | 'json' | 'jsonl';

export interface OpenOptions {
  settings: FileSettings;
  limits: Limits;
  /** An empty folder that the caller removes. */
  scratchFolder: string;
  /**
   * XML and JSON: the paths that the feed reads. They also settle which list holds the records.
   * Without them, every path that the records have is a column.
   */
  wantedHeaders?: readonly string[];
  /** Those of them that fill a list, folded. `alsoSingle` if another field takes one value from there. */
  lists?: ReadonlyMap<string, { split: string | undefined; alsoSingle: boolean }>;
  /** XML and JSON, for a draft: in how many records to look for nested lists. */
  nestedIn?: number;
}

/** A file with its packing taken off. */
export interface Unpacked {
  path: string;
  format: Format;
  packing?: 'gz' | 'zip';
  /** It holds the pages of an API, each a document in that format. */
  isPaged?: boolean;
}

export interface SheetRow {
  /** Counted from 1. In XML and JSON, the number of the record. */
  rowNumber: number;
  /** No holes; a gap is `''`. Cells past the end are empty. */
  cells: Cell[];
  /** The first and last column of each cell that is merged across several. Only the first holds it. */
  spans?: [first: number, last: number][];
  /** The row is hidden, collapsed or filtered out. */
  hidden?: true;
}

export interface Sheet {
  /** In XML and JSON, the record path. */
  name: string;
  hidden: boolean;
  /**
   * Set for XML and JSON, which have no header row: the paths found in the records, in cell order.
   * `rows` then yields only records.
   */
  headers?: string[];
  /** XML and JSON: the lists inside the first `nestedIn` records. */
  nestedLists?(): NestedList[];
  /** Batches of rows that hold something, in order. May be called again, and left early at little cost. */
  rows(): AsyncIterable<SheetRow[]>;
}

/** Any format but delimited text. */
export interface Workbook {
  sheets: Sheet[];
  close(): Promise<void>;
}

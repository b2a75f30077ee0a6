import type { Cell, Problem, Value } from '@feedwright/contracts';

export type DateOrder = 'dmy' | 'mdy' | 'ymd';

export interface ColumnReading {
  decimal?: '.' | ',';
  dateOrder?: DateOrder;
  currency?: string;
}

/** What a whole file's cells proved about the columns that have two readings. Plain JSON. */
export type Interpretation = Record<string, ColumnReading>;

export interface RowResult {
  /** Canonical, one per stored field; null for an empty or a bad cell. */
  values: Value[];
  /** The feed's `where` leaves the row out. Only what that needs has been read. */
  filtered?: true;
  /** With `field` set; the caller adds row, line and column. Empty for a good row. */
  problems: readonly Problem[];
  /** The key fields were read, so the row's item is known even if the row is bad. */
  keyReadable: boolean;
  /** The places whose value has a problem, or is computed from one that has. */
  unknown?: readonly number[];
  /**
   * What this row proves or leaves open about its columns. It depends on the cells alone, never on the
   * interpretation, and most files have few distinct ones, so a cache can keep it for a row that it skips.
   */
  evidence: string;
}

/** Takes one cell for each of the names that it was made for. That of a constant or a computed value is ignored. */
export type RowReader = (cells: readonly Cell[]) => RowResult;

export interface EvidenceCount {
  evidence: string;
  rows: number;
  firstRow: number;
}

export interface Verdict {
  interpretation: Interpretation;
  /** A column contradicts itself or the feed's setting: the file is refused. */
  problems: Problem[];
  /** For the preview: "price: decimal comma, as row 2 shows". */
  notes: string[];
}

import type { FileSettings } from '@feedwright/contracts';

/** Where a feed that is to read the file looks for its rows. */
export type SheetSettings = Pick<FileSettings, 'delimiter' | 'escape' | 'headerRow' | 'headerRows' | 'sheet'>;

/** The records start below this row. A header that takes several rows is written joined, in the first. */
export const lastHeaderRow = ({ headerRow = 1, headerRows = 1 }: SheetSettings): number =>
  headerRow + headerRows - 1;

export type Row = readonly (string | null)[];
export type RowBatches = AsyncIterable<readonly Row[]>;

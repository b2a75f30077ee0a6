import type { FileSettings } from '@feedwright/contracts';

/** Where a feed that is to read the file looks for its rows. */
export type SheetSettings = Pick<FileSettings, 'delimiter' | 'headerRow' | 'sheet'>;

export type Row = readonly (string | null)[];
export type RowBatches = AsyncIterable<readonly Row[]>;

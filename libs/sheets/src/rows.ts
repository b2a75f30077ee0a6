export type Row = readonly (string | null)[];
export type RowBatches = AsyncIterable<readonly Row[]>;

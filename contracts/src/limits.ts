/** What one file may be. Each is checked while reading, so a refusal comes as soon as it is passed. */
export interface Limits {
  fileBytes: number;
  unpackedBytes: number;
  rows: number;
  columns: number;
  cellCharacters: number;
  sheets: number;
  /** XML and JSON. */
  nestingDepth: number;
  /** For each of parsing and validating. */
  readSeconds: number;
  readerMemoryMb: number;
  /** All problems are counted; this many are kept with their rows. */
  retainedProblems: number;
}

export const DEFAULT_LIMITS: Limits = {
  fileBytes: 5 * 2 ** 30,
  unpackedBytes: 20 * 2 ** 30,
  rows: 20_000_000,
  columns: 2_000,
  cellCharacters: 1_000_000,
  sheets: 256,
  nestingDepth: 64,
  readSeconds: 3_600,
  readerMemoryMb: 2_048,
  retainedProblems: 1_000_000,
};

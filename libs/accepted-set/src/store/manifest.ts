import type { Chain } from '@feedwright/blobs';
import type { BlobRef, Reading, RecordCounts } from '@feedwright/contracts';
import type { FileRow, Rules } from '@feedwright/reading';
import type { EvidenceCount, Interpretation } from '@feedwright/values';

export const CHECKPOINT_ROWS = 128;
export const UNREADABLE_ROWS_LISTED = 10;
export const FILTERED_REASON = 'left out by where';

/** A run of whole rows that one worker read. Rows and lines in it and in its blobs count from its start. */
export interface SegmentContent extends PartContent {
  start: number;
  end: number;
  rows: number;
  lines: number;
  /** The offset from `start` of every CHECKPOINT_ROWS-th row. */
  checkpoints: number[];
  /** What it gives the catalogs under `also`. */
  parts?: PartContent[];
}

/** What a segment gives one catalog. */
export interface PartContent {
  /** The records that were parsed: see record-table.ts. */
  table: BlobRef;
  tableRecords: number;
  keyBytes: number;
  /** Set if an earlier file had some of its records. See record-runs.ts. */
  known?: { records: number; runs: BlobRef };
  /** The lines of the records that were parsed. The cache knew the others, and they are parsed on demand. */
  values?: BlobRef;
  problems?: BlobRef;
  good: number;
  rejected: number;
  ignored: [reason: string, rows: number][];
  unreadableKeys: { count: number; firstRows: number[] };
  /** A record's tag points into this list. */
  evidence: EvidenceCount[];
}

export interface Segment extends SegmentContent {
  firstRow: number;
  /** Null where the file has no lines. */
  firstLine: number | null;
}

/** A blob of parsed records. Its rows are below `rows`, and its tags point into `evidence`. */
export interface Pack extends Pick<PartContent, 'table' | 'tableRecords' | 'keyBytes'> {
  rows: number;
  evidence: string[];
}

/** All records that the files of a chain have parsed. A record's place among them is its number, and never changes. */
export interface Heritage {
  chain: Chain;
  /** For each part. The packs at one place have the same rows. */
  packs: Pack[][];
  /** The `numbering` of each of those files. */
  numberings: string[];
  /** The records were read under this. */
  interpretation: Interpretation;
}

/** What the parser hands to the validator: every row read on its own. */
export interface ParsedFile extends Rules {
  /** A hash of the build, the basis and the limits. Nothing is reused across two editions. */
  edition: string;
  sha256?: string;
  reading: Reading;
  /** The rows down to the header. */
  top: FileRow[];
  /** The upload itself if that is delimited text, else the text made from it. */
  text: BlobRef;
  segments: Segment[];
  /** Set if some records were known, and are stored with earlier files. */
  inherited?: Heritage;
  /** The feed's last accepted set, if it is of this edition. It changes only how long validating takes. */
  previous?: BlobRef;
  /** The same bytes passed validation before, with no record dropped. */
  passed?: Pick<FrozenSet, 'counts' | 'contentHash' | 'ignored' | 'numbering'>;
}

/** What the validator decided about one catalog's records. */
export interface PartVerdict {
  counts: RecordCounts;
  contentHash: string;
  /**
   * The ascending indexes of the table's records that were not accepted, and then a byte for each, which is 1 if
   * it does not keep its item from going missing. Release 0.1.0 wrote no such bytes.
   */
  dropped?: BlobRef;
  /** See merges.ts. */
  merges?: BlobRef;
  /** Items that have no record, but a child that was dropped. */
  withheld?: string[];
}

/** The blob behind an accepted set. */
export interface FrozenSet extends ParsedFile, PartVerdict {
  ignored: Record<string, number>;
  /** For the catalogs under `also`. */
  verdicts?: PartVerdict[];
  /** Names the numbers of its records. Release 0.1.0 wrote none. */
  numbering?: string;
  /** For each part, the segments' packs as one, so that later files have few blobs to read. */
  joined?: Pack[];
}

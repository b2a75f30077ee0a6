import type { BlobRef, Reading, RecordCounts } from '@feedwright/contracts';
import type { FileRow, Rules } from '@feedwright/reading';
import type { EvidenceCount } from '@feedwright/values';

export const CHECKPOINT_ROWS = 128;
export const UNREADABLE_ROWS_LISTED = 10;

/** A run of whole rows that one worker read. Rows and lines in it and in its blobs count from its start. */
export interface SegmentContent {
  start: number;
  end: number;
  rows: number;
  lines: number;
  /** The offset from `start` of every CHECKPOINT_ROWS-th row. */
  checkpoints: number[];
  /** The records with a key: see record-table.ts. */
  table: BlobRef;
  tableRecords: number;
  keyBytes: number;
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
  /** The same bytes passed validation before, with no record dropped. */
  passed?: Pick<FrozenSet, 'counts' | 'contentHash' | 'ignored'>;
}

/** The blob behind an accepted set. */
export interface FrozenSet extends ParsedFile {
  counts: RecordCounts;
  contentHash: string;
  ignored: Record<string, number>;
  /** The ascending indexes of the table's records that were not accepted. */
  dropped?: BlobRef;
}

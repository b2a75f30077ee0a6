import type { BlobStore } from '@feedwright/blobs';
import type { Stretch } from '@feedwright/reading';
import type { LineBatch } from '../accepted-set';
import type { FrozenSet, Segment } from '../store/manifest';
import { OFFSET, ROW, type RecordTable } from '../store/record-table';
import { loadStoredLines, type StoredLines } from '../store/stored-lines';
import type { Recovery } from './recovery';

const BATCH_RECORDS = 8_192;
const BATCH_BYTES = 2 ** 20;

/** A run of stored lines, or a record that has to be read from the file. */
type Piece = { from: number; to: number } | Stretch;

/** The lines of the given records: as the parser stored them, or else read from the file again. */
export async function* readLines(
  blobs: BlobStore,
  frozen: FrozenSet,
  table: RecordTable,
  indexes: Uint32Array,
): AsyncIterable<LineBatch> {
  let recovery: Recovery | undefined;
  let done = 0;
  try {
    for (const segment of frozen.segments) {
      const inSegment = (at: number): boolean =>
        at < indexes.length && table.word(indexes[at] ?? 0, ROW) < segment.firstRow + segment.rows;
      if (!inSegment(done)) continue;
      const stored = await loadStoredLines(blobs, segment.values);
      const pieces = new PieceFinder(table, segment, stored);
      while (inSegment(done)) {
        const first = done;
        do pieces.add(indexes[done++] ?? 0);
        while (inSegment(done) && done - first < BATCH_RECORDS && pieces.bytes < BATCH_BYTES);

        const batch = pieces.take();
        const unstored = batch.filter((piece) => 'firstRow' in piece);
        if (unstored.length > 0) recovery ??= await (await import('./recovery')).openRecovery(blobs, frozen);
        const recovered = recovery?.lines(unstored);
        const lines = batch.map((piece) =>
          'from' in piece
            ? stored.bytes.subarray(piece.from, piece.to)
            : Buffer.from(recovered?.get(piece) ?? ''),
        );
        yield {
          indexes: indexes.subarray(first, done),
          lines: (lines.length === 1 && lines[0]) || Buffer.concat(lines),
        };
      }
    }
  } finally {
    recovery?.close();
  }
}

/** Takes one segment's records in ascending order, and says where their lines are. */
class PieceFinder {
  bytes = 0;
  private pieces: Piece[] = [];
  private line = 0;

  constructor(
    private readonly table: RecordTable,
    private readonly segment: Segment,
    private readonly stored: StoredLines,
  ) {}

  add(record: number): void {
    const { rows, ends } = this.stored;
    const row = this.table.word(record, ROW) - this.segment.firstRow;
    while ((rows[this.line] ?? Infinity) < row) this.line++;
    if (rows[this.line] !== row) return this.addStretch(record);

    const [from, to] = [ends[this.line - 1] ?? 0, ends[this.line] ?? 0];
    const last = this.pieces.at(-1);
    if (last && 'to' in last && last.to === from) last.to = to;
    else this.pieces.push({ from, to });
    this.bytes += to - from;
  }

  take(): Piece[] {
    this.bytes = 0;
    return this.pieces.splice(0);
  }

  private addStretch(record: number): void {
    const stretch = stretchOf(this.table, this.segment, record);
    this.pieces.push(stretch);
    this.bytes += stretch.end - stretch.start;
  }
}

/** The record and whatever rows lie between it and the next. */
export function stretchOf(table: RecordTable, segment: Segment, record: number): Stretch {
  const segmentEndRow = segment.firstRow + segment.rows;
  const nextRow = record + 1 < table.count ? table.word(record + 1, ROW) : Infinity;
  return {
    start: segment.start + table.word(record, OFFSET),
    end: nextRow < segmentEndRow ? segment.start + table.word(record + 1, OFFSET) : segment.end,
    firstRow: table.word(record, ROW),
    endRow: Math.min(nextRow, segmentEndRow),
  };
}

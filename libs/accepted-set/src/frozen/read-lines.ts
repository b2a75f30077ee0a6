import type { BlobStore } from '@feedwright/blobs';
import type { Stretch } from '@feedwright/reading';
import type { LineBatch } from '../accepted-set';
import type { FilePart } from '../store/file-parts';
import { CHECKPOINT_ROWS, type Segment } from '../store/manifest';
import { OFFSET, ROW, type RecordTable } from '../store/record-table';
import { loadStoredLines, type StoredLines } from '../store/stored-lines';
import type { RecordInFile, Recovery } from './recovery';

const BATCH_RECORDS = 8_192;
const BATCH_BYTES = 2 ** 20;

/** A run of stored lines, or a record that has to be read from the file. */
type Piece = { from: number; to: number } | RecordInFile;

/** The lines of the given records: as the parser stored them, or else read from the file again. */
export async function* readLines(
  blobs: BlobStore,
  part: FilePart,
  table: RecordTable,
  indexes: Uint32Array,
): AsyncIterable<LineBatch> {
  let recovery: Recovery | undefined;
  let done = 0;
  try {
    for (const segment of part.segments) {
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
        const unstored = batch.filter((piece) => 'stretch' in piece);
        if (unstored.length > 0) recovery ??= await (await import('./recovery')).openRecovery(blobs, part);
        const recovered = recovery?.lines(unstored);
        const lines = batch.map((piece) =>
          'from' in piece
            ? stored.bytes.subarray(piece.from, piece.to)
            : Buffer.from(recovered?.get(piece) ?? ''),
        );
        yield {
          indexes: indexes.subarray(first, done),
          lines: (lines.length === 1 && lines[0]) || Buffer.concat(lines),
          asStored: unstored.length === 0,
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
  /** The first stored line of the present row. */
  private line = 0;
  private stretch: Stretch | undefined;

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

    const line = this.line + this.table.placeInRow(record);
    const [from, to] = [ends[line - 1] ?? 0, ends[line] ?? 0];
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
    const { table } = this;
    if (this.stretch?.firstRow !== table.word(record, ROW)) {
      this.stretch = stretchOf(table, this.segment, record);
      this.bytes += this.stretch.end - this.stretch.start;
    }
    this.pieces.push({ stretch: this.stretch, placeInRow: table.placeInRow(record) });
  }
}

/** The record's row, and whatever rows lie between it and the next place that is known: a record or a checkpoint. */
export function stretchOf(table: RecordTable, segment: Segment, record: number): Stretch {
  const firstRow = table.word(record, ROW);
  const start = segment.start + table.word(record, OFFSET);
  let next = record + 1;
  while (next < table.count && table.word(next, ROW) === firstRow) next++;
  const checkpoint = Math.floor((firstRow - segment.firstRow) / CHECKPOINT_ROWS) + 1;
  const endRow = segment.firstRow + Math.min(segment.rows, checkpoint * CHECKPOINT_ROWS);
  if (next < table.count && table.word(next, ROW) < endRow)
    return { start, end: segment.start + table.word(next, OFFSET), firstRow, endRow: table.word(next, ROW) };
  const end = segment.start + (segment.checkpoints[checkpoint] ?? segment.end - segment.start);
  return { start, end, firstRow, endRow };
}

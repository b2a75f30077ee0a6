import { CHECKPOINT_ROWS, type ParsedFile, type Segment } from '@feedwright/accepted-set';
import { openText, readJson, type BlobStore } from '@feedwright/blobs';
import { fieldOfColumn, type BlobRef, type Cell } from '@feedwright/contracts';
import { pickRows, rulesByPart, type FileRow, type StoredReport, type Stretch } from '@feedwright/reading';
import { reportText } from '@feedwright/values';

const BATCH_BYTES = 2 ** 19;

/**
 * The file's own cells for these ascending row numbers, filled down but not corrected, as text that reads the same
 * when it is imported. A row past the end is left out, as is every row of a file that was not read to its end.
 */
export async function* readFileRows(
  blobs: BlobStore,
  report: BlobRef,
  rowNumbers: Iterable<number>,
): AsyncIterable<FileRow[]> {
  const { parsed, interpretation } = await readJson<StoredReport>(blobs, report);
  if (!parsed) return;
  const { spec, top, text, layout, segments } = await readJson<ParsedFile>(blobs, parsed);
  const wanted = new Set(rowNumbers);
  const above = top.filter(({ rowNumber }) => wanted.has(rowNumber));
  if (above.length > 0) yield above;

  const parts = rulesByPart({ spec, layout, interpretation });
  const spell = (cell: Cell, column: number): string => {
    const part = parts.find(({ layout }) => layout.columns.includes(column));
    const field = part?.layout.fields[part.layout.columns.indexOf(column)] ?? '';
    return reportText(
      cell,
      part && fieldOfColumn(part.spec, field),
      spec.feed.file.decimal ?? part?.interpretation[field]?.decimal,
    );
  };

  using file = await openText(blobs, text);
  for (const batch of batchesOf(wanted, segments)) {
    const rows = pickRows(file, layout.dialect, batch.stretches);
    yield batch.rowNumbers.map((rowNumber) => ({
      rowNumber,
      cells: rows.get(rowNumber)?.map(spell) ?? [],
      context: rows.get(rowNumber)?.context,
    }));
  }
}

interface Batch {
  rowNumbers: number[];
  stretches: Stretch[];
}

function* batchesOf(rowNumbers: Iterable<number>, segments: readonly Segment[]): Iterable<Batch> {
  let batch: Batch = { rowNumbers: [], stretches: [] };
  let bytes = 0;
  for (const row of rowNumbers) {
    const last = batch.stretches.at(-1);
    if (!last || row < last.firstRow || row >= last.endRow) {
      const stretch = stretchAround(row, segments);
      if (!stretch) continue;
      if (bytes > BATCH_BYTES) {
        yield batch;
        [batch, bytes] = [{ rowNumbers: [], stretches: [] }, 0];
      }
      batch.stretches.push(stretch);
      bytes += stretch.end - stretch.start;
    }
    batch.rowNumbers.push(row);
  }
  if (batch.rowNumbers.length > 0) yield batch;
}

function stretchAround(row: number, segments: readonly Segment[]): Stretch | undefined {
  const segment = segments.find(({ firstRow, rows }) => row >= firstRow && row < firstRow + rows);
  if (!segment) return undefined;
  const { start, end, firstRow, rows, checkpoints } = segment;
  const checkpoint = Math.floor((row - firstRow) / CHECKPOINT_ROWS);
  return {
    start: start + (checkpoints[checkpoint] ?? 0),
    end: start + (checkpoints[checkpoint + 1] ?? end - start),
    firstRow: firstRow + checkpoint * CHECKPOINT_ROWS,
    endRow: firstRow + Math.min(rows, (checkpoint + 1) * CHECKPOINT_ROWS),
  };
}

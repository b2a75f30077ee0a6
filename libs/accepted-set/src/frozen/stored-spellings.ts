import { openText, type BlobStore } from '@feedwright/blobs';
import type { Value } from '@feedwright/contracts';
import { cellAt, pickRows } from '@feedwright/reading';
import { showsRespelledKey, storedKeyReader } from '@feedwright/values';
import type { FilePart } from '../store/file-parts';
import type { Segment } from '../store/manifest';
import { ROW, type RecordTable } from '../store/record-table';
import { stretchOf } from './read-lines';

const BATCH_RECORDS = 4_096;

export const hasRespelledKeys = ({ evidence }: Segment): boolean =>
  evidence.some((seen) => showsRespelledKey(seen.evidence));

/** Reads the given records' keys again, as the file stores them. Segments in which no key differs are passed over. */
export async function* storedSpellings(
  blobs: BlobStore,
  part: FilePart,
  table: RecordTable,
  indexes: readonly number[],
): AsyncIterable<{ index: number; key: Value[] }[]> {
  const { spec, layout, interpretation } = part;
  const readKey = storedKeyReader(spec, interpretation);
  const keyColumns = layout.columns.slice(0, spec.catalog.key.length);
  using file = await openText(blobs, part.text);
  for (const segment of part.segments.filter(hasRespelledKeys)) {
    const own = indexes.filter((index) => {
      const row = table.word(index, ROW) - segment.firstRow;
      return row >= 0 && row < segment.rows;
    });
    for (let first = 0; first < own.length; first += BATCH_RECORDS) {
      const batch = own.slice(first, first + BATCH_RECORDS);
      const rows = pickRows(
        file,
        layout.dialect,
        batch.map((index) => stretchOf(table, segment, index)),
      );
      yield batch.map((index) => {
        const cells = rows.get(table.word(index, ROW)) ?? [];
        return { index, key: readKey(keyColumns.map((column) => cellAt(cells, column) ?? '')) };
      });
    }
  }
}

import { openText, type BlobStore } from '@feedwright/blobs';
import { createPartReader, loadCorrections, pickRows, rulesByPart, type Stretch } from '@feedwright/reading';
import type { WithheldRecord } from '../accepted-set';
import type { FilePart } from '../store/file-parts';
import { ROW, type RecordTable } from '../store/record-table';
import { stretchOf } from './read-lines';

/** A stretch can reach from its row to the next checkpoint, so a batch parses many more rows than this. */
const BATCH_ROWS = 256;

/** Reads the dropped records of these items from the file again, since the parser stores no values of a bad one. */
export async function* withheldRecords(
  blobs: BlobStore,
  { whole, place, text, segments }: FilePart,
  dropped: RecordTable,
  identities: ReadonlySet<string>,
): AsyncIterable<WithheldRecord[]> {
  const stretches: Stretch[] = [];
  let record = 0;
  for (const segment of segments) {
    for (; record < dropped.count && dropped.word(record, ROW) < segment.firstRow + segment.rows; record++) {
      const isNewRow = stretches.at(-1)?.firstRow !== dropped.word(record, ROW);
      if (isNewRow && identities.has(dropped.identity(record)))
        stretches.push(stretchOf(dropped, segment, record));
    }
  }
  const readRecords = createPartReader(rulesByPart(whole), place, await loadCorrections(blobs, whole));
  using file = await openText(blobs, text);
  for (let first = 0; first < stretches.length; first += BATCH_ROWS) {
    const batch = stretches.slice(first, first + BATCH_ROWS);
    const rows = pickRows(file, whole.layout.dialect, batch);
    yield batch.flatMap(({ firstRow: row }) =>
      readRecords(rows.get(row) ?? [], row).flatMap((read) =>
        read.kind !== 'filtered' && identities.has(read.identity)
          ? { identity: read.identity, row, values: read.values }
          : [],
      ),
    );
  }
}

import { textArray, type Session } from '@feedwright/database';
import type { Scope } from '../items/scopes';
import { decodeChange, isPublished } from './change';
import { ChangesetWriter } from './changeset-writer';
import { deleteChangesets, type PlannedBatch } from './changesets';

const LINES_AT_ONCE = 2_000;

const SIZES = `
  SELECT family, count(*)::integer FROM feedwright.change_chunks, unnest(families, row_numbers) AS line (family, file_row)
  WHERE changeset_id = ANY ($1) GROUP BY family ORDER BY min(nullif(file_row, 0)), family COLLATE "C"`;

/** How many lines each family has in these changesets. They come in the file's order, and then those that it lacks. */
export const familySizes = (tx: Session, ids: string[]): Promise<[family: string, lines: number][]> =>
  tx.tuples(SIZES, [ids]);

const BY_BATCH = `
  SELECT batch, family, file_row, text
  FROM feedwright.change_chunks,
    unnest(families, row_numbers, string_to_array(body, E'\\n')) WITH ORDINALITY AS line (family, file_row, text, place)
  JOIN unnest($2::text[], $3::integer[]) AS batches (family, batch) USING (family)
  WHERE changeset_id = $1 ORDER BY batch, first_seq, place`;

/**
 * Replaces a finished draft with a changeset that has the same lines, batch by batch. A batch is a range of lines,
 * and a family's lines may lie anywhere in the draft.
 */
export async function sortIntoBatches(
  tx: Session,
  { scope, importId, draft }: { scope: Scope; importId: string; draft: ChangesetWriter },
  batchOf: ReadonlyMap<string, number>,
  batchCount: number,
): Promise<{ writer: ChangesetWriter; batches: PlannedBatch[] }> {
  const writer = await ChangesetWriter.begin(tx, scope, importId, draft.layout);
  const batches: PlannedBatch[] = [];
  let size = 0;
  function reach(index: number): PlannedBatch {
    for (;;) {
      const batch = batches[index];
      if (batch) return batch;
      batches.push({ firstSeq: size, endSeq: size, firstRow: null, lastRow: null, events: 0 });
    }
  }

  const values = [draft.id, textArray([...batchOf.keys()]), [...batchOf.values()]];
  for await (const lines of tx.batches<[number, string, number, string]>(BY_BATCH, values, LINES_AT_ONCE)) {
    const changes = lines.map(([index, , row, text]) => {
      const [batch, change] = [reach(index), decodeChange(text, row, draft.layout)];
      batch.endSeq = ++size;
      if (isPublished(change)) batch.events += 1;
      if (row === 0) return change;
      batch.firstRow = Math.min(batch.firstRow ?? row, row);
      batch.lastRow = Math.max(batch.lastRow ?? row, row);
      return change;
    });
    await writer.add(
      changes,
      lines.map(([, family]) => family),
    );
  }
  if (size !== draft.size) throw new Error(`Only ${size} of ${draft.size} lines have a batch.`);
  reach(batchCount - 1);
  await deleteChangesets(tx, [draft.id]);
  return { writer, batches };
}

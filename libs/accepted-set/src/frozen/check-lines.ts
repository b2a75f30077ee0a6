import { findLines, sharedHasher } from '@feedwright/runtime';
import type { IfOutdated, LineBatch } from '../accepted-set';
import { DIGEST, ROW, type RecordTable } from '../store/record-table';

/** A record's values were not stored, and today's rules make something else of its row. */
export class OutdatedReading extends Error {
  constructor(row: number) {
    super(
      `Row ${row} no longer reads as it did, probably because Feedwright was upgraded. Send the file again.`,
    );
  }
}

/** Holds lines that were read from the file again against the digests of the first reading. */
export async function* checkLines(
  batches: AsyncIterable<LineBatch>,
  table: RecordTable,
  ifOutdated: IfOutdated,
): AsyncIterable<LineBatch> {
  for await (const batch of batches) {
    const checked = batch.asStored ? batch : withoutOutdated(batch, table, ifOutdated);
    if (checked.indexes.length > 0) yield checked;
  }
}

function withoutOutdated(batch: LineBatch, table: RecordTable, ifOutdated: IfOutdated): LineBatch {
  const { indexes, lines } = batch;
  const block = findLines(lines, true);
  const digests = sharedHasher().ofLines(block);
  const isSame = (index: number, at: number): boolean =>
    digests[2 * at] === table.word(index, DIGEST) && digests[2 * at + 1] === table.word(index, DIGEST + 1);
  const outdated = indexes.find((index, at) => !isSame(index, at));
  if (outdated === undefined) return batch;
  if (ifOutdated === 'fail') throw new OutdatedReading(table.word(outdated, ROW));
  const kept = [...indexes].flatMap((index, at) =>
    isSame(index, at) ? [lines.subarray(block.starts[at], (block.ends[at] ?? 0) + 1)] : [],
  );
  return { indexes: indexes.filter(isSame), lines: Buffer.concat(kept) };
}

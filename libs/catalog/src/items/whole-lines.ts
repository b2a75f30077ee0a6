import { LF } from '@feedwright/contracts';

/** A few hundred items. Larger batches outlive the young generation, and collecting them takes most of the time. */
const BATCH_BYTES = 2 ** 16;

/** Cuts chunks that end anywhere into small pieces that end with a line. */
export async function* wholeLines(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let carried: Buffer[] = [];
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += BATCH_BYTES) {
      const piece = chunk.subarray(start, start + BATCH_BYTES);
      const end = piece.lastIndexOf(LF) + 1;
      if (end > 0) {
        yield Buffer.concat([...carried, piece.subarray(0, end)]);
        carried = [];
      }
      carried.push(piece.subarray(end));
    }
  }
}

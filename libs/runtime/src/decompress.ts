import type { Transform } from 'node:stream';
import type { Zlib } from 'node:zlib';

/**
 * What `inflater` makes of the chunks. Throws unless they are one whole compressed stream. zlib itself
 * notices a cut, but stops in silence at an early end, and drops whatever follows. Only zeros may follow.
 */
export async function* decompress(
  chunks: AsyncIterable<Uint8Array>,
  inflater: Transform & Zlib,
): AsyncGenerator<Buffer> {
  let bytesRead = 0;
  let bytesBeforePadding = 0;
  let resume: (() => void) | undefined;
  // The callback of a write that fails is never called.
  inflater.on('close', () => resume?.());

  async function feed(): Promise<void> {
    for await (const chunk of chunks) {
      if (inflater.destroyed && !inflater.readableEnded) return;
      if (inflater.bytesWritten === bytesRead) {
        await new Promise<void>((resolve) => inflater.write(chunk, (resume = () => resolve())));
      }
      const last = chunk.findLastIndex((byte) => byte !== 0);
      if (last >= 0) bytesBeforePadding = bytesRead + last + 1;
      bytesRead += chunk.length;
    }
    inflater.end();
  }

  const feeding = feed();
  feeding.catch((error) => inflater.destroy(error));
  yield* inflater;
  await feeding;
  if (inflater.bytesWritten < bytesBeforePadding) throw new Error('more data follows its end');
}

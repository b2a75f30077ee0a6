import type { FileHandle } from 'node:fs/promises';

const REREAD_BYTES = 2 ** 20;

/**
 * Reads along in a file for as long as the chunks equal it. Gives nothing if they are that file to its end,
 * and otherwise all of them again.
 */
export async function unlessSameAs(
  file: FileHandle,
  chunks: AsyncGenerator<Uint8Array>,
): Promise<AsyncIterable<Uint8Array> | undefined> {
  let buffer = Buffer.allocUnsafeSlow(REREAD_BYTES);
  async function read(length: number, position: number): Promise<Buffer> {
    if (length > buffer.length) buffer = Buffer.allocUnsafeSlow(length);
    return buffer.subarray(0, (await file.read(buffer, 0, length, position)).bytesRead);
  }

  let equalBytes = 0;
  let next = await chunks.next();
  for (
    ;
    !next.done && (await read(next.value.length, equalBytes)).equals(next.value);
    next = await chunks.next()
  )
    equalBytes += next.value.length;
  if (next.done && (await read(1, equalBytes)).length === 0) return undefined;

  return (async function* () {
    for (let at = 0; at < equalBytes; at += REREAD_BYTES)
      yield await read(Math.min(REREAD_BYTES, equalBytes - at), at);
    if (next.done) return;
    yield next.value;
    yield* chunks;
  })();
}

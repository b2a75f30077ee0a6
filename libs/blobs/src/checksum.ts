import { crc32 } from 'node:zlib';
import type { BlobRef } from '@feedwright/contracts';
import { BlobUnreadable } from './blob-store';

/** Counts and checksums a blob's bytes as they pass. */
export class Tally {
  private bytes = 0;
  private crc = 0;

  add(chunk: Uint8Array): this {
    this.bytes += chunk.length;
    // Given no bytes, zlib starts over.
    if (chunk.length > 0) this.crc = crc32(chunk, this.crc);
    return this;
  }

  addAll(chunks: Uint8Array[]): this {
    for (const chunk of chunks) this.add(chunk);
    return this;
  }

  async *through(chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      this.add(chunk);
      yield chunk;
    }
  }

  ref(key: string): BlobRef {
    return { key, bytes: this.bytes, checksum: this.crc.toString(16) };
  }

  verify(expected: BlobRef): void {
    const { bytes, checksum } = this.ref(expected.key);
    if (bytes !== expected.bytes || checksum !== expected.checksum)
      throw new BlobUnreadable(expected.key, 'damaged');
  }
}

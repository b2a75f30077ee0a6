import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { BlobStore } from '@feedwright/blobs';
import type { BlobRef } from '@feedwright/contracts';

/** A local file, read by position. */
export class TextFile implements Disposable {
  private readonly descriptor: number;
  readonly size: number;

  constructor(path: string) {
    this.descriptor = openSync(path, 'r');
    this.size = fstatSync(this.descriptor).size;
  }

  /** Fills `reused` if that is large enough. */
  read(start: number, end: number, reused?: Buffer): Buffer {
    const length = Math.max(0, Math.min(end, this.size) - start);
    const buffer = reused && reused.length >= length ? reused : Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(this.descriptor, buffer, 0, length, start));
  }

  [Symbol.dispose](): void {
    closeSync(this.descriptor);
  }
}

/** An open file stays readable after the store has taken back the copy that it lent. */
export const openText = (blobs: BlobStore, ref: BlobRef): Promise<TextFile> =>
  blobs.withFile(ref, async (path) => new TextFile(path));

import { createReadStream } from 'node:fs';
import { PassThrough } from 'node:stream';
import type { Shelf } from '@feedwright/blobs';
import type { BlobRef } from '@feedwright/contracts';

const CHUNK_BYTES = 2 ** 20;

/** Stores a text of the scratch folder, and keeps up with it while it is being written. */
export class TextCopy implements AsyncDisposable {
  /** Offsets up to which the text is final. */
  private readonly ends = new PassThrough({ objectMode: true });
  private readonly abandoned = new AbortController();
  private stored: Promise<BlobRef> | undefined;

  /** `like` is the text of the feed's last file. */
  constructor(
    private readonly shelf: Shelf,
    private readonly like: BlobRef | undefined,
  ) {}

  extend(path: string, end: number): void {
    this.ends.write(end);
    // A failure is thrown by `finish`.
    this.start(path).catch(() => undefined);
  }

  finish(path: string): Promise<BlobRef> {
    this.ends.end(Infinity);
    return this.start(path);
  }

  /** An unfinished copy fails, and so leaves no blob. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.ends.destroy();
    this.abandoned.abort();
    await this.stored?.catch(() => undefined);
  }

  private start(path: string): Promise<BlobRef> {
    return (this.stored ??= this.shelf.putText('text', this.chunks(path), this.like));
  }

  private async *chunks(path: string): AsyncIterable<Uint8Array> {
    let start = 0;
    for await (const end of this.ends) {
      for await (const chunk of createReadStream(path, { start, end: end - 1, highWaterMark: CHUNK_BYTES })) {
        this.abandoned.signal.throwIfAborted();
        yield chunk;
      }
      start = end;
    }
  }
}

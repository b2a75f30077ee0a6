import { readParts, unlessUnreadable, wordsOf, type BlobStore, type Shelf } from '@feedwright/blobs';
import type { BlobRef } from '@feedwright/contracts';
import { LineBuffer, Words } from '@feedwright/runtime';

/** The encoded values of some of a segment's rows, in order. */
export interface StoredLines {
  rows: Int32Array;
  /** Where each line ends, after its line break. */
  ends: Int32Array;
  bytes: Buffer;
}

const NO_LINES: StoredLines = { rows: new Int32Array(), ends: new Int32Array(), bytes: Buffer.alloc(0) };

export class StoredLinesWriter {
  readonly lines: LineBuffer;
  private readonly rows = new Words();
  private readonly ends = new Words();

  constructor(capacity: number) {
    this.lines = new LineBuffer(capacity);
  }

  /** Returns where the line starts in `lines`. */
  add(row: number, line: string): number {
    const start = this.lines.add(line);
    this.rows.push(row);
    this.ends.push(this.lines.length);
    return start;
  }

  clear(): void {
    this.lines.length = this.rows.length = this.ends.length = 0;
  }

  async save(shelf: Shelf): Promise<BlobRef | undefined> {
    if (this.rows.length === 0) return undefined;
    return shelf.putParts('values', [this.rows.used, this.ends.used, this.lines.used]);
  }
}

/** The file still has the values, so a blob that is lost only costs time. */
export async function loadStoredLines(blobs: BlobStore, ref: BlobRef | undefined): Promise<StoredLines> {
  const nextPart = ref && (await unlessUnreadable(readParts(blobs, ref)));
  return nextPart ? { rows: wordsOf(nextPart()), ends: wordsOf(nextPart()), bytes: nextPart() } : NO_LINES;
}

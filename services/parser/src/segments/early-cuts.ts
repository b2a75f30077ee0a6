import type { LocalText } from '@feedwright/blobs';

const SEGMENT_BYTES_MIN = 2 ** 21;
const SEGMENT_BYTES_MAX = 2 ** 23;
/** Segments grow with the text, so that they are few and yet the last is soon read. */
const SEGMENT_SHARE = 1 / 16;

export interface TextRange {
  text: LocalText;
  start: number;
  end: number;
}

/** Cuts a workbook's text into segments while it is being written. */
export class EarlyCuts {
  private readonly starts: number[] = [];
  private end = 0;

  constructor(private readonly announce: (range: TextRange) => void) {}

  grown(path: string, bytes: number): void {
    const wanted = Math.min(SEGMENT_BYTES_MAX, Math.max(SEGMENT_BYTES_MIN, bytes * SEGMENT_SHARE));
    if (bytes - this.end >= wanted) this.cut(path, bytes);
  }

  /** All split points, or undefined if the text was not cut. */
  finish(path: string, bytes: number): number[] | undefined {
    if (this.starts.length === 0) return undefined;
    // Announced like the others, the rest goes to a worker whose code is warm.
    if (bytes > this.end) this.cut(path, bytes);
    return [...this.starts, bytes];
  }

  private cut(path: string, end: number): void {
    this.announce({ text: { path }, start: this.end, end });
    this.starts.push(this.end);
    this.end = end;
  }
}

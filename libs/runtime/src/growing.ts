import { LF, UTF8_BYTES_PER_UNIT_MAX } from '@feedwright/contracts';

/** A list of 32-bit words. */
export class Words {
  all: Int32Array;
  length = 0;

  constructor(capacity = 64) {
    this.all = new Int32Array(capacity);
  }

  /** Adds places for the caller to fill, and returns the first. */
  extend(count: number): number {
    if (this.length + count > this.all.length) {
      const larger = new Int32Array(2 * (this.length + count));
      larger.set(this.all);
      this.all = larger;
    }
    return (this.length += count) - count;
  }

  push(word: number): void {
    const place = this.extend(1);
    this.all[place] = word;
  }

  get used(): Int32Array {
    return this.all.subarray(0, this.length);
  }
}

/** Lines of UTF-8, each closed with LF. Adding one returns where it starts. */
export class LineBuffer {
  all: Buffer;
  length = 0;

  constructor(capacity: number) {
    this.all = Buffer.allocUnsafeSlow(capacity);
  }

  add(line: string): number {
    const start = this.reserve(line.length * UTF8_BYTES_PER_UNIT_MAX + 1);
    this.length += this.all.write(line, start);
    this.all[this.length++] = LF;
    return start;
  }

  /** Copies a short line; for those a loop beats a call into the runtime. */
  copy(from: Buffer, lineStart: number): number {
    const { all, length: start } = this;
    let end = start;
    for (let at = lineStart, byte = 0; byte !== LF; at++) {
      if (end === all.length) {
        this.reserve(end - start + 1);
        return this.copy(from, lineStart);
      }
      all[end++] = byte = from[at] ?? LF;
    }
    this.length = end;
    return start;
  }

  get used(): Buffer {
    return this.all.subarray(0, this.length);
  }

  private reserve(bytes: number): number {
    if (this.length + bytes > this.all.length) {
      const larger = Buffer.allocUnsafeSlow(2 * (this.length + bytes));
      this.all.copy(larger, 0, 0, this.length);
      this.all = larger;
    }
    return this.length;
  }
}

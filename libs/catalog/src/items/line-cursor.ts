import { decodeValue, LF, type Value } from '@feedwright/contracts';

const TAB = 0x09;
const BACKSLASH = 0x5c;
const CAPITAL_N = 0x4e;
const ASCII_MAX = 0x7f;
/** Up to this length, joining characters is faster than a call into the runtime. */
const SHORT_BYTES = 12;
const WORD_BYTES = 4;

/** Whether any of a word's four bytes is a line feed or below it. */
const mayEndValue = (word: number): boolean => (((word - 0x0b0b0b0b) | 0) & ~word & 0x80808080) !== 0;

/** Steps through COPY lines of a known width, and makes strings only of the values that are asked for. */
export class LineCursor {
  /** Where each value of the current line starts, and then the next line. */
  private readonly starts: Int32Array;
  /** The same bytes, to be passed over four at a time. */
  private readonly words: DataView;

  constructor(
    private readonly bytes: Buffer,
    private readonly width: number,
  ) {
    this.starts = new Int32Array(width + 1);
    this.words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Where the next line starts. */
  get end(): number {
    return this.starts[this.width] ?? 0;
  }

  next(): void {
    const { bytes, words, starts, width } = this;
    const lastWord = bytes.length - WORD_BYTES;
    let at = (starts[0] = starts[width] ?? 0);
    for (let place = 1; place <= width; place++) {
      while (at <= lastWord && !mayEndValue(words.getInt32(at, true))) at += WORD_BYTES;
      // COPY escapes tabs and line breaks inside a value.
      for (let byte = bytes[at++] ?? LF; byte > LF || byte < TAB;) byte = bytes[at++] ?? LF;
      starts[place] = at;
    }
  }

  value(place: number): Value {
    const { bytes, starts } = this;
    const start = starts[place] ?? 0;
    const end = (starts[place + 1] ?? 0) - 1;
    if (bytes[start] === BACKSLASH && bytes[start + 1] === CAPITAL_N) return null;
    if (end - start > SHORT_BYTES) return this.decode(start, end);
    let text = '';
    for (let at = start; at < end; at++) {
      const byte = bytes[at] ?? 0;
      if (byte > ASCII_MAX || byte === BACKSLASH) return this.decode(start, end);
      text += String.fromCharCode(byte);
    }
    return text;
  }

  equals(place: number, other: LineCursor, otherPlace: number): boolean {
    const { bytes, words } = this;
    const start = this.starts[place] ?? 0;
    const end = (this.starts[place + 1] ?? 0) - 1;
    const shift = (other.starts[otherPlace] ?? 0) - start;
    if ((other.starts[otherPlace + 1] ?? 0) - 1 !== end + shift) return false;
    let at = start;
    for (; at + WORD_BYTES <= end; at += WORD_BYTES)
      if (words.getInt32(at, true) !== other.words.getInt32(at + shift, true)) return false;
    for (; at < end; at++) if (bytes[at] !== other.bytes[at + shift]) return false;
    return true;
  }

  private decode(start: number, end: number): Value {
    return decodeValue(this.bytes.toString('utf8', start, end));
  }
}

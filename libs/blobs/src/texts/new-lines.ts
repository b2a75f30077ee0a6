import { CR, findLines, HashFinder, sharedHasher, type Block } from '@feedwright/runtime';
import {
  CR_BREAK,
  CRLF_BREAK,
  LF_BREAK,
  LINE_WORDS,
  LineListWriter,
  NO_BREAK,
  orderOf,
  SHAPE,
  shapeOf,
  type StoredLines,
} from './line-list';

const BLOCK_BYTES = 2 ** 19;
/** Shorter lines, on average, take hardly more room than their entries in the list would. */
const LINE_BYTES_MIN = 16;
/** Bounds the list's memory, whatever the file. */
const LINES_MAX = 2 ** 24;
/** Packed data has a zero byte among this many, and text has none. */
const PROBE_BYTES = 2 ** 12;

/** The one pass over a text's bytes. It knows lines, and nothing of rows or quotes. */
export class NewLines {
  readonly list: LineListWriter;
  private readonly finder: HashFinder | undefined;
  private lines = 0;

  constructor(private readonly known: StoredLines | undefined) {
    this.list = new LineListWriter(known?.count ?? 0);
    this.finder = known && new HashFinder(known, orderOf(known));
  }

  /** Lists every line, and gives the bytes of those that are not known. Each chunk lasts until the next is asked for. */
  async *of(content: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const buffer = Buffer.allocUnsafeSlow(BLOCK_BYTES);
    const fresh = Buffer.allocUnsafeSlow(BLOCK_BYTES);
    let filled = 0;
    for await (const chunk of content) {
      for (let taken = 0; taken < chunk.length;) {
        const piece = chunk.subarray(taken, taken + BLOCK_BYTES - filled);
        buffer.set(piece, filled);
        taken += piece.length;
        filled += piece.length;
        if (filled < BLOCK_BYTES) continue;
        const block = this.linesOf(buffer, false);
        yield this.sort(block, fresh);
        filled = buffer.copy(buffer, 0, block.starts.at(-1));
      }
    }
    if (filled > 0) yield this.sort(this.linesOf(buffer.subarray(0, filled), true), fresh);
  }

  /** Where lines would not pay, all the bytes count as one. They are then known only in a file that repeats another. */
  private linesOf(bytes: Buffer, isLast: boolean): Block {
    const isText = this.lines < LINES_MAX && !bytes.subarray(0, PROBE_BYTES).includes(0);
    const block = isText ? findLines(bytes, isLast) : undefined;
    const count = block?.ends.length ?? 0;
    if (!block || count === 0 || count * LINE_BYTES_MIN > bytes.length)
      return { bytes, starts: Int32Array.of(0, bytes.length), ends: Int32Array.of(bytes.length) };
    this.lines += count;
    return block;
  }

  private sort(block: Block, fresh: Buffer): Buffer {
    const { bytes, starts, ends } = block;
    const { list } = this;
    const words = this.known?.words;
    const hashes = sharedHasher().ofLines(block);
    const numbers = this.finder?.findAll(hashes, ends.length);
    // The new lines since `from` are copied together, when a known one follows.
    let from = 0;
    let freshBytes = 0;
    for (let line = 0; line < ends.length; line++) {
      const start = starts[line] ?? 0;
      const end = ends[line] ?? 0;
      const next = starts[line + 1] ?? 0;
      const kind =
        next === end ? NO_BREAK : next - end === 2 ? CRLF_BREAK : bytes[end] === CR ? CR_BREAK : LF_BREAK;
      const shape = shapeOf(next - start, kind);
      const number = numbers?.[line] ?? -1;
      if (number < 0 || words?.[number * LINE_WORDS + SHAPE] !== shape) {
        list.addNew(hashes[2 * line] ?? 0, hashes[2 * line + 1] ?? 0, shape);
        continue;
      }
      list.addKnown(number);
      if (from < start) freshBytes += bytes.copy(fresh, freshBytes, from, start);
      from = next;
    }
    return fresh.subarray(0, freshBytes + bytes.copy(fresh, freshBytes, from, starts.at(-1)));
  }
}

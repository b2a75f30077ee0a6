import { LF } from '@feedwright/contracts';
import { Words } from './growing';

export const CR = 0x0d;

export interface Block {
  bytes: Buffer;
  /** One more than there are lines: the last is where the next line would start. */
  starts: Int32Array;
  /** Where each line's break begins. */
  ends: Int32Array;
}

/** Room for lines of this length is made at once. */
const USUAL_LINE_BYTES = 64;

/** The whole lines in a block of bytes. Only the last block of a file may end without a line break. */
export function findLines(bytes: Buffer, isLastBlock: boolean): Block {
  const { length } = bytes;
  const next = (byte: number, from: number): number => {
    const found = bytes.indexOf(byte, from);
    return found < 0 ? length : found;
  };
  const starts = new Words(Math.ceil(length / USUAL_LINE_BYTES) + 1);
  const ends = new Words(starts.all.length);
  starts.push(0);
  for (let start = 0, lf = -1, cr = -1; start < length;) {
    if (lf < start) lf = next(LF, start);
    if (cr < start) cr = next(CR, start);
    const end = Math.min(lf, cr);
    // A CR at the very end may be the first half of a CRLF.
    if (!isLastBlock && lf === length && cr >= length - 1) break;
    start = Math.min(length, end === cr && lf === cr + 1 ? end + 2 : end + 1);
    ends.push(end);
    starts.push(start);
  }
  return { bytes, starts: starts.used, ends: ends.used };
}

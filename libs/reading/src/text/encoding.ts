import { isUtf8 } from 'node:buffer';
import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { FileRefused, problem, type Problem } from '@feedwright/contracts';
import { countLineBreaks } from './lines';

const MARK_BYTES = { 'utf-8': 3, 'utf-16le': 2, 'utf-16be': 2 };

/** The byte order mark decides, else the feed's setting, else UTF-8. */
export function encodingOf(head: Buffer, setting = 'utf-8'): { encoding: string; markBytes: number } {
  const marked = getBOMEncoding(head);
  if (marked) return { encoding: marked, markBytes: MARK_BYTES[marked] };
  const encoding = normalizeEncoding(setting);
  if (encoding && encoding !== 'replacement') return { encoding, markBytes: 0 };
  throw new FileRefused([
    problem('file.bad_encoding', `"${setting}" is not the name of an encoding.`, {
      hint: 'Set file.encoding to a name such as windows-1252, windows-1251 or gbk.',
    }),
  ]);
}

/** In every other encoding a line ends at the byte CR or LF, and can be decoded on its own. */
export const hidesLineBreaks = (encoding: string): boolean =>
  encoding.startsWith('utf-16') || encoding === 'iso-2022-jp';

/** Whole lines as UTF-8, or undefined if they are not valid in their encoding. */
export function toUtf8(bytes: Buffer, encoding: string): Buffer | undefined {
  if (encoding === 'utf-8') return isUtf8(bytes) ? bytes : undefined;
  try {
    return Buffer.from(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    return undefined;
  }
}

export const decodeLoosely = (bytes: Buffer, encoding: string): string =>
  new TextDecoder(encoding).decode(bytes);

export function badBytes(encoding: string, place: Partial<Problem>): FileRefused {
  return new FileRefused([
    problem('file.bad_encoding', `The file has bytes that are not valid ${encoding.toUpperCase()}.`, {
      hint: 'Set file.encoding to the one it was saved in, such as windows-1252 or windows-1251, or save it as UTF-8.',
      ...place,
    }),
  ]);
}

/** Writes a file again as UTF-8 with no byte order mark. */
export async function transcode(from: string, encoding: string, to: string): Promise<void> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  let line = 1;
  let endsInReturn = false;

  function decode(chunk?: Buffer): string {
    try {
      const text = decoder.decode(chunk, { stream: chunk !== undefined });
      line += countLineBreaks(text) - Number(endsInReturn && text.startsWith('\n'));
      endsInReturn = text.endsWith('\r');
      return text;
    } catch {
      const [before = ''] = chunk ? decodeLoosely(chunk, encoding).split('\ufffd', 1) : [];
      throw badBytes(encoding, { line: line + countLineBreaks(before) });
    }
  }

  await pipeline(
    createReadStream(from, { highWaterMark: 2 ** 20 }),
    async function* (chunks: AsyncIterable<Buffer>) {
      for await (const chunk of chunks) yield decode(chunk);
      yield decode();
    },
    createWriteStream(to),
  );
}

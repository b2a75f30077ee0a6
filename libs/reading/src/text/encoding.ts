import { isUtf8 } from 'node:buffer';
import { createReadStream, createWriteStream } from 'node:fs';
import { createRequire } from 'node:module';
import { pipeline } from 'node:stream/promises';
import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import type * as Encodings from '@exodus/bytes/encoding.js';
import { FileRefused, problem, type Problem } from '@feedwright/contracts';
import type * as Iconv from 'iconv-lite';
import { countLineBreaks } from './lines';

const MARK_BYTES = { 'utf-8': 3, 'utf-16le': 2, 'utf-16be': 2 };

/** The code pages of DOS, which the Encoding Standard lacks. Each byte is one character. */
const DOS_CODE_PAGE = /^(?:cp|ibm)-?(437|737|775|85[0278]|86[0135])$/i;

/** The usual name of an encoding that can be read. */
export function knownEncoding(label: string): string | undefined {
  const page = DOS_CODE_PAGE.exec(label.trim())?.[1];
  const name = page ? `cp${page}` : normalizeEncoding(label);
  // "replacement" is what the Encoding Standard calls the encodings that it refuses to read.
  return name === null || name === 'replacement' ? undefined : name;
}

export interface Decoder {
  decode(bytes?: Buffer, options?: { stream: boolean }): string;
}

/** With `fatal`, it throws on bytes that are not valid. */
export function decoderFor(encoding: string, { fatal }: { fatal: boolean }): Decoder {
  const page = DOS_CODE_PAGE.exec(encoding.trim())?.[1];
  // The tables are loaded on first use, and without await because rows are scanned synchronously.
  const load = createRequire(import.meta.url);
  if (!page)
    return new (load('@exodus/bytes/encoding.js') as typeof Encodings).TextDecoder(encoding, { fatal });
  const iconv: typeof Iconv = load('iconv-lite');
  return { decode: (bytes) => (bytes ? iconv.decode(bytes, `cp${page}`) : '') };
}

/** The byte order mark decides, else the feed's setting, else UTF-8. */
export function encodingOf(head: Buffer, setting = 'utf-8'): { encoding: string; markBytes: number } {
  const marked = getBOMEncoding(head);
  if (marked) return { encoding: marked, markBytes: MARK_BYTES[marked] };
  const encoding = knownEncoding(setting);
  if (encoding) return { encoding, markBytes: 0 };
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
    return Buffer.from(decoderFor(encoding, { fatal: true }).decode(bytes));
  } catch {
    return undefined;
  }
}

export const decodeLoosely = (bytes: Buffer, encoding: string): string =>
  decoderFor(encoding, { fatal: false }).decode(bytes);

export function badBytes(encoding: string, place: Partial<Problem>): FileRefused {
  return new FileRefused([
    problem('file.bad_encoding', `The file has bytes that are not valid ${encoding.toUpperCase()}.`, {
      hint: 'Set file.encoding to the one it was saved in, such as windows-1252, windows-1251 or cp850, or save it as UTF-8.',
      ...place,
    }),
  ]);
}

/** Writes a file again as UTF-8 with no byte order mark. */
export async function transcode(from: string, encoding: string, to: string): Promise<void> {
  const decoder = decoderFor(encoding, { fatal: true });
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

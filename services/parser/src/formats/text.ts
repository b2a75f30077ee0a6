import { createReadStream } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { decoderFor, knownEncoding } from '@feedwright/reading';
import { readHead } from './packing/sniff';
import { refused } from './refusals';

/** A parser that is handed a document piece by piece. Both calls throw FileRefused. */
export interface TextParser {
  write(text: string): void;
  end(): void;
}

const DECLARATION = /^\s*<\?xml[^>]*?encoding\s*=\s*["']([\w-]+)|<meta\s[^<>]*?charset\s*=\s*["']?([\w-]+)/i;

/** The text of an XML, HTML or JSON file, by its byte order mark, else its declaration, else the feed's setting. */
export async function* readDocumentText(
  path: string,
  format: 'xml' | 'html' | 'json',
  feedEncoding: string | undefined,
): AsyncGenerator<string> {
  const head = await readHead(path);
  const own = getBOMEncoding(head) ?? declaredEncoding(head, format);
  const encoding = own ?? feedEncoding ?? 'utf-8';
  const hint = own
    ? `The file says that it is ${own}. Ask the supplier to save it that way, or to declare what it is.`
    : 'Set file.encoding to the encoding that the supplier uses, such as windows-1252.';
  if (!knownEncoding(encoding)) {
    throw refused('file.bad_encoding', `${encoding} is not a known encoding.`, { hint });
  }
  const decoder = decoderFor(encoding, { fatal: true });
  let offset = 0;
  const decode = (bytes?: Buffer): string => {
    const end = offset + (bytes?.length ?? 0);
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      const where = bytes ? `between bytes ${offset} and ${end}` : 'at its end';
      throw refused('file.bad_encoding', `The file is not valid ${encoding} ${where}.`, { hint });
    } finally {
      offset = end;
    }
  };
  for await (const bytes of createReadStream(path)) yield decode(bytes);
  yield decode();
}

function declaredEncoding(head: Buffer, format: string): string | undefined {
  if (format === 'json') return undefined;
  const [, inProlog, inMeta] = DECLARATION.exec(head.toString('latin1')) ?? [];
  const declared = inProlog ?? (format === 'html' ? inMeta : undefined);
  // .NET writes this label on UTF-8, and it cannot be true of a declaration that was just read as ASCII.
  return declared?.toLowerCase().startsWith('utf-16') ? undefined : declared;
}

export async function parseAll(texts: AsyncIterable<string>, parser: TextParser): Promise<void> {
  for await (const text of texts) parser.write(text);
  parser.end();
}

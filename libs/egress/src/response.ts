import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from 'node:zlib';
import { decompress, messageOf } from '@feedwright/runtime';
import type { Dispatcher } from 'undici';

export interface HttpResponse {
  /** Where the redirects led. */
  url: URL;
  status: number;
  ok: boolean;
  headers: Headers;
  /** Read it or cancel it. It comes unpacked, and throws `BodyIncomplete` unless it is whole. */
  body: AsyncIterable<Uint8Array> & { cancel(): Promise<void> };
}

/** Its message goes on from a subject such as "The download". */
export class BodyIncomplete extends Error {}

export const ACCEPTED_ENCODINGS = 'gzip, deflate, br';
const ENCODINGS_MAX = 2;

type Chunks = AsyncIterable<Uint8Array>;

const DECODERS = new Map<string, (chunks: Chunks) => Chunks>([
  ['gzip', (chunks) => decompress(chunks, createGunzip())],
  ['x-gzip', (chunks) => decompress(chunks, createGunzip())],
  ['br', (chunks) => decompress(chunks, createBrotliDecompress())],
  ['deflate', inflate],
]);

/** `fetch` would take a compressed body that is cut short for a whole one, so the unpacking is done here. */
export function responseOf(url: URL, answer: Dispatcher.ResponseData): HttpResponse {
  const { statusCode: status, body } = answer;
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(answer.headers)) {
    for (const value of [values].flat()) headers.append(name, value);
  }
  // Whoever reads the body meets the error, even if it came earlier.
  body.on('error', () => undefined);

  async function* received(): Chunks {
    let bytes = 0;
    try {
      for await (const chunk of body) {
        bytes += chunk.length;
        yield chunk;
      }
    } catch {
      const length = headers.get('content-length');
      // A stream that fails keeps back what had arrived and was not yet read.
      bytes += body.readableLength;
      throw new BodyIncomplete(`broke off after ${bytes}${length ? ` of ${length}` : ''} bytes`);
    }
  }

  async function* unpacked(): AsyncGenerator<Uint8Array> {
    const encodings = headers.get('content-encoding')?.toLowerCase().split(',') ?? [];
    // Some servers put a character set here.
    const decoders = encodings.flatMap((name) => DECODERS.get(name.trim()) ?? []);
    try {
      if (decoders.length > ENCODINGS_MAX) throw new Error(`it has ${decoders.length} encodings`);
      yield* decoders.reduceRight((chunks, decode) => decode(chunks), received());
    } catch (error) {
      if (error instanceof BodyIncomplete) throw error;
      throw new BodyIncomplete(`is cut short or damaged, and cannot be unpacked (${messageOf(error)})`);
    } finally {
      body.destroy();
    }
  }

  const ok = status >= 200 && status < 300;
  const cancel = async (): Promise<void> => void body.destroy();
  return { url, status, ok, headers, body: { [Symbol.asyncIterator]: unpacked, cancel } };
}

/** Some servers leave out the zlib wrapper, whose first byte ends in 8. */
async function* inflate(chunks: Chunks): Chunks {
  const iterator = chunks[Symbol.asyncIterator]();
  const { value: first = new Uint8Array() } = await iterator.next();
  async function* all(): Chunks {
    yield first;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  yield* decompress(all(), (first[0] & 0x0f) === 8 ? createInflate() : createInflateRaw());
}

/** A header that holds an address. Its bytes were read as Latin-1, and are sent on as they came. */
export const addressIn = (header: string): string =>
  header.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);

/** How long the server asks to be left alone, or 0. */
export function retryAfterMs({ headers }: HttpResponse): number {
  const secondsOrDate = headers.get('retry-after') ?? '';
  if (/^[\d.]+$/.test(secondsOrDate)) return Number(secondsOrDate) * 1_000 || 0;
  // By the server's clock, which may differ from ours.
  const nowMs = Date.parse(headers.get('date') ?? '') || Date.now();
  return Math.max(0, Date.parse(secondsOrDate) - nowMs || 0);
}

import type { OutgoingHttpHeaders } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { CURSOR_HEADER, MEDIA_TYPES } from '@feedwright/contracts';
import type { FastifyReply } from 'fastify';
import type { Download } from '../commands/command';

/** Below the idle limit of common proxies. */
const KEEP_ALIVE_MS = 15_000;
/** A reader that takes nothing for this long is cut off, since it may hold a snapshot open. */
const STALLED_READER_MS = 10 * 60_000;

export interface Streaming {
  /** Aborted when the server stops, which must not wait for a stream that has no end. */
  stopping: AbortSignal;
  /** Rejects once the token is no longer valid. */
  checkToken(): Promise<unknown>;
  /** Not called for a reader that leaves. */
  onFailure(error: unknown): void;
}

export function sendDownload(reply: FastifyReply, download: Download, streaming: Streaming): Promise<void> {
  const { name, format, ownName, cursor, body, endless } = download;
  reply.header(
    'content-type',
    format === 'xlsx' || format === 'bin' ? MEDIA_TYPES[format] : `${MEDIA_TYPES[format]}; charset=utf-8`,
  );
  const preferred = ownName ? `; filename*=UTF-8''${headerValueOf(ownName)}` : '';
  reply.header('content-disposition', `attachment; filename="${name}.${format}"${preferred}`);
  if (cursor !== undefined) reply.header(CURSOR_HEADER, cursor);
  return endless ? sendEndless(reply, body, '\n', streaming) : send(reply, body, streaming);
}

/** RFC 8187 allows fewer characters than a URL does. */
const headerValueOf = (text: string): string =>
  encodeURIComponent(text).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

export function sendServerSentEvents(
  reply: FastifyReply,
  events: AsyncIterable<unknown>,
  streaming: Streaming,
): Promise<void> {
  async function* messages(): AsyncIterable<string> {
    for await (const event of events) yield `data: ${JSON.stringify(event)}\n\n`;
  }
  return sendEndless(reply.header('content-type', 'text/event-stream'), messages(), ':\n\n', streaming);
}

async function sendEndless(
  reply: FastifyReply,
  body: Download['body'],
  keepAlive: string,
  streaming: Streaming,
): Promise<void> {
  async function* whileAllowed(): AsyncIterable<Uint8Array | string> {
    for await (const chunk of body) {
      await streaming.checkToken();
      yield chunk;
    }
  }
  const { raw } = reply.header('x-accel-buffering', 'no');
  const timer = setInterval(
    () => raw.writableEnded || raw.writableNeedDrain || raw.write(keepAlive),
    KEEP_ALIVE_MS,
  );
  await send(reply, whileAllowed(), streaming, streaming.stopping);
  clearInterval(timer);
}

/** From here on a failure breaks the connection, so that no reader takes a part for the whole. */
async function send(
  reply: FastifyReply,
  body: Download['body'],
  { onFailure }: Streaming,
  signal?: AbortSignal,
): Promise<void> {
  const { raw } = reply.hijack();
  async function* reported(): AsyncIterable<Uint8Array | string> {
    try {
      yield* body;
    } catch (error) {
      if (!raw.destroyed) onFailure(error);
      throw error;
    }
  }
  // Fastify's type also admits the numeric values that Node's names do not.
  raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders).flushHeaders();
  raw.setTimeout(STALLED_READER_MS, () => raw.destroy());
  await pipeline(reported(), raw, { signal }).catch(() => raw.destroy());
}

import type { OutgoingHttpHeaders } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { Download } from '@feedwright/commands';
import { CURSOR_HEADER, MEDIA_TYPES } from '@feedwright/contracts';
import type { FastifyReply } from 'fastify';

/** Below the idle limit of common proxies. */
const KEEP_ALIVE_MS = 15_000;
/** A reader that takes nothing for this long is cut off, since it may hold a snapshot open. */
const STALLED_READER_MS = 10 * 60_000;

export interface Endless {
  /** Aborted when the server stops, which must not wait for such a stream. */
  stopping: AbortSignal;
  /** Rejects once the token is no longer valid. */
  checkToken(): Promise<unknown>;
}

export async function sendDownload(reply: FastifyReply, download: Download, endless: Endless): Promise<void> {
  const { name, format, cursor, body } = download;
  reply.header(
    'content-type',
    format === 'xlsx' ? MEDIA_TYPES.xlsx : `${MEDIA_TYPES[format]}; charset=utf-8`,
  );
  reply.header('content-disposition', `attachment; filename="${name}.${format}"`);
  if (cursor !== undefined) reply.header(CURSOR_HEADER, cursor);
  if (download.endless) return sendEndless(reply, body, '\n', endless);
  await pipeline(body, begin(reply));
}

export function sendServerSentEvents(
  reply: FastifyReply,
  events: AsyncIterable<unknown>,
  endless: Endless,
): Promise<void> {
  async function* messages(): AsyncIterable<string> {
    for await (const event of events) yield `data: ${JSON.stringify(event)}\n\n`;
  }
  return sendEndless(reply.header('content-type', 'text/event-stream'), messages(), ':\n\n', endless);
}

async function sendEndless(
  reply: FastifyReply,
  body: Download['body'],
  keepAlive: string,
  { stopping, checkToken }: Endless,
): Promise<void> {
  async function* whileAllowed(): AsyncIterable<Uint8Array | string> {
    for await (const chunk of body) {
      await checkToken();
      yield chunk;
    }
  }
  const response = begin(reply.header('x-accel-buffering', 'no'));
  response.flushHeaders();
  const timer = setInterval(
    () => response.writableEnded || response.writableNeedDrain || response.write(keepAlive),
    KEEP_ALIVE_MS,
  );
  await pipeline(whileAllowed(), response, { signal: stopping }).finally(() => clearInterval(timer));
}

/** From here on a failure breaks the connection, so that no reader takes a part for the whole. */
function begin(reply: FastifyReply): FastifyReply['raw'] {
  // Fastify's type also admits the numeric values that Node's names do not.
  const headers = reply.hijack().getHeaders() as OutgoingHttpHeaders;
  return reply.raw.writeHead(200, headers).setTimeout(STALLED_READER_MS, () => reply.raw.destroy());
}

import type { ClientRequest } from 'node:http';
import type { Transport } from './transport';

/** For Node. It starts sooner than `fetch`, uploads faster, and lets a quiet stream stay open. */
export const nodeTransport: Transport = async ({ url, body, ...options }) => {
  const { request } = await (url.startsWith('https:') ? import('node:https') : import('node:http'));
  return new Promise((resolve, reject) => {
    const outgoing = request(url, options, (response) => {
      // A refusal may come before the whole file has gone; the rest is not wanted.
      response.once('close', () => outgoing.writableEnded || outgoing.destroy());
      resolve({
        status: response.statusCode ?? 0,
        header: (name) => response.headers[name]?.toString(),
        body: response,
      });
    }).on('error', reject);
    if (body === undefined || typeof body === 'string' || body instanceof Uint8Array) outgoing.end(body);
    else
      send(Symbol.asyncIterator in body ? body : body.stream(), outgoing).catch((error: Error) => {
        reject(error);
        outgoing.destroy();
      });
  });
};

/** Asks for a chunk only when the last has left, so the source may reuse its buffer. */
async function send(chunks: AsyncIterable<Uint8Array>, outgoing: ClientRequest): Promise<void> {
  for await (const chunk of chunks) {
    await new Promise<void>((resolve) => {
      const done = (): void => resolve(void outgoing.off('close', done));
      outgoing.once('close', done).write(chunk, done);
    });
    if (outgoing.destroyed) return;
  }
  outgoing.end();
}

import { pipeline } from 'node:stream';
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
      pipeline(
        Symbol.asyncIterator in body ? body : body.stream(),
        outgoing,
        (error) => error && reject(error),
      );
  });
};

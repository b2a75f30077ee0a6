import { randomUUID } from 'node:crypto';
import type { ApiOptions } from '@feedwright/api';
import type { Transport } from '@feedwright/client';
import { nodeTransport } from '@feedwright/client/node';

const TICKET_HEADER = 'feedwright-handover';

/** Lets an upload go to an API in this same process by reference. The socket would triple its time. */
export function openHandover(): { transport: Transport; handedOver: ApiOptions['handedOver'] } {
  const files = new Map<unknown, AsyncIterable<Uint8Array>>();
  return {
    handedOver: (headers) => files.get(headers[TICKET_HEADER]),

    async transport(request) {
      const { body, headers, signal } = request;
      if (typeof body !== 'object' || !(Symbol.asyncIterator in body)) return nodeTransport(request);
      const unreadable = new AbortController();
      async function* read(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
        try {
          for await (const chunk of chunks) {
            signal?.throwIfAborted();
            yield chunk;
          }
        } catch (error) {
          unreadable.abort(error);
          throw error;
        }
      }
      const ticket = randomUUID();
      files.set(ticket, read(body));
      try {
        const response = await nodeTransport({
          ...request,
          headers: { ...headers, [TICKET_HEADER]: ticket },
          body: '',
        });
        unreadable.signal.throwIfAborted();
        return response;
      } finally {
        files.delete(ticket);
      }
    },
  };
}

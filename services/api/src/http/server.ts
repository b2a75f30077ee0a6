import type { Running } from '@feedwright/runtime';
import Fastify, { type FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { sendError } from './errors';

export interface ServerOptions {
  log: Logger;
  /** Default: loopback. */
  host?: string;
  /** Default: any that is free. */
  port?: number;
}

export interface Server extends Running {
  url: string;
}

const JSON_BYTES_MAX = 8 * 2 ** 20;
/** Lets an upload be read, hashed and written in large pieces. */
const READ_AHEAD_BYTES = 2 ** 20;
const SHUTDOWN_GRACE_MS = 10_000;

// The route table does all validation. Fastify's own compilers would only slow down every command's start.
const unused = () => (): never => {
  throw new Error('Routes have no JSON Schema.');
};

export function createApp(log: Logger): FastifyInstance {
  const app = Fastify({
    http: { highWaterMark: READ_AHEAD_BYTES },
    bodyLimit: JSON_BYTES_MAX,
    exposeHeadRoutes: false,
    return503OnClosing: false,
    schemaController: { compilersFactory: { buildValidator: unused, buildSerializer: unused } },
    frameworkErrors: (error, _request, reply) => sendError(reply, error, log),
  });
  app.setErrorHandler((error, _request, reply) => sendError(reply, error, log));
  app.addHook('onRequest', async (_request, reply) => {
    reply.header('x-content-type-options', 'nosniff').header('referrer-policy', 'no-referrer');
  });
  return app;
}

/** `stop` lets requests in flight finish, for a while. */
export async function listen(
  app: FastifyInstance,
  { host = '127.0.0.1', port = 0 }: ServerOptions,
): Promise<Server> {
  const url = await app.listen({ host, port });
  return {
    url,
    async stop() {
      // Node closes only the connections that are idle now, not those that become so.
      const sweep = setInterval(() => app.server.closeIdleConnections(), 10);
      const deadline = setTimeout(() => app.server.closeAllConnections(), SHUTDOWN_GRACE_MS);
      await app.close();
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}

import { Refusal, ROUTES, type Limits, type Route, type RouteKey } from '@feedwright/contracts';
import { checkFileSize } from '@feedwright/intake';
import type { FastifyInstance, FastifyReply, FastifyRequest, RouteOptions } from 'fastify';
import * as COMMANDS from '../commands/all';
import type { Context, Download } from '../commands/command';
import { requireCaller, type Authenticate } from './authenticate';
import { OpenStreams } from './open-streams';
import { splitKey } from './placement';
import { readInput } from './read-input';
import { sendDownload, sendServerSentEvents, type Streaming } from './streams';

export interface Serving {
  resources: Omit<Context, 'caller' | 'signal'>;
  authenticate: Authenticate;
  /** Throws when the caller has asked too often. */
  limitRate?(request: FastifyRequest, reply: FastifyReply): Promise<void>;
  /** Gives the file of a request from this same process, which need not pass through the socket. */
  handedOver?(headers: FastifyRequest['headers']): AsyncIterable<Uint8Array> | undefined;
  stopping: AbortSignal;
}

/** Each command checks its own types against its route. Here they are all treated alike. */
type AnyCommand = ((context: Context, input: object) => Promise<unknown>) & { route: RouteKey };

const METHODS = ['GET', 'POST', 'DELETE'];
/** A sender that falls silent would otherwise hold its connection and half a stored file for ever. */
const STALLED_UPLOAD_MS = 5 * 60_000;

export function addRoutes(app: FastifyInstance, serving: Serving): void {
  const commands = Object.values(COMMANDS) as AnyCommand[];
  const streams = new OpenStreams();
  const addAll = (scope: FastifyInstance, upload: boolean): void => {
    for (const run of commands)
      if ('upload' in ROUTES[run.route] === upload) scope.route(routeOf(run, serving, streams));
  };

  void app.register(
    async (v1) => {
      // Before any body is read, and for unknown addresses too.
      v1.addHook('onRequest', async (request, reply) => {
        reply.header('cache-control', 'no-store');
        request.caller = await serving.authenticate(request);
        await serving.limitRate?.(request, reply);
        requireCaller(request.caller);
        if (request.is404) refuseAddress(request, reply);
      });
      v1.setNotFoundHandler(refuseAddress);
      v1.removeContentTypeParser('text/plain');
      addAll(v1, false);
      await v1.register(async (uploads) => {
        // The content decides what a file is, and it is never held in memory.
        uploads.removeAllContentTypeParsers();
        uploads.addContentTypeParser('*', (_request, _body, done) => done(null));
        addAll(uploads, true);
      });
    },
    { prefix: '/v1' },
  );
}

function refuseAddress({ url, server }: FastifyRequest, reply: FastifyReply): never {
  const allowed = METHODS.filter((method) => server.findRoute({ method, url }));
  if (allowed.length === 0)
    throw new Refusal('not_found', 'There is no such route. /openapi.json lists them.');
  reply.header('allow', allowed.join(', '));
  throw new Refusal('request.wrong_method', `This address takes ${allowed.join(' or ')}.`);
}

function routeOf(
  run: AnyCommand,
  { resources, authenticate, handedOver, stopping }: Serving,
  streams: OpenStreams,
): RouteOptions {
  const route: Route = ROUTES[run.route];
  const { method, path } = splitKey(run.route);
  return {
    method,
    url: path.slice('/v1'.length).replace(/\{(\w+)\}/g, ':$1'),
    async handler(request, reply) {
      const answered = new AbortController();
      reply.raw.once('close', () => answered.abort());
      if (reply.raw.destroyed) answered.abort();
      const context = { ...resources, caller: requireCaller(request.caller), signal: answered.signal };
      const input = readInput(run.route, route, request);
      const result = await run(
        context,
        route.upload
          ? { ...input, file: handedOver?.(request.headers) ?? fileOf(request, resources.limits) }
          : input,
      );
      if ('answer' in route) return reply.status(route.status ?? 200).send(result);

      if (!('download' in route) || (result as Download).endless)
        streams.admit(context.caller, reply, answered.signal);
      const streaming: Streaming = {
        stopping,
        checkToken: () => authenticate(request).then(requireCaller),
        onFailure: (error) => resources.log.warn({ err: error, route: run.route }, 'an answer was cut short'),
      };
      return 'download' in route
        ? sendDownload(reply, result as Download, streaming)
        : sendServerSentEvents(reply, result as AsyncIterable<unknown>, streaming);
    },
  };
}

async function* fileOf({ raw, headers }: FastifyRequest, limits: Limits): AsyncIterable<Uint8Array> {
  if (/^multipart\//i.test(headers['content-type'] ?? '')) {
    throw new Refusal(
      'request.invalid',
      'Send the file itself as the body, not a form: curl --data-binary @FILE.',
    );
  }
  checkFileSize(Number(headers['content-length'] ?? 0), limits);
  // With nobody listening for the timeout, the server closes the connection.
  const { socket } = raw;
  socket.setTimeout(STALLED_UPLOAD_MS);
  try {
    // The connection must outlive a refusal half way, or the answer could not be sent.
    yield* raw.iterator({ destroyOnReturn: false });
  } finally {
    socket.setTimeout(0);
  }
}

import type {
  AnswerOf,
  CURSOR_HEADER,
  ErrorBody,
  ImportProgress,
  InputOf,
  Page,
  RouteKey,
  RoutesWith,
} from '@feedwright/contracts';
import { linesOf, textOf } from './body';
import { fetchTransport, type FileContent, type HttpResponse, type Transport } from './transport';

/** The server's refusal. Branch on `code`; `message` is written for people. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly mistakes?: ErrorBody['mistakes'],
  ) {
    super(message);
  }
}

export interface ClientOptions {
  /** Such as `http://127.0.0.1:8080`. In a browser, `''` is the page's own server. */
  url: string;
  token: string;
  transport?: Transport;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface Download {
  fileName: string;
  /** Of an export: where the catalog's events go on. */
  cursor: string | undefined;
  body: AsyncIterable<Uint8Array>;
}

export type RequestOf<Key extends RouteKey> =
  Key extends RoutesWith<{ upload: true }> ? InputOf<Key> & { file: FileContent } : InputOf<Key>;

type JsonRoute = RoutesWith<{ answer: unknown }>;
type PagedRoute = { [Key in JsonRoute]: AnswerOf<Key> extends Page<unknown> ? Key : never }[JsonRoute];

export interface Client {
  /** `call('POST /v1/imports/{id}/approve', { id, plan })`. An upload takes its content as `file`. */
  call<Key extends JsonRoute>(
    route: Key,
    input: RequestOf<Key>,
    options?: CallOptions,
  ): Promise<AnswerOf<Key>>;
  /** Every page of a list in turn. */
  pages<Key extends PagedRoute>(
    route: Key,
    input: InputOf<Key>,
    options?: CallOptions,
  ): AsyncIterable<AnswerOf<Key>>;
  download<Key extends RoutesWith<{ download: unknown }>>(
    route: Key,
    input: InputOf<Key>,
    options?: CallOptions,
  ): Promise<Download>;
  /** An import's state now, then each change until it ends. Waiting for approval is not an end. */
  watch(id: string, options?: CallOptions): AsyncIterable<ImportProgress>;
}

const CURSOR: typeof CURSOR_HEADER = 'feedwright-cursor';

export function createClient({ url, token, transport = fetchTransport }: ClientOptions): Client {
  async function send(route: RouteKey, input: object, { signal }: CallOptions = {}): Promise<HttpResponse> {
    const { path, headers, ...request } = encodeRequest(route, input);
    const response = await transport({
      ...request,
      url: url.replace(/\/$/, '') + path,
      headers: { ...headers, authorization: `Bearer ${token}` },
      signal,
    });
    if (response.status >= 300) throw await errorOf(response);
    return response;
  }

  // The server answers with what the route table says; the client loads no schema to check it again.
  const call = async <Answer>(route: RouteKey, input: object, options?: CallOptions): Promise<Answer> =>
    JSON.parse(await textOf((await send(route, input, options)).body)) as Answer;

  return {
    call,

    async *pages<Key extends PagedRoute>(route: Key, input: InputOf<Key>, options?: CallOptions) {
      for (let request = input; ;) {
        const page = await call<AnswerOf<Key> & Page<unknown>>(route, request, options);
        yield page;
        if (page.next === null) return;
        request = { ...input, after: page.next };
      }
    },

    async download(route, input, options) {
      const { header, body } = await send(route, input, options);
      return { fileName: fileNameOf(header('content-disposition') ?? ''), cursor: header(CURSOR), body };
    },

    async *watch(id, options) {
      const { body } = await send('GET /v1/imports/{id}/progress', { id }, options);
      for await (const line of linesOf(body)) {
        if (line.startsWith('data: ')) yield JSON.parse(line.slice('data: '.length)) as ImportProgress;
      }
    },
  };
}

function fileNameOf(disposition: string): string {
  const encoded = /filename\*=UTF-8''([^;]+)/.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : (/filename="(.+)"/.exec(disposition)?.[1] ?? 'download');
}

/** Puts each part of a flat input where the `Route` type says that it travels. */
function encodeRequest(
  route: RouteKey,
  { file, idempotencyKey, ...input }: { file?: FileContent; idempotencyKey?: string },
): { method: string; path: string; headers: Record<string, string>; body?: string | FileContent } {
  const [method = '', template = ''] = route.split(' ');
  const rest = new Map<string, unknown>(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const part = encodeURIComponent(String(rest.get(name)));
    rest.delete(name);
    return part;
  });
  const headers: Record<string, string> =
    idempotencyKey === undefined ? {} : { 'idempotency-key': idempotencyKey };

  if (method === 'POST' && file === undefined) {
    const body = JSON.stringify(Object.fromEntries(rest));
    return { method, path, headers: { ...headers, 'content-type': 'application/json' }, body };
  }
  const query = new URLSearchParams();
  for (const [name, value] of rest) for (const entry of [value].flat()) query.append(name, String(entry));
  if (file !== undefined) headers['content-type'] = 'application/octet-stream';
  return { method, path: query.size > 0 ? `${path}?${query}` : path, headers, body: file };
}

async function errorOf({ status, header, body }: HttpResponse): Promise<ApiError> {
  const text = await textOf(body);
  if (!header('content-type')?.startsWith('application/problem+json')) {
    return new ApiError(status, 'unexpected_answer', `The server answered with HTTP status ${status}.`);
  }
  const { code, detail, mistakes } = JSON.parse(text) as ErrorBody;
  return new ApiError(status, code, detail, mistakes);
}

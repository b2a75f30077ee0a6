import type { Dispatcher, Response } from 'undici';
import { AddressRefused, checkedLookup, reachableAddresses, type AddressRule } from './addresses';

export interface HttpRequest {
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  /** Headers that go to the URL's own origin, and never to one that it redirects to. */
  credentials?: Record<string, string>;
  body?: string | Buffer;
  signal: AbortSignal;
}

/** The standard `Response`. Read or cancel its body. */
export type HttpResponse = Response;

/** No answer came. The message names the host and the cause, never a path, a query or a header. */
export class RequestFailed extends Error {}

const REDIRECTS_MAX = 5;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/** Only a GET follows redirects, and each of them is checked like the first URL. */
export function httpClient(
  mayReach: AddressRule,
): (url: string | URL, request: HttpRequest) => Promise<HttpResponse> {
  let dispatcher: Dispatcher | undefined;

  async function send(url: URL, { method, headers, body, signal }: HttpRequest): Promise<HttpResponse> {
    if (!/^https?:$/.test(url.protocol))
      throw new RequestFailed('Only http and https addresses can be requested.');
    const { Agent, fetch } = await import('undici');
    dispatcher ??= new Agent({ connect: { lookup: checkedLookup(mayReach) } });
    try {
      // A socket calls `lookup` only for a name, so an address written out is checked here.
      if (/^(\[.*]|[\d.]+)$/.test(url.hostname)) await reachableAddresses(url.hostname, mayReach);
      return await fetch(url, { method, headers, body, signal, dispatcher, redirect: 'manual' });
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error, url);
    }
  }

  return async (address, request) => {
    const first = new URL(address);
    let url = first;
    for (let redirects = 0; redirects <= REDIRECTS_MAX; redirects++) {
      const credentials = isSameSite(first, url) ? request.credentials : {};
      const headers = { 'user-agent': 'Feedwright', ...request.headers, ...credentials };
      const response = await send(url, { ...request, headers });
      const location = response.headers.get('location');
      if (request.method === 'POST' || !location || !REDIRECT_STATUSES.includes(response.status))
        return response;
      await response.body?.cancel();
      if (!URL.canParse(location, url.href))
        throw new RequestFailed(`${url.host} redirects to a malformed address.`);
      url = new URL(location, url);
    }
    throw new RequestFailed(`${first.host} redirects more than ${REDIRECTS_MAX} times.`);
  };
}

/** The same origin, or its move from http to https. */
const isSameSite = (first: URL, url: URL): boolean =>
  url.origin === first.origin || (url.host === first.host && url.protocol === 'https:');

function explain(error: unknown, { host }: URL): Error {
  // `fetch` wraps what went wrong, and its own messages may quote the URL or a header.
  const cause = Object(error).cause ?? error;
  if (cause instanceof AddressRefused) return cause;
  return new RequestFailed(
    `The request to ${host} failed (${Object(cause).code ?? 'it is not a valid request'}).`,
  );
}

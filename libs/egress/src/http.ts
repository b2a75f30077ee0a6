import type { Dispatcher } from 'undici';
import { AddressRefused, checkedLookup, reachableAddresses, type AddressRule } from './addresses';
import { Cookies } from './cookies';
import { ACCEPTED_ENCODINGS, addressIn, responseOf, type HttpResponse } from './response';

export interface HttpRequest {
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  /** Headers that go to the URL's own origin, and never to one that it redirects to. */
  credentials?: Record<string, string>;
  /** For requests that belong together. Without it, cookies last through the redirects. */
  cookies?: Cookies;
  body?: string | Buffer;
  signal: AbortSignal;
}

/** No answer came. The message names the host and the cause, never a path, a query or a header. */
export class RequestFailed extends Error {}

const INVALID = 'UND_ERR_INVALID_ARG';
const REDIRECTS_MAX = 5;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const USUAL_HEADERS = { 'user-agent': 'Feedwright', accept: '*/*', 'accept-encoding': ACCEPTED_ENCODINGS };

/** Only a GET follows redirects, and each of them is checked like the first URL. */
export function httpClient(
  mayReach: AddressRule,
): (url: string | URL, request: HttpRequest) => Promise<HttpResponse> {
  let dispatcher: Dispatcher | undefined;

  async function send(url: URL, { method, headers, body, signal }: HttpRequest): Promise<HttpResponse> {
    if (!/^https?:$/.test(url.protocol))
      throw new RequestFailed('Only http and https addresses can be requested.');
    const { Agent, request } = await import('undici');
    dispatcher ??= new Agent({ connect: { lookup: checkedLookup(mayReach) } });
    try {
      // A socket calls `lookup` only for a name, so an address written out is checked here.
      if (/^(\[.*]|[\d.]+)$/.test(url.hostname)) await reachableAddresses(url.hostname, mayReach);
      return responseOf(url, await request(url, { method, headers, body, signal, dispatcher }));
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error, url);
    }
  }

  return async (address, request) => {
    const first = new URL(address);
    const { cookies = new Cookies() } = request;
    let url = first;
    for (let redirects = 0; redirects <= REDIRECTS_MAX; redirects++) {
      const credentials = isSameSite(first, url) ? request.credentials : {};
      const headers: Record<string, string> = { ...USUAL_HEADERS, ...request.headers, ...credentials };
      const cookie = await cookies.headerFor(url);
      if (cookie) headers.cookie = headers.cookie ? `${headers.cookie}; ${cookie}` : cookie;
      const response = await send(url, { ...request, headers });
      if (request.method === 'POST') return response;
      await cookies.keep(response);
      const location = addressIn(response.headers.get('location') ?? '');
      if (!location || !REDIRECT_STATUSES.includes(response.status)) return response;
      await response.body.cancel();
      if (!URL.canParse(location, url.href))
        throw new RequestFailed(`${url.host} redirects to a malformed address.`);
      url = new URL(location, url);
    }
    throw new RequestFailed(`${first.host} redirects more than ${REDIRECTS_MAX} times.`);
  };
}

/** The same origin, or its move from http to https. */
export const isSameSite = (first: URL, url: URL): boolean =>
  url.origin === first.origin || (url.host === first.host && url.protocol === 'https:');

function explain(error: unknown, { host }: URL): Error {
  if (error instanceof AddressRefused) return error;
  // The library's own messages may quote the URL or a header.
  const { code = INVALID } = Object(error);
  return new RequestFailed(
    `The request to ${host} failed (${code === INVALID ? 'it is not a valid request' : code}).`,
  );
}

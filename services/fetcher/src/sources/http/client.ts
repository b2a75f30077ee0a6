import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SourceDefinition } from '@feedwright/contracts';
import { Cookies, isSameSite, retryAfterMs, type HttpRequest, type HttpResponse } from '@feedwright/egress';
import { backoffMs } from '@feedwright/runtime';
import { userOf } from '../location';
import { ComeBackLater, type Visit } from '../source';
import { basicAuthorization, OAuthTokens } from './oauth';

const TRIES_MAX = 6;
const BUSY_BACKOFF = { firstMs: 1_000 };
const FIRST_WAIT_MS_MAX = 60_000;
/** Giving up would lose the pages read so far, and a long list might then never be read to its end. */
const LATER_WAIT_MS_MAX = 900_000;
const WAIT_SLICE_MS = 30_000;

/** The requests of one pull. It adds the source's credentials, and waits when the server says so. */
export class Client {
  readonly url: URL;
  private readonly cookies = new Cookies();
  private readonly tokens: OAuthTokens | undefined;
  private waitMsMax = FIRST_WAIT_MS_MAX;

  constructor(
    private readonly definition: SourceDefinition,
    private readonly visit: Visit,
  ) {
    this.url = Object.assign(new URL(definition.url), { username: '' });
    this.tokens =
      definition.oauth &&
      new OAuthTokens(definition.oauth, visit.egress, (url, request) => this.patiently(url, request));
  }

  async get(address: URL, headers?: Record<string, string>): Promise<HttpResponse> {
    const url = new URL(address);
    const isOwn = isSameSite(this.url, url);
    for (const [name, secret] of Object.entries((isOwn && this.definition.query) || {})) {
      url.searchParams.set(name, this.visit.egress.secret(secret));
    }
    const send = async (): Promise<HttpResponse> =>
      this.patiently(url, { headers, credentials: isOwn ? await this.credentials() : {} });
    let response = await send();
    // A token may be revoked, or expire during a wait.
    if (response.status === 401 && this.tokens) {
      await response.body.cancel();
      this.tokens.forget();
      response = await send();
    }
    this.waitMsMax = LATER_WAIT_MS_MAX;
    return response;
  }

  private async credentials(): Promise<Record<string, string>> {
    const { password, token, headers = {} } = this.definition;
    const { secret } = this.visit.egress;
    const credentials = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), secret(value)]);
    const user = userOf(this.definition);
    const bearer = token ? secret(token) : await this.tokens?.current();
    if (bearer) credentials.push(['authorization', `Bearer ${bearer}`]);
    else if (user)
      credentials.push(['authorization', basicAuthorization(user, password ? secret(password) : '')]);
    return Object.fromEntries(credentials);
  }

  private async patiently(url: URL, request: Omit<HttpRequest, 'signal'>): Promise<HttpResponse> {
    const { egress, signal, onProgress } = this.visit;
    for (let tries = 1; ; tries++) {
      const response = await egress.request(url, { ...request, cookies: this.cookies, signal });
      onProgress();
      const { status, headers } = response;
      const saysWhen = headers.has('retry-after');
      if (status !== 429 && !(status === 503 && saysWhen)) return response;
      await response.body.cancel();
      const waitMs = saysWhen ? retryAfterMs(response) : backoffMs(tries - 1, BUSY_BACKOFF);
      if (waitMs > this.waitMsMax || tries === TRIES_MAX) {
        const cause = saysWhen
          ? `and asks for a wait of ${Math.ceil(waitMs / 1_000)} seconds`
          : `${tries} times`;
        throw new ComeBackLater(`${answered(status)} ${cause}.`, waitMs);
      }
      // In slices, because this is not the server's silence.
      for (let leftMs = waitMs; leftMs > 0; leftMs -= WAIT_SLICE_MS) {
        await sleep(Math.min(leftMs, WAIT_SLICE_MS), undefined, { signal });
        onProgress();
      }
    }
  }
}

const answered = (status: number): string =>
  `The server answered ${status} (${STATUS_CODES[status] ?? 'unknown'})`;

export const isWhole = ({ status }: HttpResponse): boolean => status === 200 || status === 203;

export function statusError({ status }: HttpResponse): Error {
  const advice = status === 401 || status === 403 ? " Check the source's credentials." : '';
  return new Error(`${answered(status)}.${advice}`);
}

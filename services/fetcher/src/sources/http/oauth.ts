import type { SourceDefinition } from '@feedwright/contracts';
import type { Egress, HttpRequest, HttpResponse } from '@feedwright/egress';
import * as z from 'zod';
import { readAtMost } from './body';

type Send = (url: URL, request: Omit<HttpRequest, 'signal'>) => Promise<HttpResponse>;

const ANSWER_BYTES_MAX = 2 ** 20;
/** Of a token's lifetime, so that it does not expire on its way. */
const SHARE_USED = 0.9;

const granted = z.object({ access_token: z.string().min(1), expires_in: z.coerce.number().catch(0) });
// Only the standard's codes are repeated, since free text may quote the secret.
const denied = z.object({
  error: z.string().regex(/^(invalid|unauthorized|unsupported|access)_[a-z_]{1,20}$/),
});

export const basicAuthorization = (user: string, password: string): string =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

/** Access tokens by OAuth 2's client credentials grant (RFC 6749, 4.4). They live in memory, for one pull. */
export class OAuthTokens {
  private token: { value: string; renewAtMs: number } | undefined;

  constructor(
    private readonly settings: NonNullable<SourceDefinition['oauth']>,
    private readonly egress: Egress,
    private readonly send: Send,
  ) {}

  async current(): Promise<string> {
    if (!this.token || this.token.renewAtMs <= Date.now()) {
      const { access_token: value, expires_in: seconds } = await this.obtain();
      this.token = { value, renewAtMs: Date.now() + (seconds || Infinity) * 1_000 * SHARE_USED };
    }
    return this.token.value;
  }

  forget(): void {
    this.token = undefined;
  }

  private async obtain(): Promise<z.output<typeof granted>> {
    const { tokenUrl, clientId } = this.settings;
    const secret = this.egress.secret(this.settings.clientSecret);
    const authorization = basicAuthorization(encodeURIComponent(clientId), encodeURIComponent(secret));
    let answer = await this.ask({}, { authorization });
    // The standard has every server take Basic, yet many take the secret only in the form.
    if ([400, 401, 403].includes(answer.status)) {
      answer = await this.ask({ client_id: clientId, client_secret: secret }, {});
    }
    const grant = granted.safeParse(answer.content).data;
    if (grant) return grant;
    const code = denied.safeParse(answer.content).data?.error;
    throw new Error(
      `${new URL(tokenUrl).host} gave no access token: it answered ${answer.status}${code ? ` (${code})` : ''}. Check source.oauth and its secret.`,
    );
  }

  private async ask(
    fields: Record<string, string>,
    credentials: Record<string, string>,
  ): Promise<{ status: number; content?: unknown }> {
    const { tokenUrl, scope, audience } = this.settings;
    const form = new URLSearchParams({ grant_type: 'client_credentials', ...fields });
    if (scope) form.set('scope', scope);
    if (audience) form.set('audience', audience);
    const { status, body } = await this.send(new URL(tokenUrl), {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded', accept: 'application/json' },
      credentials,
      body: form.toString(),
    });
    try {
      return { status, content: JSON.parse(String(await readAtMost(body, ANSWER_BYTES_MAX))) };
    } catch {
      return { status };
    }
  }
}

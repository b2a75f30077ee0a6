import { STATUS_CODES } from 'node:http';
import type { SourceDefinition } from '@feedwright/contracts';
import { BodyIncomplete, type Egress, type HttpResponse } from '@feedwright/egress';
import { parse as parseDisposition } from 'content-disposition';
import { userOf } from './location';
import { type Conditions, type Offer, type Source } from './source';
import { refuseWebPage } from './web-page';

const FILE_NAME_CHARACTERS_MAX = 255;
const WHOLE_FILE_STATUSES = [200, 203];

export function httpSource(definition: SourceDefinition, egress: Egress, signal: AbortSignal): Source {
  return {
    async offers(conditions) {
      const url = Object.assign(new URL(definition.url), { username: '' });
      for (const [name, secret] of Object.entries(definition.query ?? {})) {
        url.searchParams.set(name, egress.secret(secret));
      }
      const credentials = credentialsOf(definition, egress);
      const response = await egress.request(url, { headers: conditions, credentials, signal });
      const { status } = response;
      if (status === 304) return 'unchanged';
      if (WHOLE_FILE_STATUSES.includes(status)) return [offerOf(url, response)];
      const advice = status === 401 || status === 403 ? " Check the source's credentials." : '';
      throw new Error(`The server answered ${status} (${STATUS_CODES[status] ?? 'unknown'}).${advice}`);
    },
  };
}

function credentialsOf(definition: SourceDefinition, egress: Egress): Record<string, string> {
  const { password, token, headers = {} } = definition;
  const credentials = Object.entries(headers).map(([name, secret]) => [
    name.toLowerCase(),
    egress.secret(secret),
  ]);
  const user = userOf(definition);
  if (token) credentials.push(['authorization', `Bearer ${egress.secret(token)}`]);
  else if (user) {
    const pair = `${user}:${password ? egress.secret(password) : ''}`;
    credentials.push(['authorization', `Basic ${Buffer.from(pair).toString('base64')}`]);
  }
  return Object.fromEntries(credentials);
}

function offerOf(url: URL, response: HttpResponse): Offer {
  const { headers } = response;
  const given = parseDisposition(headers.get('content-disposition') ?? 'inline').parameters.filename;
  const fileName = (given || url.pathname.split('/').at(-1) || url.hostname)
    .replace(/\p{Cc}/gu, '')
    .slice(-FILE_NAME_CHARACTERS_MAX);
  // Of a compressed answer, the length is not that of the file.
  const length = headers.has('content-encoding') ? null : headers.get('content-length');
  const bytes = length === null ? undefined : Number(length);
  return {
    name: '',
    fileName,
    stamp: `${headers.get('etag')} ${headers.get('last-modified')}`,
    modifiedAt: new Date(Date.parse(headers.get('last-modified') ?? '') || Date.now()),
    bytes,
    mayBeGrowing: false,
    conditions: conditionsOf(response),
    read: () => refuseWebPage(readBody(response, fileName)),
  };
}

function conditionsOf({ headers }: HttpResponse): Conditions {
  const [etag, modified] = [headers.get('etag'), headers.get('last-modified')];
  // Times are in whole seconds, so a file from this very second could change again unnoticed.
  const isPast =
    modified && Date.parse(modified) + 1_000 <= (Date.parse(headers.get('date') ?? '') || Date.now());
  return { ...(etag && { 'if-none-match': etag }), ...(isPast && { 'if-modified-since': modified }) };
}

async function* readBody({ body }: HttpResponse, fileName: string): AsyncIterable<Uint8Array> {
  try {
    yield* body;
  } catch (error) {
    throw error instanceof BodyIncomplete
      ? new Error(`The download of ${fileName} ${error.message}.`)
      : error;
  }
}

import type { FileSettings, SourceDefinition } from '@feedwright/contracts';
import type { HttpResponse } from '@feedwright/egress';
import { parse as parseDisposition } from 'content-disposition';
import { comingDayIn } from '../name-pattern';
import { nextLinkOf } from '../pages/next-page';
import { joinPages } from '../pages/join-pages';
import { refuseFirstOfMany } from '../pages/first-of-many';
import { PageWalk } from '../pages/page-walk';
import type { Conditions, Offer, Source, Visit } from '../source';
import { download } from './body';
import { Client, isWhole, statusError } from './client';

const FILE_NAME_CHARACTERS_MAX = 255;

export function httpSource(definition: SourceDefinition, file: FileSettings, visit: Visit): Source {
  const { pages } = definition;
  return {
    async offers(conditions) {
      const client = new Client(definition, visit);
      const walk = new PageWalk(typeof pages === 'object' ? pages : { next: 'link' }, file, client, visit);
      const response = await client.get(walk.firstUrl, conditions);
      if (response.status === 304) return 'unchanged';
      if (!isWhole(response)) throw statusError(response);
      const found = offerOf(client.url, response);
      const offer = { ...found, namedTime: comingDayIn(found.fileName, definition) };
      if (pages === 'none') return [offer];
      if (!pages && !nextLinkOf(response)) {
        return [{ ...offer, read: () => refuseFirstOfMany(offer.read(), response, file) }];
      }
      // The first page's size, time and ETag say nothing about the others.
      const unknown = { bytes: undefined, stamp: '', modifiedAt: new Date(), conditions: {} };
      return [{ ...offer, ...unknown, read: () => joinPages(walk.from(response)) }];
    },
  };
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
    read: () => download(response, `The download of ${fileName}`),
  };
}

function conditionsOf({ headers }: HttpResponse): Conditions {
  const [etag, modified] = [headers.get('etag'), headers.get('last-modified')];
  // Times are in whole seconds, so a file from this very second could change again unnoticed.
  const isPast =
    modified && Date.parse(modified) + 1_000 <= (Date.parse(headers.get('date') ?? '') || Date.now());
  return { ...(etag && { 'if-none-match': etag }), ...(isPast && { 'if-modified-since': modified }) };
}

import type { Paging } from '@feedwright/contracts';
import { addressIn, type HttpResponse } from '@feedwright/egress';
import { isNothing } from './announcements';
import type { Page } from './page';

const LINK = /<([^>]*)>((?:[^,"]|"[^"]*")*)/g;
const RELATION = /;\s*rel\s*=\s*(?:"([^"]*)"|([^\s;]+))/i;

/** The address in `Link: <…>; rel="next"` (RFC 8288). */
export function nextLinkOf({ headers }: Pick<HttpResponse, 'headers'>): string | undefined {
  for (const [, address = '', parameters = ''] of (headers.get('link') ?? '').matchAll(LINK)) {
    const [, quoted, bare = ''] = RELATION.exec(parameters) ?? [];
    if (/(^|[\s'])next([\s']|$)/i.test(quoted ?? bare)) return addressIn(address);
  }
  return undefined;
}

export function withParameter(url: URL, name: string, value: string | number): URL {
  const changed = new URL(url);
  changed.searchParams.set(name, String(value));
  return changed;
}

/** No page of such a list names the next, so it goes on until one is empty. */
export const isCounted = ({ next, from }: Paging): boolean => next === undefined && from === undefined;

export function firstUrlOf(paging: Paging, url: URL): URL {
  const name = isCounted(paging) && (paging.param ?? paging.offset);
  return name && !url.searchParams.has(name) ? withParameter(url, name, paging.offset ? 0 : 1) : url;
}

/** The address after that of `page`, which was asked for as `url`. Undefined if the page names none. */
export function nextUrlOf({ next, param, from, offset }: Paging, url: URL, page: Page): URL | undefined {
  const name = param ?? offset;
  if (name === undefined) {
    const link = (next === 'link' ? nextLinkOf(page.response) : next && page.valueAt(next)) ?? '';
    return isNothing(link) ? undefined : resolve(link, page.response.url, next);
  }
  if (from !== undefined) {
    const cursor = page.valueAt(from) ?? '';
    return isNothing(cursor) ? undefined : withParameter(url, name, cursor);
  }
  const step = offset ? (page.records?.length ?? 0) : 1;
  return withParameter(url, name, Number(url.searchParams.get(name)) + step);
}

function resolve(link: string, base: URL, setting = ''): URL {
  if (!URL.canParse(link, base.href) || (setting !== 'link' && !/[/?.]/.test(link))) {
    throw new Error(
      `${setting} holds no address. For a cursor, set source.pages to { param: NAME, from: PATH }.`,
    );
  }
  const url = new URL(link, base);
  // Behind a proxy, a server often writes http for its own https address.
  if (url.host === base.host && base.protocol === 'https:') url.protocol = 'https:';
  return url;
}

import type { Fact, Page } from './page';

/** What a page says about the other pages, in the spellings that APIs usually have. */
export interface Announcements {
  next?: Fact;
  hasMore?: Fact;
  /** It says that it has no more. */
  isLast: boolean;
  total?: Fact;
  pageCount?: Fact;
}

// Each is matched against a name in small letters, without punctuation.
const NEXT =
  /^(next(page|records?)?(url|uri|link|href|token|cursor|offset|number|key|marker)?|continuation(token)?|resumptiontoken|scrollid|cursor)$/;
const HAS_MORE = /^((has|is)?(more|next)(pages?|results|items|records|data)?(available)?|(is)?truncated)$/;
const IS_LAST = /^((is)?last(page)?|done)$/;
const THINGS = '(results?|items?|records?|elements|entries|products?|articles?|rows?|hits)';
const TOTAL = new RegExp(
  `^(total(numberof)?${THINGS}?(count|size)?|${THINGS}?(count|total)|num(berof)?(found|${THINGS}))$`,
);
const PAGE_COUNT = /^(total(numberof)?pages?(count)?|pages?(count|total)|num(berof)?pages|lastpage|pages)$/;

/** These mean anything, unless they stand beside the records or in a part about the pages. */
const VAGUE = /^(next|cursor|more|last|done|total|count|pages)$/;
const ABOUT_PAGES = /meta|pag(e|ing|ination)|link|info|result|response|cursor|odata|header/i;
const HEADERS = ['x-total-count', 'x-total', 'x-wp-total', 'x-total-pages', 'x-wp-totalpages', 'x-next-page'];

const isYes = (value: string): boolean => /^(true|yes|y|1)$/i.test(value);
const isNo = (value: string): boolean => /^(false|no|n|0)$/i.test(value);
/** How APIs spell "there is no next page". */
export const isNothing = (value: string): boolean => /^(|null|false|0|-1)$/i.test(value);

export const announcingHeaders = (headers: Headers): Fact[] =>
  HEADERS.flatMap((name) => {
    const value = headers.get(name);
    return value === null ? [] : [{ path: `header:${name}`, value }];
  });

export function announcementsOf(page: Page): Announcements {
  const facts = [...page.facts, ...announcingHeaders(page.response.headers)].flatMap((fact) => {
    const [name, parent] = nameOf(fact.path);
    const isClear =
      !VAGUE.test(name) || ABOUT_PAGES.test(parent) || (page.recordPath ?? '').startsWith(parent);
    return isClear ? [{ ...fact, name }] : [];
  });
  const find = (names: RegExp, test: (value: string) => boolean): Fact | undefined =>
    facts.find(({ name, value }) => names.test(name) && test(value));
  // The smaller of two counts is that of this page.
  const largest = (names: RegExp): Fact | undefined =>
    facts
      .filter(({ name, value }) => names.test(name) && /^\d+$/.test(value))
      .sort((a, b) => Number(b.value) - Number(a.value))[0];

  // A bare `next` is a link or a number, and `last_page: 1` is a count.
  const hasMore = find(HAS_MORE, isYes) ?? find(IS_LAST, (value) => value === 'false');
  const isLast = !hasMore && Boolean(find(HAS_MORE, isNo) ?? find(/^(is)?last/, (value) => value === 'true'));
  const next = isLast ? undefined : find(NEXT, (value) => !isNothing(value));
  return { next, hasMore, isLast, total: largest(TOTAL), pageCount: largest(PAGE_COUNT) };
}

/** A path's last name, and what comes before it. In `next.href` and `link[rel=next].href` it is `next`. */
function nameOf(path: string): [name: string, parent: string] {
  const steps = path
    .replace(/^header:x-(wp-)?/, '')
    .replace(/(next)\]?[./]@?(href|url|uri|link|after)$/i, '$1')
    .replace(/\[@?rel=next$/i, '.next')
    .replace(/(total)\.value$/i, '$1');
  const start = steps.search(/[^./]*$/);
  const name = steps.slice(start).replace(/^.*:/, '');
  return [name.toLowerCase().replace(/[^a-z]/g, ''), steps.slice(0, Math.max(0, start - 1))];
}

/** A text that a page with no records has and `model` lacks. It may mean "no more", or "try again later". */
export const remarkOf = (page: Page, model: Page): Fact | undefined =>
  page.facts.find(
    ({ path, value }) =>
      /\p{L}/u.test(value) && !/prev|link|pag(e|ing|ination)/i.test(path) && !model.valueAt(path),
  );

/** Whether a page with no records says why. Some APIs send their errors with status 200. */
export function reportsError({ facts, lists }: Page): boolean {
  const isError = (path: string): boolean => /(^|[./:@])(errors?|fault|exception)/i.test(path);
  return (
    [...lists].some(([path, list]) => isError(path) && list.length > 0) ||
    facts.some(
      ({ path, value }) =>
        (isError(path) && !isNothing(value)) ||
        (/(^|[./@])(success|ok|status|ack)$/i.test(path) && /^(false|error|fail|[45]\d\d$)/i.test(value)),
    )
  );
}

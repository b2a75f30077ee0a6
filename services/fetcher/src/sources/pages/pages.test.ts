import { buffer } from 'node:stream/consumers';
import { sourceSchema } from '@feedwright/contracts';
import { openEgress, readEgressSettings } from '@feedwright/egress';
import { serveHttp } from '@feedwright/testing/http-server';
import { readRecords, refusalOf } from '@feedwright/testing/read-workbook';
import { openSource } from '../open-source';

const ITEMS = [...'ABCDE'].map((sku, index) => ({ sku, price: String(index + 1) }));
const egress = openEgress(readEgressSettings({ FEEDWRIGHT_SECRET_SHOP_WORD: 'sesame:+' }))({
  tenant: 'shop',
  operator: true,
});

let server, other, answer, ending;
beforeAll(async () => {
  other = await serveHttp(() => ({ status: 200, body: JSON.stringify(ITEMS) }));
  server = await serveHttp((request) => {
    const query = Object.fromEntries(new URL(request.url, server.url).searchParams);
    const { status = 200, headers, body } = answer({ ...request, ...query, page: Number(query.page ?? 1) });
    return { status, headers, body: typeof body === 'object' ? JSON.stringify(body) : body };
  });
});
beforeEach(() => {
  ending = new AbortController();
  server.requests.length = other.requests.length = 0;
});
afterEach(() => ending.abort());
afterAll(() => Promise.all([server.close(), other.close()]));

async function offerOf(api, settings = {}, file = {}) {
  answer = api;
  const source = sourceSchema.parse({ ...settings, url: `${server.url}items${settings.url ?? ''}` });
  const visit = { egress, signal: ending.signal, onProgress() {} };
  return (await (await openSource({ source, file, byOperator: true }, visit)).offers({}))[0];
}
const pull = async (...source) => buffer((await offerOf(...source)).read());
const records = async (api, settings, file) =>
  readRecords(await pull(api, settings, file), { settings: file });

const slice = (page, items = ITEMS) => items.slice(Math.max(0, page * 2 - 2), page * 2);
const after = (page) => (page < 3 ? `?page=${page + 1}` : null);
const link = (page) =>
  page < 3 ? { link: `</items?a=1,2>; rel="first", <${after(page)}>; rel="next"` } : {};
const xml = (items, name = 'widget') =>
  items.map(({ sku, price }) => `<${name}><sku>${sku}</sku><price>${price}</price></${name}>`).join('');
const csv = (items) => ['sku,price', ...items.map(({ sku, price }) => `${sku},${price}`)].join('\r\n');
const NUMBERED = { pages: { param: 'page' } };
const linked = ({ page }) => ({ headers: link(page), body: slice(page) });
const numbered = ({ page }) => ({ body: { data: slice(page) } });
/** The same API, with one page's answer replaced. */
const but = (api, number, instead) => (request) => (request.page === number ? instead : api(request));

describe('all pages give the records of one', () => {
  test.each([
    ['a Link header', undefined, linked],
    [
      'a link in the body',
      { next: 'links.next' },
      ({ page }) => ({ body: { links: { next: after(page) }, data: slice(page) } }),
    ],
    [
      'an OData link',
      { next: '@odata.nextLink' },
      ({ page }) => ({ body: { '@odata.nextLink': after(page), '@odata.count': 5, value: slice(page) } }),
    ],
    [
      'an Atom link',
      { next: "link[@rel='next']/@href" },
      ({ page }) => ({
        body: `<?xml version="1.0"?><list><link rel="self" href="x"/>${page < 3 ? `<link rel="next" href="${after(page)}"/>` : ''}${xml(slice(page))}</list>`,
      }),
    ],
    ['numbers', { param: 'page' }, numbered],
    [
      'numbers, in XML',
      { param: 'page', total: 'list/@size' },
      ({ page }) => ({ body: `<list size="5"><all>${xml(slice(page))}</all></list>` }),
    ],
    ['numbers, with 404 after a short page', { param: 'page' }, but(numbered, 4, { status: 404 })],
    [
      'numbers, with the last page again',
      { param: 'page' },
      ({ page }) => ({ body: { total: 5, data: slice(Math.min(page, 3)) } }),
    ],
    [
      'numbers, with a count for each page',
      { param: 'page' },
      ({ page }) => ({ body: { count: slice(page).length, total: slice(page).length, data: slice(page) } }),
    ],
    [
      'numbers, with an estimate',
      { param: 'page', total: 'none' },
      ({ page }) => ({ body: { total: 9 + page, data: slice(page) } }),
    ],
    ['an offset', { offset: 'skip' }, ({ skip }) => ({ body: { items: ITEMS.slice(+skip, +skip + 2) } })],
    [
      'a cursor too long for a float',
      { param: 'after', from: 'meta.end' },
      ({ after = '90071992547409930' }) => {
        const page = Number(after.at(-1)) + 1;
        return {
          body: `{"meta":{"end":9007199254740993${page},"has_more":${page < 3}},"data":${JSON.stringify(slice(page))}}`,
        };
      },
    ],
    [
      "the last record's key",
      { param: 'after', from: 'data[-1].sku' },
      ({ after = '' }) => ({ body: { data: ITEMS.filter(({ sku }) => sku > after).slice(0, 2) } }),
    ],
    [
      'numbers, with a remark after a short page',
      { param: 'page' },
      but(numbered, 4, { body: { data: [], note: 'No more' } }),
    ],
    [
      'a cursor in a header',
      { param: 'page', from: 'header:X-Go-On' },
      ({ page }) => ({ headers: { 'x-go-on': String(Math.min(4, page + 1)) }, body: slice(page) }),
    ],
    [
      'empty pages before and between',
      undefined,
      ({ page }) => ({
        headers: page < 6 ? { link: `<?page=${page + 1}>; rel=next` } : {},
        body: { facets: [{ name: 'size' }], products: page % 2 ? [] : slice(page / 2) },
      }),
    ],
    [
      'JSON Lines',
      undefined,
      ({ page }) => ({
        headers: link(page),
        body: slice(page)
          .map((item) => JSON.stringify(item))
          .join('\n'),
      }),
    ],
  ])('by %s', async (name, pages, api) => {
    const file = {
      records: name.startsWith('empty') ? 'products' : name.includes('Atom') ? 'widget' : undefined,
    };
    expect(await records(api, { pages }, file)).toEqual(ITEMS);
  });

  test('whatever the order of their paths', async () => {
    const items = [{ sku: 'A' }, { sku: 'B' }, { stock: '1', sku: 'C' }];
    expect(await records(({ page }) => ({ body: slice(page, items) }), NUMBERED)).toEqual(items);
  });

  test.each([undefined, { param: 'page' }])('CSV has its header once, by %j', async (pages) => {
    const api = ({ page }) => ({
      headers: { ...link(page), 'x-total-count': '5' },
      body: `\ufeff${csv(slice(page))}`,
    });
    expect(String(await pull(api, { pages })).replaceAll('\r', '')).toBe(
      `\ufeff${csv(ITEMS).replaceAll('\r', '')}\n`,
    );
  });

  test('a list that counts from 0 is refused until the address says so', async () => {
    const api = ({ page }) => numbered({ page: page + 1 });
    await expect(pull(api, NUMBERED)).rejects.toThrow('add page=0 to source.url');
    expect(await records(api, { ...NUMBERED, url: '?page=0' })).toEqual(ITEMS);
  });

  test('an empty list is an empty file, and a stored file that is cut short is refused', async () => {
    expect(await records(() => ({ body: { data: [] } }), NUMBERED, { records: 'data' })).toEqual([]);
    const stored = await pull(linked);
    for (const cut of [5, 9])
      expect(await refusalOf(stored.subarray(0, -cut))).toMatchObject({ code: 'file.damaged' });
  });

  test("the first page's ETag is not asked about, since the others may change alone", async () => {
    const offer = await offerOf(({ page }) => ({
      headers: { ...link(page), etag: '"1"' },
      body: slice(page),
    }));
    expect(offer.conditions).toEqual({});
  });
});

describe('no file comes of', () => {
  const withTotal =
    (total) =>
    ({ page }) => ({ body: { total: total(page), data: slice(page) } });
  test.each([
    ['Page 2: The server answered 500', {}, but(linked, 2, { status: 500 })],
    ['Page 3: The server answered 404', NUMBERED, but(numbered, 3, { status: 404 })],
    ['Page 2: It is cut short', {}, but(linked, 2, { body: '[{"sku":' })],
    ['Page 2: The server sent an HTML', {}, but(linked, 2, { body: '<html>Back soon</html>' })],
    ['Page 2: It has no list at data', NUMBERED, but(numbered, 2, { body: { message: 'Slow down' } })],
    [
      'Page 2: It reports an error',
      NUMBERED,
      but(numbered, 2, { body: { data: [], errors: [{ code: 7 }] } }),
    ],
    [
      'Page 2: It reports an error',
      NUMBERED,
      ({ page }) => ({ body: `<r>${page > 1 ? '<error>Busy</error>' : xml(slice(1))}</r>` }),
    ],
    [
      'by note that may not be the end',
      NUMBERED,
      but(numbered, 2, { body: { data: [], note: 'Try later' } }),
    ],
    [
      'by more that may not be the end',
      NUMBERED,
      ({ page }) => ({ body: { more: true, data: slice(page) } }),
    ],
    ['Page 2: It repeats an earlier page', { pages: { param: 'p' } }, numbered],
    ['Page 2: It repeats an earlier page', {}, () => linked({ page: 1 })],
    ['Page 2: It repeats 1 of', NUMBERED, but(numbered, 2, { body: { data: ITEMS.slice(1, 3) } })],
    ['total went from 5 to 4', NUMBERED, withTotal((page) => (page === 1 ? 5 : 4))],
    ['hold 5 records, but total is 6', NUMBERED, withTotal(() => 6)],
    ['hold 5 records, but total is 2', { pages: { param: 'page', total: 'total' } }, withTotal(() => 2)],
    ['no number at size', { pages: { param: 'page', total: 'size' } }, numbered],
    [
      'ended at page 3, but totalPages is 4',
      NUMBERED,
      ({ page }) => ({ body: { totalPages: 4, data: slice(page) } }),
    ],
    [
      'By next there is more',
      { pages: { next: 'nxet' } },
      ({ page }) => ({ body: { next: after(page), data: slice(page) } }),
    ],
    ['holds no address', { pages: { next: 'next' } }, () => ({ body: { next: 'abc', data: ITEMS } })],
    ['more than 2 pages', { pages: { next: 'link', max: 2 } }, linked],
    [
      '100 pages in a row are empty',
      {},
      ({ page }) => ({ headers: { link: `<?page=${page + 1}>; rel=next` }, body: [] }),
    ],
    [
      "first page's header",
      {},
      ({ page }) => ({ headers: link(page), body: page === 1 ? csv(slice(1)) : 'price,sku\n3,C' }),
    ],
  ])('%s', (message, settings, api) => expect(pull(api, settings)).rejects.toThrow(message));
});

describe('a single answer', () => {
  const withItems = (more) =>
    typeof more === 'string' ? `<r>${more}${xml(ITEMS)}</r>` : { ...more, products: ITEMS };

  test.each([
    { next: '/items?page=2' },
    { next_page: 2 },
    { nextPageToken: 'x' },
    { '@odata.nextLink': 'x' },
    { _links: { self: { href: 'x' }, next: { href: 'x' } } },
    { links: [{ rel: 'next', href: 'x' }] },
    { response_metadata: { next_cursor: 'x' } },
    { has_more: true },
    { pageInfo: { hasNextPage: true } },
    { last: false },
    { total: 6 },
    { count: 6 },
    { meta: { pagination: { total_count: '6' } } },
    { totalPages: 2 },
    '<atom:link rel="next" href="x"/>',
    '<os:totalResults>6</os:totalResults>',
    '<paging total="6"/>',
    '<HasMoreItems>true</HasMoreItems>',
    '<NextToken>x</NextToken>',
  ])('with %j is refused, unless pages is none', async (more) => {
    const api = () => ({ body: withItems(more) });
    await expect(pull(api)).rejects.toThrow('Set source.pages');
    expect(String(await pull(api, { pages: 'none' }))).toContain('sku');
  });

  test.each([
    { next: null, count: 5, total_pages: 1, last_page: 1 },
    { has_more: false, cursor: 'x' },
    { next_page: 0 },
    { nextUpdate: '2027-01-03' },
    { warehouse: { total: 900 } },
    { total: 99.5 },
    '<next/><total>5</total>',
  ])('with %j is taken as it came', async (more) => {
    const body = withItems(more);
    expect(String(await pull(() => ({ body })))).toBe(typeof body === 'string' ? body : JSON.stringify(body));
  });

  test.each([
    '[{"sku":"A","total":9,"next":"B"}]',
    '<r><product><sku>A</sku><totalCount>9</totalCount></product></r>',
    '{"A":{"count":9,"images":[{"url":"x"}]},"B":{"count":7}}',
  ])("is not judged by its records' fields: %s", async (body) => {
    expect(String(await pull(() => ({ body })))).toBe(body);
  });

  test('in CSV is held to X-Total-Count', async () => {
    const api = (total) => () => ({ headers: { 'x-total-count': total }, body: `${csv(ITEMS)}\n"F\nG",6` });
    await expect(pull(api('7'))).rejects.toThrow('is 7, and it holds 6');
    expect(String(await pull(api('6')))).toContain('G');
  });
});

describe('credentials', () => {
  const SECRETS = { token: 'word', headers: { 'X-Key': 'word' }, query: { key: 'word' } };

  test('and cookies go with every page', async () => {
    await pull(
      ({ page }) => ({ headers: { ...link(page), 'set-cookie': `at=${page}` }, body: slice(page) }),
      SECRETS,
    );
    expect(server.requests).toMatchObject(
      [{}, { cookie: 'at=1' }, { cookie: 'at=2' }].map((cookie) => ({
        url: expect.stringContaining('key=sesame'),
        headers: { authorization: 'Bearer sesame:+', 'x-key': 'sesame:+', ...cookie },
      })),
    );
  });

  test('go to no other origin, and neither does a next link', async () => {
    const api = () => ({ headers: { link: `<${other.url}?key=hunter2>; rel="next"` }, body: ITEMS });
    await expect(pull(api, SECRETS)).rejects.toThrow(/^Page 1: Its next page is at [\d.:]+, another origin/);
    expect(other.requests).toEqual([]);
  });

  const oauth = () => ({
    tokenUrl: `${server.url}token`,
    clientId: 'ann',
    clientSecret: 'word',
    scope: 'a b',
  });
  const tokenRequests = () => server.requests.filter(({ url }) => url === '/token');

  test.each([
    ['Basic', 2, ({ headers }) => headers.authorization === `Basic ${btoa('ann:sesame%3A%2B')}`],
    ['the form', 4, ({ body }) => body.includes('client_id=ann&client_secret=sesame%3A%2B')],
  ])('OAuth gets a token by %s, and another when it is refused', async (_, requests, isClient) => {
    let [issued, uses] = [0, 0];
    const api = (request) => {
      if (request.url === '/token') {
        return isClient(request)
          ? { body: { access_token: `t${++issued}`, expires_in: '3600' } }
          : { status: 401 };
      }
      return request.headers.authorization === `Bearer t${issued}` && ++uses !== 3
        ? linked(request)
        : { status: 401 };
    };
    expect(await records(api, { oauth: oauth() })).toEqual(ITEMS);
    expect(tokenRequests()).toHaveLength(requests);
    expect(tokenRequests()[0].body).toBe('grant_type=client_credentials&scope=a+b');
  });

  test("OAuth's refusal gives the code, and none of the server's words", async () => {
    const api = () => ({
      status: 400,
      body: { error: 'invalid_client', error_description: 'sesame is wrong' },
    });
    await expect(pull(api, { oauth: oauth() })).rejects.toThrow(
      /^[\d.:]+ gave no access token: it answered 400 \(invalid_client\)\. Check source.oauth and its secret\.$/,
    );
  });
});

describe('a busy server', () => {
  test('is asked for the same page again, no sooner than it says', async () => {
    const times = [];
    const api = (request) =>
      request.page === 2 && times.push(Date.now()) === 1
        ? { status: 429, headers: { 'retry-after': '1' } }
        : linked(request);
    expect(await records(api)).toEqual(ITEMS);
    expect(times[1] - times[0]).toBeGreaterThan(990);
    expect(server.requests).toHaveLength(4);
  });

  test.each([
    [429, '0', 0, 7],
    [429, '3600', 3_600_000, 2],
    [503, 'Wed, 04 Mar 2020 07:00:00 GMT', 7_200_000, 2],
  ])('that answers %i with Retry-After: %s is given up', async (status, wait, waitMs, requests) => {
    const headers = { 'retry-after': wait, date: 'Wed, 04 Mar 2020 05:00:00 GMT' };
    await expect(pull(but(linked, 2, { status, headers }))).rejects.toMatchObject({ waitMs });
    expect(server.requests).toHaveLength(requests);
  });
});

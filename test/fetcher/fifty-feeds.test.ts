import { text } from 'node:stream/consumers';
import { useClock } from '@feedwright/testing/clock';
import { serveHttp } from '@feedwright/testing/http-server';
import { until } from '@feedwright/testing/until';
import { FEED, openShop, PRODUCTS } from './shop';

const SPECIAL = ['odd', 'ahead', 'paged', 'paused', 'pruned', 'cut', 'garbled'];
const PLAIN = Array.from({ length: 43 }, (_, index) => `plain${index}`);
const ALL = [...SPECIAL, ...PLAIN];
const PAGE_ITEMS = 8;

const clock = useClock();
const dateOf = (day: number) => `2025-03-0${day}`;

/** What a supplier says on a day. Each day moves every price and every stock. */
const listOn = (day: number) =>
  Array.from({ length: 20 }, (_, index) => ({ sku: `A${index + 10}`, price: 20 + day, stock: 100 - day }));
type List = ReturnType<typeof listOn>;

let shop, web;
const api = { list: [] as List, failsOnce: false };

beforeAll(async () => {
  web = await serveHttp(({ url }) => {
    const page = Number(new URL(url, web.url).searchParams.get('page'));
    if (page === 2 && api.failsOnce) {
      api.failsOnce = false;
      return { status: 500 };
    }
    const data = api.list.slice((page - 1) * PAGE_ITEMS, page * PAGE_ITEMS);
    return { status: 200, body: JSON.stringify({ total: api.list.length, data }) };
  });
  shop = await openShop();
});
afterAll(() => Promise.all([shop.close(), web.close()]));

function define(feeds: string[], { paused = '', confirm = [] as string[] } = {}) {
  const definitionOf = (feed: string) => ({
    ...FEED,
    mode: feed === 'garbled' ? 'partial' : 'snapshot',
    enabled: feed !== paused,
    guards: { ...FEED.guards, onJump: 'set-aside' },
    source: {
      schedule: '0 6 * * *',
      ...(feed === 'paged'
        ? { url: web.url, pages: { param: 'page', total: 'total' } }
        : { url: shop.pathOf(feed, 'p-*.csv') }),
    },
  });
  const text = JSON.stringify({
    catalogs: { products: { ...PRODUCTS, fields: { ...PRODUCTS.fields, stock: { type: 'integer' } } } },
    feeds: Object.fromEntries(feeds.map((feed) => [feed, definitionOf(feed)])),
  });
  return shop.api.call('POST /v1/definition', { text, prune: true, confirm });
}

/** What the table must hold, by supplier, and how many writes it took to get there. */
const expected = new Map<string, List>();
let writes = 0;

function expectIn(feed: string, list: List) {
  const before = expected.get(feed);
  writes += list.filter((item, index) => JSON.stringify(item) !== JSON.stringify(before?.[index])).length;
  expected.set(feed, list);
}

function publish(feed: string, day: number, list: object[] = listOn(day)) {
  if (feed === 'paged') return void (api.list = listOn(day));
  const lines = ['sku,price,stock', ...list.map((item) => Object.values(item).join())];
  shop.put(feed, `p-${dateOf(day)}.csv`, `${lines.join('\n')}\n`);
}

function publishGood(feeds: string[], day: number) {
  for (const feed of feeds) {
    publish(feed, day);
    expectIn(feed, listOn(day));
  }
}

/** Two prices are a hundred times too high. Those items stay as they are, and the others move. */
function publishOdd(day: number) {
  const [odd, rest] = [listOn(day).slice(0, 2), listOn(day).slice(2)];
  publish('odd', day, [...odd.map((item) => ({ ...item, price: 2100 })), ...rest]);
  expectIn('odd', [...listOn(1).slice(0, 2), ...rest]);
}

const AT_REST = `
  SELECT count(*)::int AS imports, bool_and(due_step IS NULL AND (status <> 'scheduled' OR effective_at > $1)) AS rests
  FROM feedwright.imports`;
let imports = 0;

async function jumpTo(day: number, time: string) {
  clock.set(`${dateOf(day)}T${time}:00Z`);
  // The fetcher sleeps by a timer, which knows nothing of the jump.
  await shop.database.run('NOTIFY feedwright_feeds');
}

/** Sets the clock, waits for this many more imports to come to rest, and compares the whole table. */
async function at(day: number, time: string, more: number) {
  await jumpTo(day, time);
  imports += more;
  await until(async () => {
    const now = await shop.database.one(AT_REST, [new Date()]);
    return now.imports >= imports && now.rests;
  }, `day ${day}, ${time}`);
  const stored = await shop.database.tuples(`
    SELECT _supplier, json_agg(json_build_object('sku', sku, 'price', price, 'stock', stock) ORDER BY sku)
    FROM feedwright_shop.products WHERE _active GROUP BY 1`);
  expect(new Map(stored)).toEqual(expected);
}

const half = (offset: number) => PLAIN.filter((_, index) => index % 2 === offset);

test('50 feeds run for four days: every good change arrives, each exception surfaces once, and nothing else changes', async () => {
  await jumpTo(1, '00:00');
  await define(ALL);
  // A schedule counts from when its feed was made, which the database took from its own clock.
  await shop.database.run('UPDATE feedwright.feeds SET created_at = $1', [new Date()]);
  publishGood(ALL, 1);
  publish('ahead', 3);
  await shop.startFetcher();
  await at(1, '06:00', 51);

  await define(ALL, { paused: 'paused' });
  publishGood([...half(0), 'ahead', 'pruned'], 2);
  publishOdd(2);
  publish('paused', 2);
  publish('cut', 2, listOn(2).slice(0, 5));
  publish('garbled', 2, [{ sku: 'A99', price: 'on request', stock: 1 }]);
  publish('paged', 2);
  api.failsOnce = true;
  await jumpTo(2, '06:00');
  await until(async () => (await shop.alerts('paged')).length > 0, 'the second page to fail');
  expectIn('paged', listOn(2));
  await at(2, '06:05', half(0).length + 6);
  await shop.expectAlerts('cut', ['held raised']);

  expectIn('ahead', listOn(3));
  await at(3, '00:00', 0);
  const kept = ALL.filter((feed) => feed !== 'pruned');
  await define(kept, { paused: 'paused', confirm: ['pruned'] });
  publishGood([...half(1), 'cut', 'garbled'], 3);
  publishOdd(3);
  for (const feed of ['paused', 'pruned']) publish(feed, 3);
  await at(3, '06:00', half(1).length + 3);
  expect((await shop.api.call('GET /v1/feeds/{feed}/review', { feed: 'odd' })).items).toHaveLength(2);

  publishGood([...half(0), 'odd', 'ahead', 'paged'], 4);
  await at(4, '06:00', half(0).length + 3);

  const surfaced = {
    odd: ['items-set-aside raised', 'items-set-aside cleared'],
    paged: ['source-failing raised', 'source-failing cleared'],
    cut: ['held raised', 'held cleared'],
    garbled: ['failed raised'],
  };
  for (const feed of ALL) await shop.expectAlerts(feed, surfaced[feed] ?? []);
  const { feeds, needsAttention, scheduled } = await shop.api.call('GET /v1/status', {});
  expect([feeds.length, needsAttention, scheduled]).toEqual([49, [], []]);
  expect(feeds.filter(({ state }) => state !== 'ok')).toMatchObject([
    { feed: 'garbled', state: 'failed' },
    { feed: 'paused', state: 'paused' },
  ]);
  expect((await shop.database.one(AT_REST, [new Date()])).imports).toBe(imports);
  const { body } = await shop.api.download('GET /v1/catalogs/{catalog}/events', { catalog: 'products' });
  expect((await text(body)).match(/"feedwright\.item\./g)).toHaveLength(writes);
}, 240_000);

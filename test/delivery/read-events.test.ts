import { readItems } from '@feedwright/catalog';
import { publishedEventSchema } from '@feedwright/contracts';
import { beginEra } from '@feedwright/outbox';
import { currentCursor, deleteDeliveredEvents, readEvents } from '@feedwright/subscriptions';
import { until } from '@feedwright/testing/until';
import { openInstallation, PLANNED, RECONCILED, skus, summaryOf } from './shop';

let installation, database, shop;
beforeAll(async () => ({ database } = installation = await openInstallation()));
afterAll(() => installation.close());
beforeEach(async () => void (shop = await installation.newShop()));

const expireAll = () =>
  deleteDeliveredEvents(database, new Date(Date.now() + 1_000), new AbortController().signal);

test('an item event is a CloudEvent that names every changed field and carries only published values', async () => {
  await shop.add(['A "1"']);
  await shop.set(`price = 12, cost = 'more confidential'`);
  const [, changed] = await shop.events();
  expect(publishedEventSchema.parse(changed)).toEqual(changed);
  expect(changed).toMatchObject({
    type: 'feedwright.item.changed.v1',
    source: `/feedwright/${shop.tenant}/products`,
  });
  expect(changed.data).toEqual({
    tenant: shop.tenant,
    catalog: 'products',
    supplier: 'acme',
    key: { sku: 'A "1"' },
    version: 2,
    importId: null,
    fields: ['cost', 'price'],
    values: { price: '12.00', stock: 1 },
  });
});

test('imports and alerts appear only when asked for, and an import only once it has finished', async () => {
  await shop.add(['A']);
  await shop.recordImport(PLANNED);
  const { id } = await shop.recordImport(RECONCILED);
  await shop.raiseAlert();
  await (await installation.newShop()).add(['of another tenant']);

  expect((await shop.events()).map(summaryOf)).toEqual(['added A']);
  const events = await shop.events({ events: ['import', 'alert'] });
  expect(events.map((event) => publishedEventSchema.parse(event))).toMatchObject([
    {
      type: 'feedwright.import.finished.v1',
      data: { importId: id, status: 'reconciled', counts: { added: 2 } },
    },
    { type: 'feedwright.alert.raised.v1', data: { feed: 'acme', alert: 'late' } },
  ]);
});

test("reading after any event's cursor gives exactly the events that follow it", async () => {
  await shop.add(skus(5_000));
  await shop.set('stock = 2', `sku LIKE 'A-1_'`);
  const all = await shop.events();
  expect(new Set(all.map(({ id }) => id)).size).toBe(5_010);
  for (const index of [0, 1_023, 1_024, 4_998, 4_999, 5_000, 5_009]) {
    const rest = await shop.events({ after: `${all[index].cursor}\n` });
    expect(rest.map(({ id }) => id)).toEqual(all.slice(index + 1).map(({ id }) => id));
  }
});

test("a write that commits during a snapshot is not in it, and follows the snapshot's cursor", async () => {
  await shop.add(['A']);
  const { cursor, items } = await database.transaction(
    async (tx) => {
      const cursor = await currentCursor(tx, { tenant: shop.tenant, catalog: 'products' });
      await shop.add(['B']);
      const items = [];
      for await (const batch of readItems(tx, shop.catalog, { all: true })) items.push(...batch);
      return { cursor, items };
    },
    { snapshot: true },
  );
  expect(items.map(({ values }) => values[0])).toEqual(['A']);
  expect((await shop.events({ after: cursor })).map(summaryOf)).toEqual(['added B']);
});

test('a follower gets old and new events until it is stopped', async () => {
  await shop.add(['A']);
  const stop = new AbortController();
  const seen = [];
  const following = (async () => {
    for await (const batch of await readEvents(database, shop.catalog, {
      follow: true,
      signal: stop.signal,
    })) {
      seen.push(...batch.map(({ json }) => summaryOf(JSON.parse(json))));
    }
  })();
  await until(() => seen.length === 1, 'the old event');
  await shop.set('_active = false');
  await until(() => seen.length === 2, 'the new event');
  stop.abort();
  await following;
  expect(seen).toEqual(['added A', 'deactivated A']);
});

test.each(['', 'abc', '1', '0-0', '-1-0', '1-0 2-0', '99999999999999999999-0'])(
  'the cursor "%s" is refused',
  (after) => expect(shop.events({ after })).rejects.toMatchObject({ code: 'request.invalid' }),
);

test('a cursor after the last event is refused as lost', () =>
  expect(shop.events({ after: '999999-0' })).rejects.toMatchObject({ code: 'cursor.lost' }));

test('a cursor expires when an event after it is deleted, and no sooner', async () => {
  await shop.add(['A', 'B']);
  await shop.recordImport(RECONCILED);
  const [first, last] = await shop.events();
  await expireAll();
  await shop.add(['C']);

  await expect(shop.events({ after: first.cursor })).rejects.toMatchObject({ code: 'cursor.expired' });
  expect((await shop.events({ after: last.cursor })).map(summaryOf)).toEqual(['added C']);
  await expect(shop.events({ after: last.cursor, events: ['import'] })).rejects.toMatchObject({
    code: 'cursor.expired',
  });
  expect((await shop.events()).map(summaryOf)).toEqual(['added C']);
});

test('a reader that retention overtakes is told so', async () => {
  await shop.add(['A']);
  const batches = await readEvents(database, shop.catalog);
  await expireAll();
  await expect(batches[Symbol.asyncIterator]().next()).rejects.toMatchObject({ code: 'cursor.expired' });
});

test("after a restore, a snapshot's cursor is refused if the snapshot may have held a lost write", async () => {
  const of = { tenant: shop.tenant, catalog: 'products' };
  await shop.add(['A']);
  const exact = await currentCursor(database, of);
  await database.run(`UPDATE feedwright_${shop.tenant}.products SET stock = 2`);
  const ahead = await currentCursor(database, of);
  await beginEra(database, { isCopy: false });
  expect((await shop.events({ after: exact })).map(summaryOf)).toEqual(['changed A']);
  await expect(shop.events({ after: ahead })).rejects.toMatchObject({ code: 'cursor.lost' });
});

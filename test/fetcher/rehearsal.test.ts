import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { EVERY_SECOND, FEED, openShop, priceList, PRODUCTS } from './shop';

let shop;
beforeAll(async () => {
  shop = await openShop();
  for (const feed of ['acme', 'bolt', 'idle']) await shop.defineFeed(feed, {});
  await shop.upload('acme', 'sku,price,gross,stock\nA,10.00,11.90,3\nB,1.00,119.00,4\n');
  await shop.upload('bolt', priceList(1));
  await Promise.all([shop.ended('acme', 1), shop.ended('bolt', 1)]);
});
afterAll(() => shop.close());

const dryRun = (definition) =>
  shop.api.call('POST /v1/definition', { text: JSON.stringify(definition), dryRun: true });
const withFields = (fields, more = {}) => ({
  catalogs: { products: { ...PRODUCTS, fields: { ...PRODUCTS.fields, ...fields }, ...more } },
});

async function everything() {
  const tables = await shop.database.rows(`
    SELECT table_name, query_to_xml(format('TABLE %I.%I', table_schema, table_name), true, false, '')::text
    FROM information_schema.tables WHERE table_schema = 'feedwright_shop'
      OR table_name IN ('catalogs', 'feeds', 'definition_versions', 'journal', 'changesets') ORDER BY 1`);
  return [tables, readdirSync(shop.blobFolder, { recursive: true }).filter((name) => name !== 'scratch')];
}

test("a changed column shows what it would do to that feed's last file, and changes nothing", async () => {
  const before = await everything();
  const { rehearsals } = await dryRun({
    feeds: { acme: { ...FEED, columns: { price: 'gross' } }, bolt: FEED },
  });
  expect(rehearsals).toMatchObject([
    { feed: 'acme', outcome: 'held', counts: { changed: 2 }, holds: [{ name: 'value-jump' }] },
  ]);
  expect(rehearsals[0].changes[0]).toMatchObject({
    key: { sku: 'A' },
    fields: [{ old: '10.00', new: '11.90' }],
  });
  expect(await everything()).toEqual(before);
});

test('a new field is rehearsed on every feed of the catalog, while a writer holds the table', async () => {
  const before = await everything();
  const { rehearsals } = await shop.database.transaction(async (tx) => {
    // It lets only plain reads through, so any stronger lock would wait for this transaction.
    await tx.run('LOCK TABLE feedwright_shop.products IN EXCLUSIVE MODE');
    return dryRun(withFields({ stock: { type: 'integer' } }));
  });
  expect(rehearsals).toMatchObject([
    { feed: 'acme', outcome: 'planned', counts: { changed: 2 } },
    { feed: 'bolt', outcome: 'rejected', problemGroups: [{ first: { field: 'stock' } }] },
    { feed: 'idle', outcome: 'not-rehearsed', file: null },
  ]);
  expect(await everything()).toEqual(before);
});

test("the user's own table is checked and its trigger shown, without locking it", async () => {
  await shop.database.run('CREATE TABLE public.own (sku text PRIMARY KEY, price numeric(10, 2))');
  const own = { ...PRODUCTS, table: { name: 'public.own', supplier: 'acme' } };
  const { defined, rehearsals } = await shop.database.transaction(async (tx) => {
    await tx.run('LOCK TABLE public.own IN EXCLUSIVE MODE');
    return dryRun({ catalogs: { own }, feeds: { acme: { ...FEED, catalog: 'own', mode: 'partial' } } });
  });
  expect(defined[0].sql.join()).toContain('TRIGGER');
  expect(rehearsals).toMatchObject([{ outcome: 'read', counts: { accepted: 2 } }]);
});

test('what define would refuse, a dry run refuses too', async () => {
  await expect(dryRun(withFields({ lot: { type: 'text' } }, { key: ['sku', 'lot'] }))).rejects.toThrow(
    'cannot change',
  );
});

test('a file that retention has deleted is not rehearsed', async () => {
  const [{ id }] = await shop.imports('bolt');
  rmSync(join(shop.blobFolder, 'imports', id), { recursive: true });
  const { rehearsals } = await dryRun({ feeds: { bolt: { ...FEED, onInvalid: 'skip' } } });
  expect(rehearsals).toMatchObject([{ outcome: 'not-rehearsed', note: 'Its last file is no longer kept.' }]);
});

test('a paused source is left alone, and under a new name goes on with the files that it has not seen', async () => {
  const from = (feed: string) => ({
    mode: 'partial',
    source: { url: shop.pathOf(feed, '*.csv'), schedule: EVERY_SECOND },
  });
  shop.put('resting', '1.csv', priceList(1));
  await shop.defineFeed('resting', from('resting'));
  await shop.startFetcher();
  await shop.ended('resting', 1);

  await shop.defineFeed('resting', { ...from('resting'), enabled: false });
  shop.put('resting', '2.csv', priceList(1.1), new Date('2020-06-02'));
  shop.put('awake', '1.csv', priceList(1));
  await shop.defineFeed('awake', from('awake'));
  await shop.ended('awake', 1);
  expect(await shop.health('resting')).toMatchObject({ state: 'paused', queued: 0 });
  expect(await shop.imports('resting')).toHaveLength(1);

  await shop.defineFeed('rested', { ...from('resting'), renamedFrom: 'resting' });
  expect((await shop.ended('rested', 2)).map(({ source }) => source.fileName)).toEqual(['1.csv', '2.csv']);
  expect(await shop.prices('resting')).toEqual(['1.10']);
});

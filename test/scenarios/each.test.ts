import { buffer } from 'node:stream/consumers';
import { csv, useInstallation } from '@feedwright/testing/installation';
import { CATALOGS, SHOPIFY, SHOPIFY_HEADER } from '@feedwright/testing/shop-reading';
import { read, utils } from 'xlsx';

const installation = useInstallation();

const products = {
  key: ['sku'],
  fields: {
    sku: { type: 'text' },
    title: { type: 'text', required: true },
    price: { type: 'decimal', scale: 2 },
  },
};
const definition = (feed) => ({
  catalogs: { products },
  feeds: {
    acme: {
      catalog: 'products',
      mode: 'snapshot',
      guards: { maxMissing: '100%', maxRejected: '100%' },
      ...feed,
    },
  },
});

test("a row's records are planned one by one, from known rows too", async () => {
  const shop = await installation.shop(
    definition({
      each: { columns: { S: 'Small', L: 'Large' } },
      inputs: { model: 'Model' },
      columns: { sku: { compute: "concat(model, '-', $name)" }, title: 'Title', price: '$value' },
    }),
  );
  const file = (...rows) => csv('Model,Title,Small,Large', ...rows);
  await shop.import('acme', file('A,Ay,1,2', 'B,Bee,3,4'));
  const next = await shop.import('acme', file('B,Bee,3,4', 'A,Ay,,2.5'));
  expect(next).toMatchObject({
    status: 'reconciled',
    counts: { records: 3, unchanged: 2, changed: 1, deactivated: 1 },
  });
  expect(await shop.column('price')).toMatchObject({ 'A-L': '2.50', 'B-S': '3.00', 'B-L': '4.00' });
});

test('a merged item changes with any of its rows, and stays on sale while they disagree', async () => {
  const shop = await installation.shop(definition({ onDuplicate: 'merge', onInvalid: 'skip' }));
  const file = (...rows) => csv('sku,title,price', ...rows);
  await shop.import('acme', file('A,Ay,', 'B,,3', 'A,,1', 'B,Bee,'));
  const next = await shop.import('acme', file('A,Ay,', 'B,,3', 'A,,2', 'B,Bee,'));
  expect(next).toMatchObject({ status: 'reconciled', counts: { changed: 1, unchanged: 1, ignored: 2 } });
  const split = await shop.import('acme', file('A,Ay,', 'B,,3', 'A,,2', 'B,Bee,4'));
  expect(split).toMatchObject({
    status: 'reconciled',
    counts: { unchanged: 1, rejected: 2, deactivated: 0 },
  });
  expect(await shop.column('price')).toEqual({ A: '2.00', B: '3.00' });
});

test("a part's problems can be listed by field, and its values mapped", async () => {
  const shop = await installation.shop({
    catalogs: CATALOGS,
    feeds: { acme: { catalog: 'products', mode: 'snapshot', ...SHOPIFY } },
  });
  const { id, status } = await shop.send('acme', csv(SHOPIFY_HEADER, 'cap,Cap,,C-1,free,,'));
  expect(status).toBe('rejected');
  const { items } = await shop.api.call('GET /v1/imports/{id}/problems', { id, field: 'prices.amount' });
  expect(items).toMatchObject([
    { row: 2, column: 'Price', cells: ['cap', 'Cap', '', 'C-1', 'free', '', ''] },
  ]);
  await shop.api.call('POST /v1/feeds/{feed}/value-map', {
    feed: 'acme',
    field: 'prices.amount',
    from: 'free',
    value: '0',
  });
  const [{ definition }] = (await shop.api.call('GET /v1/feeds', {})).items;
  expect(definition.also.prices.columns.amount).toEqual({ from: ['$value'], map: { free: '0' } });
});

test("a feed's template has the columns of all its parts", async () => {
  const shop = await installation.shop({
    catalogs: CATALOGS,
    feeds: { acme: { catalog: 'products', mode: 'snapshot', ...SHOPIFY } },
  });
  const { body } = await shop.api.download('GET /v1/feeds/{feed}/template', { feed: 'acme' });
  const { Sheets, SheetNames } = read(await buffer(body));
  expect(utils.sheet_to_csv(Sheets[SheetNames[0]]).trim()).toBe(SHOPIFY_HEADER);
});

import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const ITEMS = 4_000;
const fields = {
  sku: { type: 'text' },
  title: { type: 'text' },
  price: { type: 'decimal', scale: 2 },
  stock: { type: 'integer' },
};
const JUMPS = [700, 3_300];
const UNTOLD = 2_222;

/** Prices move by many amounts, with ties, and stocks in a few places, also from zero. One item only has an empty cell. */
const items = Array.from({ length: ITEMS }, (_, number) => ({
  sku: `S${number}`,
  title: [1_234, UNTOLD].includes(number) ? 'Rare oolong' : 'Tea',
  price: [1_000, JUMPS.includes(number) ? 100 : number === UNTOLD ? null : 1_001 + ((number * 7_919) % 397)],
  stock: number % 900 === 1 ? [number % 7, 9] : [0, 0],
}));
type Item = (typeof items)[number];

const file = (day: number) =>
  csv(
    'sku,title,price,stock',
    ...items.map(({ sku, title, price, stock }) => `${sku},${title},${price[day] ?? ''},${stock[day]}`),
  );
const moveOf = ([old, wanted]: (number | null)[]) =>
  wanted === null || wanted === old ? 0 : 100 * ((wanted! - old!) / old!);
const skusOf = (some: Item[]) => some.map(({ sku }) => sku);
const sortedBy = (sizeOf: (item: Item) => number) =>
  skusOf(items.filter(sizeOf).toSorted((one, other) => sizeOf(other) - sizeOf(one) || 0));

test.each([
  ['this release', 'false'],
  ['an earlier one, which noted no moves', 'true'],
])('filters and sorted pages miss no line of a plan in many chunks, made by %s', async (_, isOld) => {
  const shop = await installation.shop({
    catalogs: { products: { key: ['sku'], fields } },
    feeds: { acme: { catalog: 'products', mode: 'snapshot', guards: { maxJump: { price: '50%' } } } },
  });
  await shop.import('acme', file(0));
  const { id, holds } = await shop.send('acme', file(1));
  await shop.sql(`
    UPDATE feedwright.change_chunks SET moves = NULL, tags = array_remove(tags, 'unindexed')
    WHERE ${isOld} AND changeset_id IN (SELECT id FROM feedwright.changesets WHERE import_id = '${id}')`);
  const listed = async (filter: object) => (await shop.changes(id, filter)).map(({ key }) => key.sku);
  const [price, stock] = [(item: Item) => moveOf(item.price), (item: Item) => moveOf(item.stock)];

  expect(await listed({ sort: 'move', group: 'changed', limit: 150 })).toEqual(
    sortedBy((item) => Math.max(Math.abs(price(item)), Math.abs(stock(item)))),
  );
  expect(await listed({ sort: 'move', field: 'stock', limit: 1 })).toEqual(sortedBy(stock));
  expect(await listed({ field: 'price', moveUpTo: -50 })).toEqual(['S700', 'S3300']);
  expect(await listed({ moveAbove: 39.6 })).toEqual(
    skusOf(items.filter((item) => price(item) > 39.6 || stock(item) > 39.6)),
  );
  expect(await listed({ hold: holds[0], sort: 'move', limit: 1 })).toEqual(['S700', 'S3300']);
  expect(await listed({ search: 'oolong' })).toEqual(['S1234', `S${UNTOLD}`]);
  expect(await listed({ search: 'tea', field: 'price', moveUpTo: -50 })).toEqual(['S700', 'S3300']);
});

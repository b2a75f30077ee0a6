import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,title,price', ...rows);

async function stocked(missing = {}) {
  const fields = {
    sku: { type: 'text' },
    title: { type: 'text', owner: 'shared' },
    price: { type: 'integer' },
  };
  const shop = await installation.shop({
    catalogs: { products: { key: ['sku'], publish: ['price'], fields } },
    feeds: { acme: { catalog: 'products', mode: 'snapshot', guards: { maxMissing: '100%' }, missing } },
  });
  await shop.import('acme', file('A,Cable,10', 'B,Lamp,20'));
  return shop;
}

test('an undo is a previewed import that reverses additions, changes and deactivations, and publishes them', async () => {
  const shop = await stocked({ set: { price: 0 } });
  const { id } = await shop.import('acme', file('A,Cable,12', 'C,Valve,30'));
  const undo = await shop.act('undo', id);
  expect(undo).toMatchObject({
    status: 'planned',
    kind: 'undo',
    counts: { changed: 1, reactivated: 1, deactivated: 1 },
  });

  expect((await shop.approve(undo)).status).toBe('reconciled');
  expect((await shop.items()).map(({ price, _active }) => [price, _active])).toEqual([
    [10, true],
    [20, true],
    [30, false],
  ]);
  expect(
    (await shop.events()).slice(-3).map(({ type, data }) => [type.split('.')[2], data.key.sku, data.version]),
  ).toEqual([
    ['changed', 'A', 3],
    ['deactivated', 'C', 2],
    ['reactivated', 'B', 3],
  ]);
  expect((await shop.import('acme', file('A,Cable,12', 'C,Valve,30'))).counts).toMatchObject({
    changed: 1,
    reactivated: 1,
    deactivated: 1,
  });
});

test('an undo leaves what was written since, and lists it', async () => {
  const shop = await stocked();
  const { id } = await shop.import('acme', file('A,Kabel,12', 'B,Lampe,22'));
  await shop.import('acme', file('A,Kabel,15', 'B,Lampe,22'));
  await shop.sql(`UPDATE ${shop.table} SET title = 'Our lamp' WHERE sku = 'B'`);

  const undo = await shop.approve(await shop.act('undo', id));
  expect(await shop.items()).toMatchObject([
    { title: 'Cable', price: 15 },
    { title: 'Our lamp', price: 20 },
  ]);
  const skipped = (await shop.changes(undo.id, { group: 'skipped' })).flatMap(({ fields }) =>
    fields.filter(({ effect }) => effect === 'skipped'),
  );
  expect(skipped).toMatchObject([
    { field: 'price', old: '15', new: '10' },
    { field: 'title', old: 'Our lamp', new: 'Lamp' },
  ]);
});

test('an undo restores hidden values and counts of absence', async () => {
  const shop = await stocked({ afterFiles: 2 });
  await shop.override('A', 'title', 'Our cable');
  const { id } = await shop.import('acme', file('A,Kabel,10'));
  await shop.approve(await shop.act('undo', id));

  expect(await shop.overrides()).toMatchObject([
    { value: 'Our cable', supplierValue: 'Cable', supplierChanged: false },
  ]);
  expect((await shop.import('acme', file('A,Cable,11'))).counts).toMatchObject({
    missing: 1,
    deactivated: 0,
  });
});

test('an override and an undo can be undone too', async () => {
  const shop = await stocked();
  const undo = await shop.approve(await shop.act('undo', (await shop.override('A', 'title', 'Ours')).id));
  expect([await shop.column('title'), await shop.overrides()]).toEqual([{ A: 'Cable', B: 'Lamp' }, []]);
  await shop.approve(await shop.act('undo', undo.id));
  expect(await shop.overrides()).toMatchObject([{ value: 'Ours', supplierValue: 'Cable' }]);
});

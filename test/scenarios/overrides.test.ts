import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const catalog = {
  key: ['sku'],
  publish: ['title'],
  fields: {
    sku: { type: 'text' },
    title: { type: 'text', owner: 'shared' },
    price: { type: 'integer' },
    notes: { type: 'text', owner: 'shop' },
  },
};
const file = (...rows: string[]) => csv('sku,title,price,notes', ...rows);

async function stocked() {
  const shop = await installation.shop({
    catalogs: { products: catalog },
    feeds: {
      acme: { catalog: 'products', mode: 'snapshot', guards: { maxMissing: '100%' } },
      prices: { catalog: 'products', supplier: 'acme', mode: 'partial', columns: { price: 'price' } },
    },
  });
  await shop.import('acme', file('A,Cabel,10,theirs', 'B,Lamp,20,theirs'));
  return shop;
}

test("an override survives the next file, the price keeps flowing, and clearing shows the supplier's latest value", async () => {
  const shop = await stocked();
  await shop.override('A', 'title', 'Cable');
  await shop.override('A', 'notes', 'ours');
  const next = await shop.import('acme', file('A,Kabel,11,theirs', 'B,Lamp,20,theirs'));

  expect(next.counts).toMatchObject({ changed: 1, shadowed: 1, unchanged: 1 });
  expect(await shop.changes(next.id, { group: 'shadowed' })).toEqual([
    {
      key: { sku: 'A' },
      kind: 'changed',
      row: 2,
      groups: ['changed', 'shadowed'],
      fields: [
        { field: 'title', effect: 'shadowed', old: 'Cable', new: 'Kabel' },
        { field: 'price', effect: 'written', old: '10', new: '11' },
      ],
    },
  ]);
  expect(await shop.items()).toMatchObject([{ title: 'Cable', price: 11, notes: 'ours' }, { notes: null }]);
  expect(await shop.overrides()).toEqual([
    {
      supplier: 'acme',
      key: { sku: 'A' },
      field: 'title',
      value: 'Cable',
      supplierValue: 'Kabel',
      supplierChanged: true,
    },
  ]);

  const clearing = await shop.clearOverrides({ key: ['A'], field: 'title' });
  expect((await shop.changes(clearing.id))[0]?.fields).toEqual([
    { field: 'title', effect: 'written', old: 'Cable', new: 'Kabel', override: 'cleared' },
  ]);
  expect(await shop.column('title')).toMatchObject({ A: 'Cable' });
  await shop.approve(clearing);
  expect([await shop.column('title'), await shop.overrides()]).toEqual([{ A: 'Kabel', B: 'Lamp' }, []]);
});

test('an override may be empty on purpose, or pin the present value', async () => {
  const shop = await stocked();
  await shop.override('A', 'title', null);
  await shop.override('B', 'title', 'Lamp');
  expect((await shop.import('acme', file('A,Kabel,10,', 'B,Lampe,20,'))).counts).toMatchObject({
    shadowed: 2,
    unchanged: 2,
  });
  expect(await shop.items()).toMatchObject([
    { title: null, _version: 2 },
    { title: 'Lamp', _version: 1 },
  ]);
});

test("keeping over an empty cell does not copy the override into the supplier's value", async () => {
  const shop = await stocked();
  await shop.override('A', 'title', 'Cable');
  await shop.import('acme', file('A,,10,', 'B,Lamp,20,'));
  expect(await shop.overrides()).toMatchObject([
    { value: 'Cable', supplierValue: 'Cabel', supplierChanged: false },
  ]);
});

test('overrides are paged, filtered and cleared in bulk where the supplier has changed its value', async () => {
  const shop = await stocked();
  await shop.sql(`UPDATE ${shop.table} SET title = 'Ours'`);
  await shop.import('acme', file('A,Cabel,10,', 'B,Lampe,20,'));
  expect((await shop.overrides({ limit: 1 })).map(({ key }) => key.sku)).toEqual(['A', 'B']);
  expect((await shop.overrides({ supplierChanged: true })).map(({ key }) => key.sku)).toEqual(['B']);
  await shop.approve(await shop.clearOverrides({ onlySupplierChanged: true }));
  expect(await shop.column('title')).toEqual({ A: 'Ours', B: 'Lampe' });
});

test('setting an override again takes it off the list of those whose supplier value has changed', async () => {
  const shop = await stocked();
  await shop.override('A', 'title', 'Cable');
  await shop.import('acme', file('A,Kabel,10,', 'B,Lamp,20,'));
  await shop.override('A', 'title', 'Cable');
  expect(await shop.overrides()).toMatchObject([
    { value: 'Cable', supplierValue: 'Kabel', supplierChanged: false },
  ]);
});

test('the plan says when a file replaces an edit of a supplier field, even if its line is unchanged', async () => {
  const shop = await stocked();
  await shop.sql(`UPDATE ${shop.table} SET price = 99 WHERE sku = 'A'`);
  const next = await shop.import('acme', file('A,Cabel,10,theirs', 'B,Lamp,20,theirs'));
  expect(next.details?.replacedEdits).toBe(1);
  expect((await shop.changes(next.id))[0]?.fields).toEqual([
    { field: 'price', effect: 'written', old: '99', new: '10', replacesEdit: true },
  ]);
});

test("a feed's repeated line is compared again after the supplier's other feed wrote the item", async () => {
  const shop = await stocked();
  await shop.import('prices', csv('sku,price', 'A,12'));
  expect((await shop.import('acme', file('A,Cabel,10,theirs', 'B,Lamp,20,theirs'))).counts.changed).toBe(1);
  expect(await shop.column('price')).toEqual({ A: 10, B: 20 });
});

test('history names the file and row, or the person, behind each value', async () => {
  const shop = await stocked();
  await shop.override('B', 'title', 'Desk lamp');
  await shop.sql(
    `SET LOCAL feedwright.actor = 'checkout'; UPDATE ${shop.table} SET price = 19 WHERE sku = 'B'`,
  );
  await shop.approve(await shop.send('prices', csv('sku,price', 'A,10', 'B,21'), { fileName: 'noon.csv' }));

  expect(await shop.history('B', { limit: 1 })).toMatchObject([
    {
      version: 4,
      source: 'file',
      feed: 'prices',
      fileName: 'noon.csv',
      row: 3,
      fields: [{ field: 'price', old: '19', new: '21' }],
    },
    {
      version: 3,
      source: 'outside',
      actor: 'checkout',
      importId: null,
      fields: [{ field: 'price', old: '20', new: '19' }],
    },
    { version: 2, source: 'override', fields: [{ field: 'title', new: 'Desk lamp', override: 'set' }] },
    { version: 1, source: 'file', kind: 'added', feed: 'acme', row: 3 },
  ]);
});

test('fields can be added and widened under stored items, but not rekeyed or given a type that loses values', async () => {
  const shop = await stocked();
  await shop.override('A', 'title', 'Cable');
  const redefine = (fields: object, key = ['sku']) =>
    shop.define(
      { catalogs: { products: { ...catalog, key, fields: { ...catalog.fields, ...fields } } } },
      'products.title',
    );
  await expect(redefine({ price: { type: 'boolean' } })).rejects.toThrow(
    /values that the type boolean would not keep/,
  );
  await expect(redefine({}, ['sku', 'price'])).rejects.toThrow(/key and table cannot change/);

  await redefine({
    title: { type: 'text' },
    price: { type: 'decimal', scale: 2 },
    colour: { type: 'text', owner: 'shop' },
  });
  expect(await shop.overrides()).toEqual([]);
  await shop.import('acme', file('A,Cabel,10.50,', 'B,Lamp,20,'));
  expect(await shop.items()).toMatchObject([
    { title: 'Cabel', price: '10.50', colour: null },
    { price: '20.00', _version: 1 },
  ]);
});

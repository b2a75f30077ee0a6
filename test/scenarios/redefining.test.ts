import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,title,price', ...rows);
const price = { type: 'decimal', scale: 2, owner: 'shared' };

const definitionWith = (fields: object = {}, feed = {}) => ({
  catalogs: {
    products: {
      key: ['sku'],
      fields: { sku: { type: 'text' }, title: { type: 'text', owner: 'shared' }, price, ...fields },
    },
  },
  feeds: { acme: { catalog: 'products', mode: 'snapshot', ...feed } },
});

test('a wider scale changes no value for the reconciler, an undo or an override', async () => {
  const shop = await installation.shop(definitionWith());
  await shop.import('acme', file('A,Cable,1', 'B,Lamp,2'));
  await shop.override('B', 'price', '9');
  const { id } = await shop.import('acme', file('A,Cable,1.5', 'B,Lamp,2'));
  await shop.define(definitionWith({ price: { ...price, scale: 3 } }));

  expect((await shop.act('reconcile', id)).status).toBe('reconciled');
  expect((await shop.approve(await shop.act('undo', id))).status).toBe('reconciled');
  expect(await shop.column('price')).toEqual({ A: '1.000', B: '9.000' });
  expect((await shop.import('acme', file('A,Cable,3', 'B,Lamp,2'))).counts).toMatchObject({ shadowed: 0 });
  expect((await shop.approve(await shop.clearOverrides({}))).status).toBe('reconciled');
});

test('an import can be reconciled after one of its fields was removed', async () => {
  const shop = await installation.shop(definitionWith());
  const { id } = await shop.import('acme', file('A,Cable,1'));
  await shop.define(definitionWith({ title: undefined }), 'products.title');
  expect((await shop.act('reconcile', id)).status).toBe('reconciled');
});

test('once a field is no longer shared, an undo brings no override back, and a plan says that it replaces an edit', async () => {
  const shop = await installation.shop(definitionWith());
  await shop.import('acme', file('A,Cable,1', 'B,Lamp,2'));
  await shop.override('A', 'title', 'Ours');
  const { id } = await shop.import('acme', file('A,Kabel,1', 'B,Lamp,2'));
  await shop.define(definitionWith({ title: { type: 'text' } }), 'products.title');
  await shop.approve(await shop.act('undo', id));
  expect(await shop.overrides()).toEqual([]);

  const next = await shop.import('acme', file('A,Cord,1', 'B,Lamp,2'));
  expect(await shop.changes(next.id)).toMatchObject([{ fields: [{ new: 'Cord', replacesEdit: true }] }]);
});

test('the end of an override is in the history, and an undo does not reach past it', async () => {
  const shop = await installation.shop(definitionWith());
  await shop.import('acme', file('A,Cable,1', 'B,Lamp,2'));
  const { id } = await shop.override('A', 'title', 'Ours');
  await shop.override('A', 'price', '9');
  const [edit] = await shop.history('A');
  await shop.define(definitionWith({ title: { type: 'text' } }), 'products.title');

  expect((await shop.history('A'))[0]).toMatchObject({
    source: 'definition',
    actor: edit!.actor,
    importId: null,
    kind: 'unchanged',
    version: edit!.version,
    fields: [{ field: 'title', effect: 'kept', old: 'Ours', new: 'Ours', override: 'cleared' }],
  });
  expect(await shop.history('B')).toHaveLength(1);
  expect(await shop.overrides()).toMatchObject([{ field: 'price' }]);

  const undo = await shop.act('undo', id);
  expect(await shop.changes(undo.id)).toMatchObject([{ fields: [{ field: 'title', effect: 'skipped' }] }]);
  const next = await shop.import('acme', file('A,Cable,1', 'B,Lamp,2'));
  expect(await shop.changes(next.id)).toMatchObject([{ fields: [{ new: 'Cable', replacesEdit: true }] }]);
});

test('an override ends even if its field is removed, or its row was deleted unseen', async () => {
  const shop = await installation.shop(definitionWith());
  await shop.import('acme', file('A,Cable,1', 'B,Lamp,2'));
  await shop.override('A', 'title', 'Ours');
  await shop.override('B', 'title', 'Ours');
  // History cannot tell this row from a deleted one, so no comparison notices when it really is.
  await shop.sql(`UPDATE ${shop.table} SET _active = false WHERE sku = 'B'`);
  await shop.unseenSql(`DELETE FROM ${shop.table} WHERE sku = 'B'`);
  await shop.define(definitionWith({ title: undefined }), 'products.title');

  for (const sku of ['A', 'B']) {
    expect((await shop.history(sku))[0]).toMatchObject({
      source: 'definition',
      kind: 'unchanged',
      fields: [{ field: 'title', override: 'cleared' }],
    });
  }
  expect(await shop.overrides()).toEqual([]);
});

test('a change that PostgreSQL refuses is explained', async () => {
  const shop = await installation.shop(definitionWith());
  await shop.import('acme', file('A,Cable,1'));
  await shop.sql(`CREATE VIEW ${shop.schema}.prices AS SELECT price FROM ${shop.table}`);
  await expect(shop.define(definitionWith({ price: { ...price, scale: 3 } }))).rejects.toMatchObject({
    code: 'definition.invalid',
    message: expect.stringContaining('used by a view'),
  });
});

test('an item whose row was rejected yesterday is missing when it is gone today', async () => {
  const shop = await installation.shop(
    definitionWith({}, { onInvalid: 'skip', guards: { maxMissing: '100%', maxRejected: '100%' } }),
  );
  await shop.import('acme', file('A,Cable,1', 'B,Lamp,2'));
  await shop.import('acme', file('A,Cable,2', 'B,Lamp,x'));
  expect((await shop.import('acme', file('A,Cable,3'))).counts).toMatchObject({ deactivated: 1 });
});

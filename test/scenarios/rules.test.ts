import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();

const definition = (rules: string[], feed = {}, fields = {}, more = {}) => ({
  catalogs: {
    products: {
      key: ['sku'],
      fields: {
        sku: { type: 'text' },
        price: { type: 'decimal', scale: 2, owner: 'shared' },
        sale: { type: 'decimal', scale: 2, owner: 'shared' },
        floor: { type: 'decimal', scale: 2, owner: 'shop' },
        note: { type: 'text', owner: 'shared' },
        ...fields,
      },
      rules,
      ...more,
    },
  },
  feeds: {
    acme: {
      catalog: 'products',
      mode: 'snapshot',
      columns: Object.fromEntries(
        ['price', 'sale', 'note'].map((name) => [name, { optional: true, onEmpty: 'keep' }]),
      ),
      guards: { maxMissing: '100%', maxRejected: '100%', maxJump: { price: 'off', sale: 'off' } },
      ...feed,
    },
  },
});
const RULES = ['sale <= price', 'price >= floor'];
const broken = (message: string) => ({
  status: 'rejected',
  problems: [{ code: 'row.rule', message: expect.stringContaining(message) }],
});
const edit = (shop, sku: string, field: string, value: string) =>
  shop.settled(
    shop.api.call('POST /v1/catalogs/{catalog}/overrides', {
      catalog: 'products',
      supplier: 'acme',
      key: [sku],
      field,
      value,
    }),
  );

test('a row is judged with the stored values that it keeps, with overrides and with shop fields', async () => {
  const shop = await installation.shop(definition(RULES));
  await shop.import('acme', csv('sku,price,sale', 'A,5.50,5.00'));
  expect(await shop.send('acme', csv('sku,price', 'A,4'))).toMatchObject(
    broken('A: sale is "5.00", but must be at most price, which is "4.00".'),
  );
  expect(await shop.send('acme', csv('sku,price,sale', 'A,,6'))).toMatchObject(broken('sale is "6.00"'));
  await shop.override('A', 'floor', '3');
  expect(await shop.send('acme', csv('sku,price,sale', 'A,2,1'))).toMatchObject(broken('at least floor'));
  await shop.override('A', 'price', '5.20');
  expect(await shop.send('acme', csv('sku,price,sale', 'A,9,8'))).toMatchObject(broken('which is "5.20"'));
  // The override hides the price, so the stored item keeps the rules.
  await shop.import('acme', csv('sku,price', 'A,2'));

  expect(await edit(shop, 'A', 'sale', '999')).toMatchObject(broken('sale is "999.00"'));
  expect(await shop.clearOverrides({ key: ['A'] })).toMatchObject(broken('which is "2.00"'));
  expect(await shop.items()).toMatchObject([{ price: '5.20', sale: '5.00' }]);
});

test('clearing overrides never empties a required field, and clearing many passes over those that would', async () => {
  const shop = await installation.shop(definition([]));
  await shop.import('acme', csv('sku,note', 'A,', 'B,theirs'));
  for (const sku of ['A', 'B']) await shop.override(sku, 'note', 'ours');
  await shop.define(definition([], {}, { note: { type: 'text', owner: 'shared', required: true } }));
  expect(await shop.clearOverrides({ key: ['A'] })).toMatchObject({
    status: 'rejected',
    problems: [{ code: 'cell.required', field: 'note' }],
  });
  expect(await shop.approve(await shop.clearOverrides({}))).toMatchObject({
    status: 'reconciled',
    counts: { changed: 1, rejected: 1 },
  });
  expect(await shop.column('note')).toEqual({ A: 'ours', B: 'theirs' });
});

test('an undo leaves the items alone that it would break, and a repair is refused', async () => {
  const shop = await installation.shop(definition(RULES));
  await shop.import('acme', csv('sku,price', 'A,5', 'B,5'));
  const raise = await shop.import('acme', csv('sku,price', 'A,8', 'B,8'));
  await shop.override('A', 'sale', '7');
  await shop.unseenSql(`UPDATE ${shop.table} SET price = 20, sale = 15 WHERE sku = 'B'`);
  expect(await shop.act('reconcile', raise.id)).toMatchObject({ status: 'mismatched' });
  expect(await shop.act('repair', raise.id)).toMatchObject(broken('B: sale is "15.00"'));
  await shop.unseenSql(`UPDATE ${shop.table} SET price = 8, sale = NULL WHERE sku = 'B'`);

  expect(await shop.approve(await shop.act('undo', raise.id))).toMatchObject({
    status: 'reconciled',
    counts: { changed: 1, rejected: 1 },
  });
  expect(await shop.column('price')).toEqual({ A: '8.00', B: '5.00' });
});

test('missing.set is bound too, and a refused deactivation is no record and no difference', async () => {
  const feed = { missing: { set: { price: 0 } }, onInvalid: 'skip' };
  const shop = await installation.shop(definition(RULES, feed));
  await shop.import('acme', csv('sku,price,sale', 'A,5,4', 'B,5,', 'C,5,'));
  expect(await shop.import('acme', csv('sku,price', 'C,5'))).toMatchObject({
    counts: { records: 1, accepted: 1, rejected: 0, unchanged: 1, deactivated: 1 },
    problems: [{ code: 'row.rule', row: null, hint: expect.stringContaining('missing.set') }],
  });
  expect(await shop.column('_active')).toEqual({ A: true, B: false, C: true });
});

test('an item that is older than a rule blocks no other write, nor its deactivation, nor its mending', async () => {
  const feed = { missing: { set: { price: 0 } } };
  const shop = await installation.shop(definition([], feed));
  await shop.import('acme', csv('sku,price,sale', 'A,5,9', 'B,5,9'));
  await shop.override('A', 'floor', '6');
  await shop.define(definition(RULES, feed));

  expect((await shop.import('acme', csv('sku,price,note', 'A,5,new'))).counts).toMatchObject({
    changed: 1,
    deactivated: 1,
  });
  expect(await edit(shop, 'A', 'sale', '10')).toMatchObject(broken('sale is "10.00"'));
  await shop.override('A', 'price', '7');
  await shop.override('A', 'sale', '7');
});

test('a first load meets rules about empty values, and the defaults of its columns', async () => {
  const shop = await installation.shop(definition(['empty(sale) or not empty(price)']));
  expect(await shop.send('acme', csv('sku,price,sale', 'A,,', 'B,,4'))).toMatchObject(
    broken('B: This breaks'),
  );

  const own = await installation.shop();
  await own.sql(
    `CREATE TABLE ${own.schema}.p (sku text PRIMARY KEY, price numeric, sale numeric, floor numeric DEFAULT 2, note text, live boolean)`,
  );
  await own.define(
    definition(RULES, {}, {}, { table: { name: `${own.schema}.p`, supplier: 'acme', activeColumn: 'live' } }),
  );
  expect(await own.send('acme', csv('sku,price', 'A,3', 'B,1'))).toMatchObject(
    broken('floor, which is "2.00"'),
  );
});

import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();

const products = {
  key: ['sku'],
  publish: ['price'],
  fields: { sku: { type: 'text' }, title: { type: 'text' }, price: { type: 'decimal', scale: 2, min: 0 } },
};
const FEED = {
  catalog: 'products',
  mode: 'snapshot',
  inputs: {
    model: 'Model',
    size: 'Size',
    cost: { from: 'Net', type: 'decimal' },
    per: { from: 'Per', type: 'integer' },
    currency: 'Cur',
    kind: 'Kind',
  },
  lookups: { fx: { values: { EUR: 1, USD: 0.92 } } },
  where: "kind = 'Tools' and per >= 0",
  columns: {
    sku: { compute: "concat(model, '-', size)" },
    price: { compute: "ending(cost / per * lookup('fx', currency) * 1.3, 0.99)" },
  },
  guards: { maxMissing: '100%' },
};
const definition = (changes = {}) => ({ catalogs: { products }, feeds: { acme: { ...FEED, ...changes } } });
const file = (...rows: string[]) => csv('Model,Size,Net,Per,Cur,Kind', ...rows);

test('a row becomes an item through inputs, a lookup and a filter, and the next file skips what it knows', async () => {
  const shop = await installation.shop(definition());
  const rows = ['A,S,2000,100,USD,Tools', 'A,M,10,1,EUR,Tools', 'B,S,on request,1,GBP,Toys'];
  const first = await shop.import('acme', file(...rows));
  expect(first).toMatchObject({
    status: 'reconciled',
    counts: { records: 3, added: 2, ignored: 1 },
    ignoredRows: { 'left out by where': 1 },
  });
  expect(first.details.checks).toContain('Used the lookup fx from the definition: EUR 1, USD 0.92.');
  expect(await shop.column('price')).toEqual({ 'A-M': '13.99', 'A-S': '23.99' });

  const next = await shop.import('acme', file(rows[2], rows[0], 'A,M,10,1,EUR,Toys'));
  expect(next).toMatchObject({
    status: 'reconciled',
    counts: { records: 3, unchanged: 1, ignored: 2, deactivated: 1 },
  });
});

test('a problem shows the expression with its inputs, and a row whose condition cannot be read is not dropped', async () => {
  const shop = await installation.shop(definition());
  const { status, problems } = await shop.send(
    'acme',
    file('A,S,5,0,EUR,Tools', 'B,S,5,1,GBP,Tools', 'C,S,much,1,EUR,Tools', 'D,S,5,some,EUR,Toys'),
  );
  expect(status).toBe('rejected');
  expect(problems).toMatchObject([
    {
      row: 2,
      field: 'price',
      code: 'row.expression',
      message: expect.stringMatching(/^Division by zero in ending.*cost is "5" and per is "0"/),
    },
    { row: 3, field: 'price', message: expect.stringContaining('The lookup fx has no value for "GBP"') },
    { row: 4, field: 'cost', column: 'Net', code: 'cell.not_a_number' },
    { row: 5, field: 'per', code: 'cell.not_a_number' },
  ]);
});

test('a computed value meets the checks of its field, and is never rounded unasked', async () => {
  const columns = { ...FEED.columns, price: { compute: 'cost / per' }, title: { compute: 'upper($file)' } };
  const shop = await installation.shop(definition({ columns }));
  const content = file('A,S,10,3,EUR,Tools');
  expect((await shop.send('acme', content)).problems).toMatchObject([
    {
      code: 'cell.too_many_decimals',
      message: expect.stringContaining('It is computed as cost / per, where cost is "10"'),
    },
  ]);
  await shop.define(definition({ columns: { ...columns, price: { compute: 'cost / per', round: true } } }));
  for (const fileName of ['monday.csv', 'tuesday.csv']) {
    await shop.approve(await shop.send('acme', content, { fileName }));
    expect(await shop.items()).toMatchObject([{ price: '3.33', title: fileName.toUpperCase() }]);
  }
});

test('a plan keeps the rates that it was made with, and a changed rate reprices the same file', async () => {
  const shop = await installation.shop();
  const rates = `${shop.schema}.rates`;
  await shop.sql(
    `CREATE TABLE ${rates} (code text, rate numeric); INSERT INTO ${rates} VALUES ('USD', 1); GRANT SELECT ON ${rates} TO PUBLIC; GRANT USAGE ON SCHEMA ${shop.schema} TO PUBLIC`,
  );
  await shop.define(definition({ lookups: { fx: { table: rates, match: 'code', value: 'rate' } } }));
  const content = file('A,S,10,1,USD,Tools');
  const planned = await shop.send('acme', content);
  await shop.sql(`UPDATE ${rates} SET rate = 2`);
  expect((await shop.approve(planned)).status).toBe('reconciled');
  expect(await shop.column('price')).toEqual({ 'A-S': '13.99' });
  expect(await shop.import('acme', content)).toMatchObject({ status: 'reconciled', counts: { changed: 1 } });
  expect(await shop.column('price')).toEqual({ 'A-S': '26.99' });

  await shop.sql(`INSERT INTO ${rates} VALUES ('USD', 3)`);
  expect(await shop.send('acme', content)).toMatchObject({
    status: 'failed',
    problems: [{ message: expect.stringContaining('several values for "USD"') }],
  });
});

test.each([
  [
    { where: 'cots > 0' },
    'feeds.acme.where: There is no field or input "cots" here. The nearest is cost:\n    cots > 0\n    ^',
  ],
  [{ where: 'cost' }, 'where true or false is needed'],
  [{ columns: { ...FEED.columns, price: { compute: 'price * 2' } } }, 'depends on itself: price → price'],
  [{ columns: { ...FEED.columns, price: { compute: 'kind' } } }, 'This gives text, but the field is decimal'],
  [{ columns: { ...FEED.columns, price: { compute: 'cost', from: 'Net' } } }, 'reads no cell'],
  [{ inputs: { ...FEED.inputs, title: 'Name' } }, 'title is a field of the catalog'],
  [{ inputs: { ...FEED.inputs, kind: { scale: 2 } } }, 'type text has no scale'],
  [{ lookups: undefined }, 'There is no lookup "fx"'],
  [{ lookups: { fx: { table: 'nowhere', match: 'a', value: 'b' } } }, 'The lookup fx cannot use nowhere'],
])('define refuses %j', async (changes, message) => {
  await expect(installation.shop(definition(changes))).rejects.toThrow(message);
});

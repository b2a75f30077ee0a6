import { createClient, textOf } from '@feedwright/client';
import { csv, useInstallation } from '@feedwright/testing/installation';
import { compileExpression } from '@feedwright/values';
import fc from 'fast-check';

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

test('a supplier is not shown the formulas, and nor is the report that is sent to them', async () => {
  const shop = await installation.shop(definition());
  const { id, problems } = await shop.send('acme', file('A,S,5,0,EUR,Tools', 'B,S,much,1,EUR,Tools'));
  expect(JSON.stringify(problems)).toContain('* 1.3');

  const { token } = await shop.api.call('POST /v1/tokens', { name: 'acme', role: 'supplier', feed: 'acme' });
  const supplier = createClient({ ...(await installation.host.operatorAccess()), token });
  const seen = [
    JSON.stringify(await supplier.call('GET /v1/imports/{id}', { id })),
    JSON.stringify(await supplier.call('GET /v1/imports/{id}/problems', { id })),
    await textOf((await shop.api.download('GET /v1/imports/{id}/report', { id, format: 'csv' })).body),
  ];
  for (const text of seen) {
    expect(text).not.toContain('* 1.3');
    expect(text).toMatch(/do not give a usable price.*is not a number/s);
  }
});

test("computed prices are those of PostgreSQL's numeric", async () => {
  const amount = (digits: number, scale: number, min = 0) =>
    fc.integer({ min, max: 10 ** digits - 1 }).map((units) => (units / 10 ** scale).toFixed(scale));
  const rows = fc.sample(
    fc.tuple(
      amount(7, 2),
      fc.constantFrom('1', '3', '6', '7', '12', '100', '1000'),
      amount(5, 4, 1),
      amount(4, 3),
    ),
    { seed: 16, numRuns: 2_000 },
  );
  // The SQL divides last, and with fifty places, so that its own rounding decides nothing.
  const net = '(cost * rate * margin)::numeric(90, 50) / per';
  const FORMULAS = {
    'round(cost / per * rate * margin, 2)': `round(${net}, 2)`,
    'round(-cost / per * rate * margin + 0.005, 2)': `round(0.005 - ${net}, 2)`,
    'ending(cost / per * rate * margin, 0.99)': `ceil(${net} - 0.99) + 0.99`,
    'floor(cost / per * rate * margin) - ceil(rate - margin)': `floor(${net}) - ceil(rate - margin)`,
    'max(cost * rate - abs(margin - 5), min(cost, per))':
      'greatest(cost * rate - abs(margin - 5), least(cost, per))',
  };
  const names = new Map(
    ['cost', 'per', 'rate', 'margin'].map((name, place) => [name, { field: { type: 'decimal' }, place }]),
  );
  for (const [formula, sql] of Object.entries(FORMULAS)) {
    const expected = await installation.database.tuples(
      `SELECT trim_scale(${sql})::text FROM unnest($1::numeric[], $2::numeric[], $3::numeric[], $4::numeric[]) AS given (cost, per, rate, margin)`,
      [0, 1, 2, 3].map((place) => rows.map((row) => row[place])),
    );
    expect(rows.map(compileExpression(formula, { names }).evaluate)).toEqual(expected.flat());
  }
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

import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,title', ...rows);
const FIELDS = { sku: { type: 'text' }, title: { type: 'text', owner: 'shared' } };
const COLUMNS = 'sku text PRIMARY KEY, title text, live boolean';

async function withTable(columns: string, { binding = { supplier: 'acme' } as object, fields = {} } = {}) {
  const shop = await installation.shop();
  const table = `${shop.schema}.products`;
  await shop.sql(`CREATE TABLE ${table} (${columns})`);
  const definition = {
    catalogs: {
      products: {
        table: { name: table, activeColumn: 'live', ...binding },
        key: ['sku'],
        fields: { ...FIELDS, ...fields },
      },
    },
    feeds: { acme: { catalog: 'products', mode: 'snapshot' } },
  };
  return { shop, table, definition, define: () => shop.define(definition) };
}

const refusal = (message: RegExp) => ({
  code: 'definition.invalid',
  message: expect.stringMatching(message),
});

test('an edit is kept where the supplier and tenant columns pad their values', async () => {
  const { shop, table, define } = await withTable(
    'sku char(8), title char(20), live boolean, vendor char(10), client char(20), UNIQUE (client, vendor, sku)',
    { binding: { supplierColumn: 'vendor', tenantColumn: 'client' } },
  );
  await define();
  await shop.import('acme', file('A,Cable'));
  await shop.sql(`UPDATE ${table} SET title = 'Ours'`);
  await shop.import('acme', file('A,Kabel'));
  expect(await shop.column('title')).toEqual({ A: 'Ours' });
});

test("no name of a column makes the application's writes fail", async () => {
  const { shop, table, define } = await withTable(`${COLUMNS}, unlisted int, held int, image text, sign int`);
  await define();
  await shop.sql(`INSERT INTO ${table} VALUES ('A', 'Cable', true); UPDATE ${table} SET title = 'Ours'`);
  expect(await shop.history('A')).toMatchObject([{ kind: 'added' }]);
});

test('an adopted value that is blank, or differs only in the spaces around it, is no override', async () => {
  const { shop, table, define } = await withTable(COLUMNS);
  await shop.sql(`INSERT INTO ${table} VALUES ('A', '', true), ('B', 'Lamp ', true), ('C', '', true)`);
  await define();
  const { counts } = await shop.import('acme', file('A,Cable', 'B,Lamp', 'C,'));
  expect(counts).toMatchObject({ changed: 2, shadowed: 0, keptEmpty: 0 });
  expect(await shop.column('title')).toEqual({ A: 'Cable', B: 'Lamp', C: '' });
});

test("a default may have another type than its column's", async () => {
  const { shop, define } = await withTable('sku text PRIMARY KEY, title varchar(9) DEFAULT 0, live boolean');
  await define();
  await shop.import('acme', file('A,Cable', 'B,'));
  expect(await shop.column('title')).toEqual({ A: 'Cable', B: '0' });
});

test('a repair adds a lost row to a table that numbers its rows itself', async () => {
  const { shop, table, define } = await withTable(`${COLUMNS}, id int GENERATED ALWAYS AS IDENTITY`, {
    fields: { id: { type: 'integer', owner: 'shop' } },
  });
  await define();
  const { id } = await shop.import('acme', file('A,Cable'));
  await shop.unseenSql(`DELETE FROM ${table}`);
  expect((await shop.act('reconcile', id)).status).toBe('mismatched');
  expect((await shop.approve(await shop.act('repair', id))).status).toBe('reconciled');
  expect(await shop.column('id')).toEqual({ A: 2 });
});

test('a key that its column cannot hold is an unknown item, and a reference to it has no match', async () => {
  const { shop, define } = await withTable('sku uuid PRIMARY KEY, title text, live boolean, parent text', {
    fields: { parent: { type: 'reference', to: 'products' } },
  });
  await define();
  const sku = '0b9e6c1e-7d0a-4c56-9a53-2f1f6f0d8a11';
  expect((await shop.send('acme', csv('sku,title,parent', `${sku},Cable,none`))).problems).toMatchObject([
    { code: 'reference.no_match' },
  ]);
  const item = { catalog: 'products', supplier: 'acme', key: ['none'] };
  await expect(shop.api.call('GET /v1/catalogs/{catalog}/item', item)).rejects.toMatchObject({
    code: 'not_found',
  });
  const override = shop.api.call('POST /v1/catalogs/{catalog}/overrides', {
    ...item,
    field: 'title',
    value: 'Ours',
  });
  expect((await shop.settled(override)).problems).toMatchObject([{ code: 'item.unknown' }]);
});

test.each([
  [
    'a tenant column of numbers',
    'org bigint',
    { supplier: 'acme', tenantColumn: 'org' },
    {},
    /"org" .* cannot hold/,
  ],
  ['a short supplier column', 'vendor varchar(3)', { supplierColumn: 'vendor' }, {}, /cannot hold "acme"/],
  ['a supplier column that ignores case', 'vendor citext', { supplierColumn: 'vendor' }, {}, /ignores case/],
  [
    'a supplier column whose collation ignores case',
    'vendor text COLLATE caseless',
    { supplierColumn: 'vendor' },
    {},
    /ignores case/,
  ],
  [
    'a key whose collation ignores case',
    'code text COLLATE caseless UNIQUE',
    { supplier: 'acme' },
    { sku: { type: 'text', column: 'code' } },
    /needs "caseInsensitive: true"/,
  ],
  ['a name that is none', 'n int', { supplier: 'acme', name: 'our products' }, {}, /our products/],
  ['a name that needs quotes', 'n int', { supplier: 'acme', name: 'Product' }, {}, /double quotes/],
  [
    'a reference that would put keys where ids belong',
    'parent int',
    { supplier: 'acme' },
    { parent: { type: 'reference', to: 'products' } },
    /parent .* cannot hold the keys of products/,
  ],
  [
    'a lookup whose ids have another type',
    'kind text',
    { supplier: 'acme' },
    { kind: { type: 'reference', to: { table: 'pg_am', match: 'amname', id: 'oid' } } },
    /kind .* cannot hold the ids of pg_am/,
  ],
])('define explains %s', async (_, column, binding, fields, message) => {
  await installation.database.run(`
    CREATE EXTENSION IF NOT EXISTS citext;
    CREATE COLLATION IF NOT EXISTS caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)`);
  const { define } = await withTable(`${COLUMNS}, ${column}`, { binding, fields });
  await expect(define()).rejects.toMatchObject(refusal(message));
});

test('a second tenant cannot bind a table that has no tenant column', async () => {
  const { define, definition } = await withTable(COLUMNS);
  await define();
  await expect(installation.shop(definition)).rejects.toMatchObject(refusal(/Another tenant/));
});

test('define says which stored keys no file can match', async () => {
  const { shop, table, define } = await withTable(COLUMNS);
  await shop.sql(`INSERT INTO ${table} (sku) VALUES ('A'), ('B '), (U&'e\\0301')`);
  expect((await define())[0]?.notes.join()).toMatch(/2 rows have a key that no file can match/);
});

test('a time that its column would round stops the import', async () => {
  const { shop, define } = await withTable(`${COLUMNS}, seen timestamp(0)`, {
    fields: { seen: { type: 'timestamp' } },
  });
  await define();
  await shop.import('acme', csv('sku,title,seen', 'A,Cable,2027-03-04T10:00:00+01:00'));
  const planned = await shop.send('acme', csv('sku,title,seen', 'A,Cable,2027-03-04T11:00:00.600Z'));
  expect((await shop.approve(planned)).problems).toMatchObject([{ row: 2, field: 'seen' }]);
  expect(await shop.column('seen')).toEqual({ A: '2027-03-04T09:00:00.000Z' });
});

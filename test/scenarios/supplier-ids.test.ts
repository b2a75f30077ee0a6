import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,title', ...rows);

async function withTable(type = 'int') {
  const shop = await installation.shop();
  const table = `${shop.schema}.products`;
  await shop.sql(
    `CREATE TABLE ${table} (vendor ${type}, sku text, title text, live boolean, PRIMARY KEY (vendor, sku))`,
  );
  const define = (supplierIds: object, feeds = Object.keys(supplierIds)) =>
    shop.define({
      catalogs: {
        products: {
          table: { name: table, supplierColumn: 'vendor', supplierIds, activeColumn: 'live' },
          key: ['sku'],
          fields: { sku: { type: 'text' }, title: { type: 'text', owner: 'shared' } },
        },
      },
      feeds: Object.fromEntries(feeds.map((name) => [name, { catalog: 'products', mode: 'snapshot' }])),
    });
  const events = async () =>
    (await shop.events()).flatMap(({ type, data }) =>
      data.key ? `${type.split('.').at(-2)} ${data.supplier} ${data.key.sku}` : [],
    );
  return { shop, table, define, events };
}

test.each([
  ['int', 1, 2],
  ['uuid', '0b9e6c1e-7d0a-4c56-9a53-2f1f6f0d8a11', '0b9e6c1e-7d0a-4c56-9a53-2f1f6f0d8a12'],
])('the table holds %s ids, all else names, and rows of other ids are no items', async (type, id, other) => {
  const { shop, table, define, events } = await withTable(type);
  await define({ acme: id });
  await shop.sql(`INSERT INTO ${table} VALUES ('${other}', 'A', 'Theirs', true)`);
  await shop.import('acme', file('A,Cable'));
  await shop.sql(`UPDATE ${table} SET title = title || '!'`);
  await shop.import('acme', file('A,Kabel'));
  expect(await shop.rows(`SELECT vendor, title FROM ${table} ORDER BY 1`)).toEqual([
    { vendor: id, title: 'Cable!' },
    { vendor: other, title: 'Theirs!' },
  ]);
  expect(await shop.overrides()).toMatchObject([{ supplier: 'acme', supplierValue: 'Kabel' }]);
  expect(await shop.items()).toHaveLength(1);
  await shop.sql(`TRUNCATE ${table}`);
  expect(await events()).toEqual(['added acme A', 'changed acme A', 'deactivated acme A']);
});

test('a supplier that is listed later brings its rows along', async () => {
  const { shop, table, define, events } = await withTable();
  await shop.sql(`INSERT INTO ${table} VALUES (2, 'B', 'Ours', true)`);
  await define({ acme: 1 });
  await shop.import('acme', file('A,Cable'));
  await define({ acme: 1, globex: 2 });
  expect((await shop.import('globex', file('B,Lamp'))).counts).toMatchObject({ added: 0, shadowed: 1 });
  expect(await events()).toEqual(['added acme A', 'added globex B']);
});

test('an id with history changes only after the table has', async () => {
  const { shop, table, define } = await withTable();
  await define({ acme: 5 });
  await define({ acme: 1 });
  await shop.import('acme', file('A,Cable'));
  await expect(define({ acme: 7 })).rejects.toThrow(/"acme" have history/);
  await expect(define({ globex: 1 })).rejects.toThrow(/"acme" have history/);
  await shop.sql(`UPDATE ${table} SET vendor = 7`);
  await define({ acme: 7 });
  await shop.import('acme', file('A,Cable', 'B,Lamp'));
  expect(await shop.rows(`SELECT vendor FROM ${table}`)).toEqual([{ vendor: 7 }, { vendor: 7 }]);
  expect((await shop.history('A')).map(({ version }) => version).sort()).toEqual([1, 2, 3]);
});

test('define names a missing, repeated or unfit id', async () => {
  const { define } = await withTable();
  await expect(define({ acme: 1 }, ['globex'])).rejects.toThrow(/"globex" has no id/);
  await expect(define({ acme: 1, globex: '1' })).rejects.toThrow(/already the id of "acme"/);
  await expect(define({ acme: 1, globex: 'x' }, [])).rejects.toThrow(/cannot hold "x"/);
});

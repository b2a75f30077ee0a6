import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,brand,maker', ...rows);

async function withBrands({ more = '', feed = {}, defined = true } = {}) {
  const shop = await installation.shop();
  const table = `${shop.schema}.brands`;
  await shop.sql(`
    CREATE TABLE ${table} (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, owner text, name varchar(9) ${more});
    ${defined ? `INSERT INTO ${table} (owner, name) VALUES ('${shop.tenant}', 'Acme'), ('stranger', 'Bolt')` : ''}`);
  const to = { table, match: 'name', tenantColumn: 'owner', onMissing: 'create' };
  const definition = {
    catalogs: {
      products: {
        key: ['sku'],
        publish: ['brand'],
        fields: {
          sku: { type: 'text' },
          brand: { type: 'reference', to, owner: 'shared' },
          maker: { type: 'reference', to },
        },
      },
    },
    feeds: {
      acme: {
        catalog: 'products',
        mode: 'snapshot',
        onInvalid: 'skip',
        guards: { maxRejected: '100%' },
        ...feed,
      },
      globex: { catalog: 'products', mode: 'snapshot' },
    },
  };
  if (defined) await shop.define(definition);
  const brands = async () =>
    (await shop.rows<{ name: string }>(`SELECT name FROM ${table} WHERE owner = $1`, [shop.tenant]))
      .map(({ name }) => name)
      .sort();
  return { shop, table, definition, brands };
}

test('new rows are previewed, made once for all spellings, and no change the next day', async () => {
  const { shop, table, brands } = await withBrands();
  const rows = ['A,ACME ,', 'B,Bolt,', 'C,BOLT,bolt', 'D,Cog,A name too long'];
  const cancelled = await shop.send('acme', file(...rows));
  expect(cancelled.details?.newLookupRows).toEqual([
    { field: 'brand', table, keys: ['Bolt'] },
    { field: 'maker', table, keys: ['Bolt'] },
  ]);
  expect(cancelled.problems).toMatchObject([{ row: 5, code: 'reference.no_match', field: 'maker' }]);
  await shop.act('cancel', cancelled.id);
  expect(await brands()).toEqual(['Acme']);

  await shop.import('acme', file(...rows.slice(0, 3)));
  expect(await brands()).toEqual(['Acme', 'Bolt']);
  expect(await shop.column('brand')).toEqual({ A: 'Acme', B: 'Bolt', C: 'Bolt' });
  expect(JSON.stringify(await shop.events())).not.toMatch(/ACME|BOLT/);

  const next = await shop.import('acme', file('A,acme,', 'B,BOLT,', 'C,Bolt,BOLT'));
  expect([next.counts, next.details?.newLookupRows]).toMatchObject([{ unchanged: 3 }, undefined]);
  await shop.override('A', 'brand', 'ACME');
  expect(await shop.history('A')).not.toContainEqual(expect.objectContaining({ kind: 'changed' }));
});

test('an exact spelling wins among several, and any other is ambiguous', async () => {
  const { shop, table } = await withBrands();
  await shop.import('acme', file('A,Acme,'));
  await shop.sql(`INSERT INTO ${table} (owner, name) VALUES ('${shop.tenant}', 'ACME')`);
  const { problems } = await shop.import('acme', file('A,ACME,', 'B,acme,'));
  expect(problems).toMatchObject([{ row: 3, code: 'reference.several_matches' }]);
  expect(await shop.column('brand')).toEqual({ A: 'ACME' });
});

test('two imports that add the same row make it once', async () => {
  const { shop, brands } = await withBrands();
  const alike = [await shop.send('acme', file('A,Cog,')), await shop.send('globex', file('B,Cog,'))];
  const done = await Promise.all(alike.map((planned) => shop.approve(planned)));
  expect(done.map(({ status }) => status)).toEqual(['reconciled', 'reconciled']);

  const [first, second] = [
    await shop.send('acme', file('A,Dyn,')),
    await shop.send('globex', file('B,DYN,')),
  ];
  await shop.approve(first);
  const again = await shop.approve(second);
  expect([again.status, again.plan === second.plan]).toEqual(['planned', false]);
  expect((await shop.approve(again)).status).toBe('reconciled');
  expect(await brands()).toEqual(['Acme', 'Cog', 'Dyn']);
});

test('a batch that fails adds no row', async () => {
  const { shop, brands } = await withBrands({ more: "CHECK (name <> 'Bad')", feed: { batchRows: 2 } });
  const stopped = await shop.approve(await shop.send('acme', file('A,Cog,', 'B,,', 'C,Dyn,', 'D,,Bad')));
  expect(stopped).toMatchObject({
    status: 'partial',
    problems: [{ code: 'table.constraint', field: 'maker' }],
  });
  expect(await brands()).toEqual(['Acme', 'Cog']);
});

test('define refuses a lookup table that needs more than a key, and a key that creates', async () => {
  const { shop, definition } = await withBrands({ more: ', slug text NOT NULL', defined: false });
  await expect(shop.define(definition)).rejects.toThrow(/give slug a default/);
  definition.catalogs.products.key.push('maker');
  await expect(shop.define(definition)).rejects.toThrow(/A key field cannot add rows/);
});

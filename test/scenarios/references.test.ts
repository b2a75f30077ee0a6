import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const skipping = { mode: 'partial', onInvalid: 'skip', guards: { maxRejected: '100%' } };
const referring = (to: unknown) => ({
  catalogs: {
    products: {
      key: ['sku'],
      publish: ['link'],
      fields: { sku: { type: 'text' }, link: { type: 'reference', to } },
    },
  },
  feeds: { acme: { catalog: 'products', ...skipping } },
});
const file = (...rows: string[]) => csv('sku,link', ...rows);
const causes = ({ problems }: { problems: { row: number | null; code: string }[] }) =>
  problems.map(({ row, code }) => [row, code]);

test('variants find their parents in any row order; a dangling chain and a cycle are different problems', async () => {
  const shop = await installation.shop(referring('products'));
  const first = await shop.import(
    'acme',
    file('red,shirt', 'shirt,', 'grandchild,child', 'child,nobody', 'x,y', 'y,x', 'z,x', 'self,self'),
  );
  expect(causes(first)).toEqual([
    [4, 'reference.no_match'],
    [5, 'reference.no_match'],
    [6, 'reference.cycle'],
    [7, 'reference.cycle'],
    [8, 'reference.no_match'],
    [9, 'reference.cycle'],
  ]);
  expect(await shop.column('link')).toEqual({ red: 'shirt', shirt: null });
  expect(causes(await shop.import('acme', file('shirt,red', 'blue,shirt')))).toEqual([
    [2, 'reference.cycle'],
  ]);
});

test("another catalog is searched inside the tenant: the supplier's own item first, else the only one", async () => {
  const brands = {
    catalogs: { brands: { key: ['sku'], fields: { sku: { type: 'text' } } } },
    feeds: Object.fromEntries(
      ['acme', 'one', 'two'].map((supplier) => [
        `${supplier}-brands`,
        { catalog: 'brands', supplier, mode: 'partial' },
      ]),
    ),
  };
  const [shop, stranger] = [await installation.shop(brands), await installation.shop(brands)];
  await stranger.import('acme-brands', csv('sku', 'foreign'));
  await shop.import('acme-brands', csv('sku', 'own'));
  await shop.import('one-brands', csv('sku', 'own', 'single', 'twice'));
  await shop.import('two-brands', csv('sku', 'twice'));
  await shop.define(referring('brands'));

  const content = file('A,own', 'B,single', 'C,twice', 'D,foreign');
  expect(causes(await shop.import('acme', content))).toEqual([
    [4, 'reference.several_matches'],
    [5, 'reference.no_match'],
  ]);
  await shop.import('acme-brands', csv('sku', 'foreign'));
  expect((await shop.import('acme', content)).counts).toMatchObject({ added: 1, unchanged: 2, rejected: 1 });
});

test("a lookup table's id is stored, found by its external key among the tenant's rows", async () => {
  const shop = await installation.shop();
  await shop.sql(`
    CREATE TABLE ${shop.schema}.brands (id int PRIMARY KEY, code text, tenant text);
    INSERT INTO ${shop.schema}.brands VALUES (1, 'a', 'stranger'), (2, 'a', '${shop.tenant}'), (3, 'b', 'stranger'),
      (4, 'c', '${shop.tenant}'), (5, 'c', '${shop.tenant}')`);
  await shop.define(referring({ table: `${shop.schema}.brands`, match: 'code', tenantColumn: 'tenant' }));

  const content = file('A,a', 'B,b', 'C,c');
  expect(causes(await shop.import('acme', content))).toEqual([
    [3, 'reference.no_match'],
    [4, 'reference.several_matches'],
  ]);
  expect(await shop.rows(`SELECT sku, link FROM ${shop.table}`)).toEqual([{ sku: 'A', link: 2 }]);
  expect((await shop.events())[0]?.data.values).toEqual({ link: 'a' });

  await shop.sql(
    `UPDATE ${shop.schema}.brands SET code = CASE id WHEN 2 THEN 'c' WHEN 4 THEN 'a' ELSE 'z' END WHERE id IN (2, 4, 5)`,
  );
  await shop.import('acme', content);
  expect(await shop.rows(`SELECT sku, link FROM ${shop.table} ORDER BY sku`)).toEqual([
    { sku: 'A', link: 4 },
    { sku: 'C', link: 2 },
  ]);
});

test("a lookup's external key may be a number, and part of the item's key", async () => {
  const shop = await installation.shop();
  const table = `${shop.schema}.stores`;
  await shop.sql(
    `CREATE TABLE ${table} (id int PRIMARY KEY, code int UNIQUE); INSERT INTO ${table} VALUES (1, 70)`,
  );
  const definition = referring({ table, match: 'code' });
  definition.catalogs.products.key.push('link');
  await shop.define(definition);
  expect(causes(await shop.import('acme', file('A,70', 'B,070', 'C,none')))).toEqual([
    [3, 'reference.no_match'],
    [4, 'reference.no_match'],
  ]);
  expect(await shop.rows(`SELECT sku, link FROM ${shop.table}`)).toEqual([{ sku: 'A', link: 1 }]);
});

test('a reference in the key is resolved like any other', async () => {
  const shop = await installation.shop({
    catalogs: { brands: { key: ['sku'], fields: { sku: { type: 'text' } } } },
    feeds: { brands: { catalog: 'brands', mode: 'partial' } },
  });
  await shop.import('brands', csv('sku', 'known'));
  const definition = referring('brands');
  definition.catalogs.products.key.push('link');
  await shop.define(definition);
  expect(causes(await shop.import('acme', file('A,known', 'A,other')))).toEqual([[3, 'reference.no_match']]);
});

test("a long file's items and their references, which are looked up side by side, are not mixed up", async () => {
  const shop = await installation.shop({
    catalogs: { brands: { key: ['sku'], fields: { sku: { type: 'text' } } } },
    feeds: { brands: { catalog: 'brands', supplier: 'acme', mode: 'partial' } },
  });
  const numbers = Array.from({ length: 20_000 }, (_, index) => index);
  await shop.import('brands', csv('sku', ...numbers.map((number) => `brand-${number}`)));
  await shop.define(referring('brands'));
  await shop.import('acme', file(...numbers.map((number) => `item-${number},brand-${number}`)));

  const shifted = await shop.import(
    'acme',
    file(...numbers.map((number) => `item-${number},brand-${number + 1}`)),
  );
  expect(shifted.counts).toMatchObject({ changed: 19_999, added: 0, rejected: 1 });
});

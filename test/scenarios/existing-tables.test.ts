import { csv, useInstallation, type Shop } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,title,price', ...rows);
const FIELDS = {
  sku: { type: 'text' },
  title: { type: 'text', column: 'name', owner: 'shared' },
  price: { type: 'decimal' },
};
const BINDING = { supplierColumn: 'vendor', activeColumn: 'on_sale', tenantColumn: 'tenant_id' };

const tableSql = (table: string) => `
  CREATE TABLE ${table} (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, tenant_id text NOT NULL, vendor varchar(20) NOT NULL,
    sku varchar(10) NOT NULL, name varchar(12), price numeric(6, 2) CONSTRAINT positive CHECK (price > 0),
    gross numeric GENERATED ALWAYS AS (price * 2) STORED, stock int NOT NULL DEFAULT 7,
    on_sale boolean NOT NULL DEFAULT false, UNIQUE (tenant_id, vendor, sku))`;

const definitionFor = (name: string, { fields = {}, binding = BINDING as object, feed = {} } = {}) => ({
  catalogs: {
    products: {
      table: { name, ...binding },
      key: ['sku'],
      publish: ['price'],
      fields: { ...FIELDS, ...fields },
    },
  },
  feeds: { acme: { catalog: 'products', mode: 'snapshot', guards: { maxMissing: '100%' }, ...feed } },
});

async function withTable(more: (table: string, shop: Shop) => string = () => '') {
  const shop = await installation.shop();
  const table = `${shop.schema}.products`;
  await shop.sql(`${tableSql(table)}; ${more(table, shop)}`);
  return { shop, table };
}

const trigger = (table: string, timing: string, body: string) => `
  CREATE FUNCTION ${table}_hook() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${body}; RETURN NEW; END $$;
  CREATE TRIGGER hook ${timing} ON ${table} FOR EACH ROW EXECUTE FUNCTION ${table}_hook()`;

test('rows that were there are adopted, a differing shared value becomes an override, and only listed fields are written', async () => {
  const { shop, table } = await withTable(
    (table, { tenant }) => `INSERT INTO ${table} (tenant_id, vendor, sku, name, price, stock, on_sale) VALUES
      ('${tenant}', 'acme', 'A', 'Our cable', 1, 3, true), ('${tenant}', 'acme', 'B', 'Lamp', 2, 3, true), ('stranger', 'acme', 'X', 'Theirs', 9, 3, true)`,
  );
  const [defined] = await shop.define(definitionFor(table));
  expect(defined?.sql.join('\n')).toMatch(/TRIGGER \w+ AFTER UPDATE ON \w+\.products/);

  const first = await shop.import('acme', file('A,Cable,5', 'B,Lamp,2', 'C,Valve,3'));
  expect(first.counts).toMatchObject({ changed: 1, unchanged: 1, added: 1, shadowed: 1, missing: 0 });
  await shop.import('acme', file('A,Cable,5', 'B,Lampe,2', 'C,Valve,3'));
  expect(
    (await shop.rows(`SELECT tenant_id, sku, name, price, stock, on_sale FROM ${table} ORDER BY sku`)).map(
      Object.values,
    ),
  ).toEqual([
    [shop.tenant, 'A', 'Our cable', '5.00', 3, true],
    [shop.tenant, 'B', 'Lampe', '2.00', 3, true],
    [shop.tenant, 'C', 'Valve', '3.00', 7, true],
    ['stranger', 'X', 'Theirs', '9.00', 3, true],
  ]);

  await shop.api.call('POST /v1/catalogs/{catalog}/release', { catalog: 'products' });
  expect(await shop.rows(`SELECT FROM pg_trigger WHERE tgrelid = '${table}'::regclass`)).toEqual([]);
});

test.each([
  ['a missing column', '', { colour: { type: 'text' } }, /no column colour/],
  ['a wrong type', '', { stock: { type: 'date' } }, /date field stock cannot be stored .* \(integer\)/],
  ['a generated column', '', { gross: { type: 'decimal' } }, /gross needs "owner: shop"/],
  [
    'no unique key',
    'DROP CONSTRAINT products_tenant_id_vendor_sku_key',
    {},
    /CREATE UNIQUE INDEX ON .*"tenant_id", "vendor", "sku"/,
  ],
  ['a column that nothing fills', 'ALTER stock DROP DEFAULT', {}, /New rows need stock/],
])('define refuses %s', async (_, alteration, fields, message) => {
  const { shop, table } = await withTable((table) => alteration && `ALTER TABLE ${table} ${alteration}`);
  await expect(shop.define(definitionFor(table, { fields }))).rejects.toThrow(message);
});

test('define refuses a single partition', async () => {
  const shop = await installation.shop();
  await shop.sql(`CREATE TABLE ${shop.schema}.parts (sku text PRIMARY KEY) PARTITION BY LIST (sku);
    CREATE TABLE ${shop.schema}.rest PARTITION OF ${shop.schema}.parts DEFAULT`);
  await expect(shop.define(definitionFor(`${shop.schema}.rest`))).rejects.toThrow(/ordinary table/);
});

test('what the real columns would cut or round is found with the other problems', async () => {
  const { shop, table } = await withTable();
  await shop.define(definitionFor(table));
  const { status, problems } = await shop.send(
    'acme',
    file('A,A name that is too long,1', 'B,Lamp,0.125', 'C,Valve,10000', 'ELEVENCHARS,Hose,1'),
  );
  expect([status, problems.map(({ row, field }) => [row, field])]).toEqual([
    'rejected',
    [
      [2, 'title'],
      [3, 'price'],
      [4, 'price'],
      [5, 'sku'],
    ],
  ]);
});

test("a constraint that fails comes back on its rows, quotes no other tenant's value, and writes nothing", async () => {
  const { shop, table } = await withTable(
    (table) => `CREATE UNIQUE INDEX one_name ON ${table} (lower(name))`,
  );
  await shop.define(definitionFor(table));
  const rows = Array.from(
    { length: 1200 },
    (_, index) => `K${index},Name ${index},${index % 500 === 499 ? 0 : 1}`,
  );
  const checked = await shop.approve(await shop.send('acme', file(...rows)));
  expect(checked).toMatchObject({
    status: 'failed',
    problems: [{ code: 'table.constraint', row: 501 }, { row: 1001 }],
  });
  expect(checked.problems[0]?.message).toContain('positive');

  const planned = await shop.send('acme', file('A,Cable,1', 'B,SECRET,1'));
  await shop.sql(
    `INSERT INTO ${table} (tenant_id, vendor, sku, name) VALUES ('stranger', 'v', 'X', 'SeCrEt')`,
  );
  const unique = await shop.approve(planned);
  expect(unique.problems).toMatchObject([{ row: 3, message: expect.stringContaining('one_name') }]);
  expect(JSON.stringify(unique)).not.toMatch(/SeCrEt|secret|stranger/);
  expect(await shop.items()).toEqual([]);

  await shop.sql(`DELETE FROM ${table}`);
  expect((await shop.act('retry', unique.id)).status).toBe('reconciled');
});

test('a schema change after the preview voids it', async () => {
  const { shop, table } = await withTable();
  await shop.define(definitionFor(table));
  const planned = await shop.send('acme', file('A,Cable,1.25'));
  await shop.sql(`ALTER TABLE ${table} ALTER name TYPE varchar(3)`);
  expect(await shop.approve(planned)).toMatchObject({
    status: 'rejected',
    problems: [{ row: 2, field: 'title' }],
  });

  const next = await shop.send('acme', file('A,Cab,1.25'));
  await shop.sql(`ALTER TABLE ${table} DROP name`);
  await shop.sql(`INSERT INTO ${table} (tenant_id, vendor, sku) VALUES ('${shop.tenant}', 'acme', 'Z')`);
  expect(await shop.approve(next)).toMatchObject({
    status: 'failed',
    problems: [{ message: expect.stringContaining('no column name') }],
  });
});

test("a trigger of the table's own that changes a planned value stops the import", async () => {
  const { shop, table } = await withTable((table) =>
    trigger(table, 'AFTER INSERT', `UPDATE ${table} SET price = ceil(price) WHERE id = NEW.id`),
  );
  await shop.define(definitionFor(table));
  const refused = await shop.approve(await shop.send('acme', file('A,Cable,1', 'B,Lamp,1.50')));
  expect(refused).toMatchObject({
    status: 'failed',
    problems: [{ code: 'table.changed_value', row: 3, field: 'price' }],
  });
  expect(await shop.items()).toEqual([]);
});

test.each([
  ['changes a value', `NEW.name = 'Other'`, 'title'],
  ['changes the key', 'NEW.sku = lower(NEW.sku)', 'title'],
  ['takes it off sale', 'NEW.on_sale = false', null],
  ['drops the row', 'RETURN NULL', 'title'],
])('an insert trigger that %s stops the import at that row', async (_, statement, field) => {
  const { shop, table } = await withTable((table) =>
    trigger(table, 'BEFORE INSERT', `IF NEW.sku = 'B' THEN ${statement}; END IF`),
  );
  await shop.define(definitionFor(table));
  expect(
    await shop.approve(await shop.send('acme', file('A,Cable,1', 'B,Lamp,2', 'C,Valve,3'))),
  ).toMatchObject({
    status: 'failed',
    problems: [{ code: 'table.changed_value', row: 3, field }],
  });
  expect(await shop.items()).toEqual([]);
});

test('what an insert trigger adds to its own row, and a row that it inserts, are each published once', async () => {
  const { shop, table } = await withTable((table) =>
    trigger(
      table,
      'AFTER INSERT',
      `IF NEW.sku = 'B' THEN
         UPDATE ${table} SET price = 9 WHERE id = NEW.id;
         INSERT INTO ${table} (tenant_id, vendor, sku, price, on_sale) VALUES (NEW.tenant_id, NEW.vendor, 'B-KIT', 5, true);
       END IF`,
    ),
  );
  await shop.define(definitionFor(table, { feed: { mode: 'partial', guards: undefined } }));
  await shop.import('acme', file('A,Cable,1', 'B,Lamp,'));
  expect((await shop.events()).map(({ data }) => [data.key.sku, data.version, data.values.price])).toEqual([
    ['A', 1, '1.00'],
    ['B', 1, '9.00'],
    ['B-KIT', 1, '5.00'],
  ]);
});

test.each([
  [
    'rule',
    (table) => `CREATE RULE kit AS ON INSERT TO ${table} DO ALSO SELECT ${table}_kit() WHERE NEW.sku = 'B'`,
  ],
  ['default', (table) => `ALTER TABLE ${table} ALTER price SET DEFAULT ${table}_kit()`],
])('a row that the function of a %s inserts is published', async (_, caller) => {
  const { shop, table } = await withTable(
    (table, { tenant }) => `
      CREATE FUNCTION ${table}_kit() RETURNS numeric LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO ${table} (tenant_id, vendor, sku, price, on_sale) VALUES ('${tenant}', 'acme', 'KIT', 5, true);
        RETURN NULL;
      END $$; ${caller(table)}`,
  );
  await shop.define(definitionFor(table, { feed: { mode: 'partial', guards: undefined } }));
  await shop.import('acme', file('A,Cable,1', 'B,Lamp,'));
  expect((await shop.events()).map(({ data }) => data.key.sku)).toEqual(['A', 'B', 'KIT']);
});

test('a default is read back under a key of several parts that ignores case', async () => {
  const shop = await installation.shop();
  const table = `${shop.schema}.parts`;
  await shop.sql(`
    CREATE TABLE ${table} (sku text NOT NULL, name text COLLATE "C" NOT NULL, price numeric DEFAULT 4);
    CREATE UNIQUE INDEX ON ${table} (lower(sku COLLATE "und-x-icu"), name)`);
  const fields = { sku: { type: 'text', caseInsensitive: true }, title: { type: 'text', column: 'name' } };
  const definition = definitionFor(table, {
    binding: { supplier: 'acme' },
    fields,
    feed: { mode: 'partial', guards: undefined },
  });
  definition.catalogs.products.key.push('title');
  await shop.define(definition);
  await shop.import('acme', file('Äb,Cable,1', 'Äb,Lamp,'));
  expect((await shop.events()).map(({ data }) => [data.key.title, data.values.price])).toEqual([
    ['Cable', '1'],
    ['Lamp', '4'],
  ]);
});

test("what the table's own triggers and defaults write elsewhere reaches events", async () => {
  const { shop, table } = await withTable((table) =>
    trigger(table, 'AFTER UPDATE OF price', `UPDATE ${table} SET stock = stock + 1 WHERE sku <> NEW.sku`),
  );
  const definition = definitionFor(table, { fields: { stock: { type: 'integer', owner: 'shop' } } });
  definition.catalogs.products.publish.push('stock');
  await shop.define(definition);
  await shop.import('acme', file('A,Cable,1', 'B,Lamp,2', 'C,Valve,3'));
  await shop.import('acme', file('A,Cable,5', 'B,Lamp,6', 'C,Valve,3'));

  const replica = Object.fromEntries((await shop.events()).map(({ data }) => [data.key.sku, data.values]));
  expect(replica).toEqual({
    A: { price: '5.00', stock: 8 },
    B: { price: '6.00', stock: 8 },
    C: { price: '3.00', stock: 9 },
  });
  expect(await shop.overrides()).toEqual([]);
});

test('a table of one supplier with no active column takes a missing item off sale by missing.set, once', async () => {
  const shop = await installation.shop();
  const table = `${shop.schema}.simple`;
  await shop.sql(`CREATE TABLE ${table} (sku text PRIMARY KEY, name text, price numeric)`);
  await shop.define(
    definitionFor(table, { binding: { supplier: 'acme' }, feed: { missing: { set: { price: 0 } } } }),
  );
  await shop.import('acme', file('A,Cable,1', 'B,Lamp,2'));
  expect((await shop.import('acme', file('A,Cable,2'))).counts).toMatchObject({ missing: 1, deactivated: 1 });
  expect((await shop.import('acme', file('A,Cable,3'))).counts).toMatchObject({ missing: 0 });
  expect((await shop.items())[1]).toMatchObject({ price: '0', _active: false });
  expect((await shop.import('acme', file('A,Cable,3', 'B,Lamp,2'))).counts).toMatchObject({ reactivated: 1 });
});

test('an update trigger that writes to a row which the same import adds is seen too', async () => {
  const { shop, table } = await withTable((table) =>
    trigger(table, 'AFTER UPDATE OF price', `UPDATE ${table} SET name = 'Touched' WHERE sku = 'B'`),
  );
  const definition = definitionFor(table);
  definition.catalogs.products.publish.push('title');
  await shop.define(definition);
  await shop.import('acme', file('A,Cable,1'));
  await shop.import('acme', file('A,Cable,2', 'B,Lamp,3'));
  expect((await shop.events()).slice(-2).map(({ data }) => [data.version, data.values.title])).toEqual([
    [2, 'Cable'],
    [1, 'Touched'],
  ]);
});

test("a new item's empty cell takes the column's default, unless it clears", async () => {
  const { shop, table } = await withTable(
    (table) => `ALTER TABLE ${table} ALTER name SET DEFAULT 'Unnamed', ALTER price SET DEFAULT 1`,
  );
  await shop.define(
    definitionFor(table, { feed: { columns: { title: 'title', price: { onEmpty: 'clear' } } } }),
  );
  await shop.import('acme', file('A,,'));
  expect(await shop.items()).toMatchObject([{ title: 'Unnamed', price: null }]);
});

describe('as a least-privilege role under row-level security', () => {
  const restricted = useInstallation('embedded', { leastPrivilege: true });

  test('rows that a policy hides never reach events, and missing rights show at define', async () => {
    const shop = await restricted.shop();
    const table = `${shop.schema}.simple`;
    const definition = definitionFor(table, {
      binding: { supplierColumn: 'vendor', activeColumn: 'on_sale' },
    });
    await shop.sql(`CREATE TABLE ${table} (vendor text, sku text PRIMARY KEY, name text, price numeric, on_sale boolean, team text);
      ALTER TABLE ${table} ENABLE ROW LEVEL SECURITY; CREATE POLICY visible ON ${table} USING (team = 'ours');
      GRANT USAGE ON SCHEMA ${shop.schema} TO ${restricted.role}; GRANT SELECT, TRIGGER ON ${table} TO ${restricted.role}`);
    await expect(shop.define(definition)).rejects.toThrow(/hides rows by team/);
    await shop.sql(`ALTER POLICY visible ON ${table} USING (vendor = 'acme')`);
    await expect(shop.define(definition)).rejects.toThrow(/Grant INSERT, UPDATE/);
    await shop.sql(`GRANT INSERT, UPDATE ON ${table} TO ${restricted.role}`);
    await shop.define(definition);

    await shop.sql(
      `INSERT INTO ${table} VALUES ('acme', 'A', 'Cable', 1, true), ('hidden', 'X', 'Secret', 1, true)`,
    );
    expect((await shop.events()).map(({ data }) => data.key)).toEqual([{ sku: 'A' }]);
  });

  test('two tenants share a table, and neither sees nor changes the rows of the other', async () => {
    const [one, two] = [await restricted.shop(), await restricted.shop()];
    const table = `${one.schema}.products`;
    await one.sql(`${tableSql(table)}; ALTER TABLE ${table} ENABLE ROW LEVEL SECURITY;
      CREATE POLICY own_rows ON ${table} USING (tenant_id = current_setting('app.tenant', true));
      GRANT USAGE ON SCHEMA ${one.schema} TO ${restricted.role}; GRANT SELECT, INSERT, UPDATE ON ${table} TO ${restricted.role}`);
    const definition = definitionFor(table, { binding: { ...BINDING, tenantSetting: 'app.tenant' } });

    for (const shop of [one, two]) {
      const refusal = await shop.define(definition).catch((error) => error.message);
      await shop.sql(refusal.slice(refusal.indexOf('CREATE OR REPLACE TRIGGER')));
      await shop.define(definition);
      await shop.import('acme', file('A,Cable,1', 'B,Lamp,2'));
    }
    await one.sql(`UPDATE ${table} SET name = 'Ours' WHERE sku = 'A' AND tenant_id = '${one.tenant}'`);
    await one.import('acme', file('A,Kabel,5'));

    expect(await one.items()).toMatchObject([{ title: 'Ours', price: '5.00' }, { _active: false }]);
    expect(await two.items()).toMatchObject([
      { title: 'Cable', price: '1.00', _version: 1 },
      { _active: true },
    ]);
    await one.sql(`TRUNCATE ${table}`);
    expect((await two.events()).map(({ type }) => type.split('.')[2])).toEqual([
      'added',
      'added',
      'deactivated',
      'deactivated',
    ]);
  });
});

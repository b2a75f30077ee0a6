import fc from 'fast-check';
import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,code', ...rows);

async function withTable(column: string, { index = '', type = 'text', feed = {}, fields = {} } = {}) {
  const shop = await installation.shop();
  const table = `${shop.schema}.products`;
  await shop.sql(`
    CREATE TABLE ${table} (client text, vendor text, sku text, live boolean, parent text, PRIMARY KEY (client, vendor, sku), code ${column});
    ${index && `CREATE UNIQUE INDEX ON ${table} ${index}`}`);
  await shop.define({
    catalogs: {
      products: {
        table: { name: table, tenantColumn: 'client', supplierColumn: 'vendor', activeColumn: 'live' },
        key: ['sku'],
        fields: { sku: { type: 'text' }, code: { type, owner: 'shared' }, ...fields },
      },
    },
    feeds: {
      acme: {
        catalog: 'products',
        mode: 'snapshot',
        onInvalid: 'skip',
        guards: { maxRejected: '100%', maxMissing: '100%' },
        ...feed,
      },
    },
  });
  /** Confirms any hold: moved values look like a shifted column. */
  async function load(content: string) {
    const planned = await shop.send('acme', content);
    const done = await shop.approve(planned, ...planned.holds);
    expect(done).toMatchObject({ status: 'reconciled' });
    return done;
  }
  const codes = async () =>
    (await shop.items()).map(({ sku, code }) => `${String(sku)},${String(code)}`).sort();
  return { shop, table, load, codes };
}

test("a taken or repeated value is a row's problem that names only the supplier's own items", async () => {
  const { shop, table, load, codes } = await withTable('text', { index: '(lower(code))' });
  await shop.sql(
    `INSERT INTO ${table} (client, vendor, sku, code) VALUES ('stranger', 'acme', 'Secret', 'x')`,
  );
  const first = await load(file('A,a', 'B,X', 'C,A', 'D,', 'E,'));
  expect(first.problems).toMatchObject([
    { row: 3, code: 'table.not_unique', field: 'code' },
    { row: 4, message: expect.stringContaining('as A in row 2') },
  ]);
  expect(JSON.stringify(first)).not.toMatch(/Secret|stranger/);
  expect(first.counts).toMatchObject({ added: 3, rejected: 2 });

  // A cannot have x, so it keeps the value that D wants.
  const second = await load(file('A,x', 'D,a', 'E,e'));
  expect(second.problems).toMatchObject([
    { row: 2 },
    { row: 3, message: expect.stringContaining('the stored item A') },
  ]);
  expect(await codes()).toEqual(['A,a', 'D,null', 'E,e']);
});

test.each([
  ['text UNIQUE', {}],
  ["varchar(2) NOT NULL UNIQUE CHECK (code ~ '^[0-9]{2}$')", {}],
  ['int NOT NULL UNIQUE', { type: 'integer' }],
  ['text NOT NULL UNIQUE DEFERRABLE', {}],
  ['text', { index: '(vendor, code) NULLS NOT DISTINCT' }],
  ['text UNIQUE', { feed: { batchRows: 1 } }],
])('items swap, rotate and pass on values of %s %j, with one event each', async (column, options) => {
  const { shop, load, codes } = await withTable(column, options);
  const before = ['A,11', 'B,12', 'C,13', 'D,14', 'E,15', 'F,16', 'G,17'];
  await load(file(...before));
  const seen = (await shop.events()).length;
  const after = ['N,16', 'A,12', 'B,11', 'C,14', 'D,15', 'E,13', 'F,17', 'G,18'];
  expect((await load(file(...after))).counts).toMatchObject({ added: 1, changed: 7, rejected: 0 });
  expect(await codes()).toEqual(after.sort());
  const keys = (await shop.events()).slice(seen).flatMap(({ data }) => data.key?.sku ?? []);
  expect(keys.sort().join('')).toBe('ABCDEFGN');
});

test('a swap is undone, also where the table has triggers', async () => {
  const { shop, table, load, codes } = await withTable('text UNIQUE');
  await shop.sql(
    `CREATE TRIGGER idle BEFORE UPDATE ON ${table} FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()`,
  );
  await load(file('A,a', 'B,b'));
  const { id } = await load(file('A,b', 'B,a'));
  expect((await shop.approve(await shop.act('undo', id))).status).toBe('reconciled');
  expect(await codes()).toEqual(['A,a', 'B,b']);
  expect(await shop.history('A')).toHaveLength(3);
});

test('a chain of any length applies', async () => {
  const { load } = await withTable('int NOT NULL UNIQUE', { type: 'integer' });
  const from = (first: number) =>
    file(...Array.from({ length: 250 }, (_, place) => `K${place},${first + place}`));
  await load(from(1));
  expect((await load(from(2))).counts).toMatchObject({ changed: 250 });
});

test('under a partial index, an item that goes off sale frees its value, and cannot come back to it', async () => {
  const { load } = await withTable('text', { index: '(code) WHERE live' });
  await load(file('A,a'));
  expect((await load(file('B,a'))).counts).toMatchObject({ added: 1, deactivated: 1 });
  expect((await load(file('A,a', 'B,a'))).problems).toMatchObject([{ row: 2, code: 'table.not_unique' }]);
});

test("a key that must be unique among all suppliers collides with another's", async () => {
  const { shop, table, load } = await withTable('text', { index: '(sku)' });
  await shop.sql(`INSERT INTO ${table} (client, vendor, sku) VALUES ('${shop.tenant}', 'globex', 'A')`);
  expect((await load(file('A,a', 'B,b'))).problems).toMatchObject([
    { row: 2, field: 'sku', code: 'table.not_unique' },
  ]);
});

test('a rejection runs along references and values alike', async () => {
  const fields = { parent: { type: 'reference', to: 'products' } };
  const { load, codes } = await withTable('text UNIQUE', { fields });
  await load(csv('sku,code,parent', 'A,a,', 'B,b,'));
  const { problems } = await load(csv('sku,code,parent', 'A,a,', 'N,a,', 'B,c,N', 'M,b,'));
  expect(problems.map(({ code }) => code)).toEqual([
    'table.not_unique',
    'reference.no_match',
    'table.not_unique',
  ]);
  expect(await codes()).toEqual(['A,a', 'B,b']);
});

test('random files over two unique columns always apply, and lose rows only where values really collide', async () => {
  const fields = { slot: { type: 'integer' } };
  const { shop, load } = await withTable('text UNIQUE, slot int NOT NULL UNIQUE', {
    fields,
    feed: { batchRows: 3 },
  });
  const size = { minLength: 6, maxLength: 6 };
  const distinct = fc.shuffledSubarray([1, 2, 3, 4, 5, 6, 7], size);
  const values = fc.oneof(
    { arbitrary: distinct, weight: 3 },
    { arbitrary: fc.array(fc.integer({ min: 1, max: 9 }), size), weight: 1 },
  );
  const model = new Map<string, string>();
  for (const [codes, slots] of fc.sample(fc.tuple(values, values), { seed: 17, numRuns: 16 })) {
    const rows = codes.map((code, place) => `K${place},${code},${slots[place]}`);
    const { problems } = await load(csv('sku,code,slot', ...rows));
    if (new Set(codes).size === 6 && new Set(slots).size === 6) expect(problems).toEqual([]);
    rows.forEach(
      (row, place) => problems.some((found) => found.row === place + 2) || model.set(`K${place}`, row),
    );
    const stored = (await shop.items()).map(({ sku, code, slot }) => [sku, code, slot].map(String).join());
    expect(stored).toEqual([...model.values()].sort());
  }
});

test("children swap places under their parent, take a deleted one's value, and meet another supplier's key", async () => {
  const { schema, ...shop } = await installation.shop();
  await shop.sql(`
    CREATE TABLE ${schema}.products (id serial PRIMARY KEY, vendor int, sku text, live boolean, UNIQUE (vendor, sku));
    CREATE TABLE ${schema}.variants (product_id int NOT NULL REFERENCES ${schema}.products, sku text PRIMARY KEY,
      place int NOT NULL, code text UNIQUE, UNIQUE (product_id, place));
    INSERT INTO ${schema}.products (vendor, sku, live) VALUES (2, 'P', true), (1, 'P', true), (1, 'Q', true);
    INSERT INTO ${schema}.variants VALUES (1, 'X', 1, 'x')`);
  const sku = { type: 'text' };
  await shop.define({
    catalogs: {
      products: {
        table: {
          name: `${schema}.products`,
          idColumn: 'id',
          supplierColumn: 'vendor',
          supplierIds: { acme: 1, globex: 2 },
          activeColumn: 'live',
        },
        key: ['sku'],
        fields: { sku },
      },
      variants: {
        table: { name: `${schema}.variants` },
        belongsTo: 'product',
        key: ['sku'],
        fields: {
          sku,
          product: { type: 'reference', to: 'products', column: 'product_id' },
          place: { type: 'integer' },
          code: { type: 'text' },
        },
      },
    },
    feeds: {
      acme: {
        catalog: 'variants',
        mode: 'snapshot',
        onInvalid: 'skip',
        missing: { delete: true },
        guards: { maxRejected: '100%', maxMissing: '100%' },
      },
    },
  });
  async function rejectedRows(...rows: string[]) {
    const planned = await shop.send('acme', csv('sku,product,place,code', ...rows));
    const done = await shop.approve(planned, ...planned.holds);
    expect(done).toMatchObject({ status: 'reconciled' });
    return done.problems.map(({ row, code }) => `${row} ${code}`);
  }
  expect(await rejectedRows('A,P,1,a', 'B,P,2,b', 'C,P,3,c', 'D,Q,1,d', 'E,Q,1,e', 'X,Q,2,f')).toEqual([
    '6 table.not_unique',
    '7 table.not_unique',
  ]);
  expect(await rejectedRows('A,P,2,a', 'B,P,1,b', 'N,P,3,c', 'D,Q,1,d')).toEqual([]);
  const stored = await shop.rows<{ line: string }>(
    `SELECT concat(sku, place, code) AS line FROM ${schema}.variants ORDER BY sku`,
  );
  expect(stored.map(({ line }) => line)).toEqual(['A2a', 'B1b', 'D1d', 'N3c', 'X1x']);
});

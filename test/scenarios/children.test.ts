import { linesOf } from '@feedwright/client';
import { csv, useInstallation } from '../support/installation';

const installation = useInstallation();

const guards = { maxMissing: '100%', maxRejected: '100%' };
const text = { type: 'text' };
const KEYS = { products: ['handle'], variants: ['sku'], prices: ['variant', 'quantity'] };

/** Products, variants and prices, with a feed for each. Only the products' table names a supplier. */
async function family({
  created = false,
  onDelete = 'NO ACTION',
  mode = 'snapshot',
  deletes = true,
  more = {},
} = {}) {
  const shop = await installation.shop();
  const schema = created ? `feedwright_${shop.tenant}` : shop.schema;
  const sql = (statements) => shop.sql(`SET LOCAL search_path = ${schema}; ${statements}`);
  const table = (name, more = {}) => (created ? {} : { table: { name: `${schema}.${name}`, ...more } });
  const parent = (to, column) => ({ type: 'reference', to, ...(!created && { column }) });
  if (!created) {
    await sql(`
      CREATE TABLE products (id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, vendor integer NOT NULL, handle text NOT NULL,
        on_sale boolean NOT NULL DEFAULT true, UNIQUE (vendor, handle));
      CREATE TABLE variants (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), sku text NOT NULL UNIQUE, title text, note text,
        product_id bigint NOT NULL REFERENCES products ON DELETE ${onDelete}, on_sale boolean NOT NULL DEFAULT true);
      CREATE TABLE prices (variant_id uuid NOT NULL REFERENCES variants ON DELETE ${onDelete}, quantity integer NOT NULL,
        amount numeric(8,2), PRIMARY KEY (variant_id, quantity))`);
  }
  const child = { supplier: 'acme', mode, guards, onInvalid: 'skip' };
  const definition = {
    // Children come first, since the order must not matter.
    catalogs: {
      prices: {
        ...table('prices'),
        belongsTo: 'variant',
        key: KEYS.prices,
        publish: ['amount'],
        fields: {
          variant: parent('variants', 'variant_id'),
          quantity: { type: 'integer' },
          amount: { type: 'decimal', scale: 2 },
        },
      },
      variants: {
        ...table('variants', { idColumn: 'id', activeColumn: 'on_sale' }),
        belongsTo: 'product',
        key: KEYS.variants,
        publish: ['product', 'title'],
        fields: {
          sku: text,
          product: parent('products', 'product_id'),
          title: { ...text, owner: 'shared' },
          note: { ...text, owner: 'shop' },
        },
      },
      products: {
        ...table('products', {
          idColumn: 'id',
          supplierColumn: 'vendor',
          supplierIds: { acme: 1, bolt: 2 },
          activeColumn: 'on_sale',
        }),
        key: KEYS.products,
        fields: { handle: text },
      },
    },
    feeds: {
      acme: { catalog: 'products', mode: 'snapshot', guards },
      bolt: { catalog: 'products', mode: 'snapshot' },
      variants: { catalog: 'variants', ...child, ...(deletes && { missing: { delete: true } }), ...more },
      prices: { catalog: 'prices', ...child, missing: { delete: true } },
    },
  };
  await shop.define(definition);

  async function read(route, catalog, query = {}) {
    const found = [];
    const { body } = await shop.api.download(`GET /v1/catalogs/{catalog}/${route}`, { catalog, ...query });
    for await (const line of linesOf(body)) if (line) found.push(JSON.parse(line));
    return found;
  }
  const items = (catalog) => read('export', catalog, { format: 'jsonl' });
  const events = (catalog) => read('events', catalog);
  const nameOf = (supplier, key, catalog) =>
    [supplier, ...KEYS[catalog].map((field) => key[field])].join(' ');

  /** The names of the active items, once it is clear that a subscriber has just those, with their values. */
  async function stored(catalog) {
    const [replica, versions] = [new Map(), new Map()];
    for (const { type, data } of await events(catalog)) {
      if (!data.key) continue;
      const name = nameOf(data.supplier, data.key, catalog);
      // A renamed item's version goes on from that of its old key.
      const former = data.renamedFrom ? versions.get(nameOf(data.supplier, data.renamedFrom, catalog)) : 0;
      expect([name, data.version]).toEqual([name, Math.max(former, versions.get(name) ?? 0) + 1]);
      versions.set(name, data.version);
      if (type.includes('deactivated')) replica.delete(name);
      else replica.set(name, data.values);
    }
    const { publish = [] } = definition.catalogs[catalog];
    const rows = (await items(catalog)).map((item) => [
      nameOf(item._supplier, item, catalog),
      Object.fromEntries(publish.map((field) => [field, item[field]])),
    ]);
    expect(Object.fromEntries(replica)).toEqual(Object.fromEntries(rows));
    return rows.map(([name]) => name);
  }
  const history = async (catalog, ...key) =>
    (await shop.api.call('GET /v1/catalogs/{catalog}/history', { catalog, supplier: 'acme', key })).items;
  const problems = async ({ id }) => (await shop.api.call('GET /v1/imports/{id}/problems', { id })).items;
  async function undo({ id }) {
    const done = await shop.approve(await shop.act('undo', id));
    expect(done.status).toBe('reconciled');
    return done;
  }

  await shop.import('bolt', csv('handle', 'hat'));
  await shop.import('acme', csv('handle', 'hat', 'shoe'));
  await shop.import('variants', variants('H1,hat,Small', 'H2,hat,Large', 'S1,shoe,Left'));
  await shop.import('prices', prices('H1,1,5', 'H1,10,4', 'S1,1,9'));
  return { ...shop, definition, sql, items, events, stored, history, problems, undo };
}

const variants = (...rows) => csv('sku,product,title', ...rows);
const prices = (...rows) => csv('variant,quantity,amount', ...rows);

describe.each([
  ["a user's tables", false],
  ['created tables', true],
])('in %s', (_, created) => {
  test('three levels load, page and move by their parents’ keys', async () => {
    const shop = await family({ created });
    expect(await shop.stored('prices')).toEqual(['acme H1 1', 'acme H1 10', 'acme S1 1']);
    const paged = [];
    for await (const { items } of shop.api.pages('GET /v1/catalogs/{catalog}/items', {
      catalog: 'prices',
      limit: 1,
    }))
      paged.push(...items.map(({ values }) => values.amount));
    expect(paged).toEqual(['5.00', '4.00', '9.00']);
    const found = await shop.api.call('GET /v1/catalogs/{catalog}/items', {
      catalog: 'prices',
      search: 'h1 / 1',
    });
    expect(found.items.map(({ key }) => key.join())).toEqual(['H1,1', 'H1,10']);

    const moved = await shop.import(
      'variants',
      variants('H1,shoe,Small', 'H2,hat,Large', 'S1,shoe,Left', 'X1,sock,Lost'),
    );
    expect(moved.counts).toMatchObject({ added: 0, changed: 1, missing: 0, rejected: 1 });
    expect(await shop.problems(moved)).toMatchObject([{ code: 'reference.no_match', row: 5 }]);
    expect((await shop.history('variants', 'H1'))[0].fields).toMatchObject([
      { field: 'product', old: 'hat', new: 'shoe' },
    ]);
    expect(await shop.stored('variants')).toEqual(['acme H1', 'acme H2', 'acme S1']);
    expect(await shop.stored('prices')).toHaveLength(3);
  });

  test('a dropped child is deleted, and an undo brings it back with its values and overrides', async () => {
    const shop = await family({ created });
    await shop.sql(`UPDATE variants SET title = 'Mine', note = 'Fragile' WHERE sku = 'H2'`);
    const dropped = await shop.import('variants', variants('H1,hat,Small', 'S1,shoe,Left'));
    expect(dropped.counts).toMatchObject({ missing: 1, deleted: 1, deactivated: 0 });
    expect(await shop.changes(dropped.id)).toMatchObject([
      { key: { sku: 'H2' }, kind: 'deactivated', deleted: true },
    ]);
    expect((await shop.history('variants', 'H2'))[0]).toMatchObject({ deleted: true, source: 'file' });
    await shop.sql(`DO $$ BEGIN ASSERT (SELECT count(*) FROM variants) = 2; END $$`);
    expect(await shop.stored('variants')).toEqual(['acme H1', 'acme S1']);

    const undone = await shop.undo(dropped);
    expect((await shop.items('variants'))[1]).toMatchObject({
      sku: 'H2',
      product: 'hat',
      title: 'Mine',
      note: 'Fragile',
    });
    expect(await shop.overrides({ catalog: 'variants' })).toMatchObject([
      { field: 'title', value: 'Mine', supplierValue: 'Large' },
    ]);
    expect((await shop.undo(undone)).counts.deleted).toBe(1);
    expect(await shop.stored('variants')).toEqual(['acme H1', 'acme S1']);
  });

  test('children follow a parent that plain SQL gives another supplier or key', async () => {
    const shop = await family({ created });
    await shop.sql(
      `UPDATE products SET ${created ? `_supplier = 'bolt'` : 'vendor = 2'} WHERE handle = 'shoe'`,
    );
    expect(await shop.stored('prices')).toEqual(['acme H1 1', 'acme H1 10', 'bolt S1 1']);
    await shop.sql(
      `UPDATE variants SET sku = 'H0' WHERE sku = 'H1'; UPDATE products SET handle = 'cap' WHERE handle = 'hat'`,
    );
    expect(await shop.stored('prices')).toEqual(['acme H0 1', 'acme H0 10', 'bolt S1 1']);
    expect(await shop.stored('variants')).toEqual(['acme H0', 'acme H2', 'bolt S1']);
  });

  test('a child that is referred to stays, as a problem that names the constraint', async () => {
    const shop = await family({ created });
    const done = await shop.import('variants', variants('S1,shoe,Left'));
    expect(done.counts).toMatchObject({ accepted: 1, deleted: 1 });
    expect(await shop.problems(done)).toMatchObject([
      {
        code: 'item.referred_to',
        message: expect.stringContaining(created ? '_parent' : 'prices_variant_id_fkey'),
      },
    ]);
    await shop.import('prices', prices('S1,1,9'));
    expect((await shop.import('variants', variants('S1,shoe,Left'))).counts.deleted).toBe(1);
    expect(await shop.stored('variants')).toEqual(['acme S1']);
  });
});

test('a family that plain SQL inserts, or deletes with a cascade, is published from the log', async () => {
  const shop = await family({ onDelete: 'CASCADE', deletes: false });
  await shop.sql(`
    SET LOCAL feedwright.actor = 'ann';
    WITH p AS (INSERT INTO products (vendor, handle) VALUES (1, 'sock') RETURNING id),
      v AS (INSERT INTO variants (sku, product_id) SELECT 'K1', id FROM p RETURNING id)
    INSERT INTO prices SELECT id, 1, 2 FROM v;
    DELETE FROM products WHERE handle = 'hat'`);
  expect(await shop.stored('prices')).toEqual(['acme K1 1', 'acme S1 1']);
  expect(await shop.stored('variants')).toEqual(['acme K1', 'acme S1']);
  expect((await shop.history('prices', 'H1', '10'))[0]).toMatchObject({ kind: 'deactivated', actor: 'ann' });
  expect(await shop.history('prices', 'K1', '1')).toMatchObject([{ kind: 'added', actor: 'ann' }]);

  await shop.sql(`ALTER TABLE prices DISABLE TRIGGER USER; UPDATE prices SET amount = 3`);
  expect(await shop.stored('prices')).toHaveLength(2);
  await shop.sql(`ALTER TABLE products DISABLE TRIGGER USER; DELETE FROM products WHERE handle = 'sock'`);
  expect(await shop.stored('prices')).toEqual(['acme S1 1']);
  await shop.sql('TRUNCATE products CASCADE');
  expect(await shop.stored('prices')).toEqual([]);
  expect(await shop.rows('SELECT FROM feedwright.outside_writes WHERE tenant = $1', [shop.tenant])).toEqual(
    [],
  );

  const { feeds } = shop.definition;
  await expect(
    shop.define({ feeds: { variants: { ...feeds.variants, missing: { delete: true } } } }),
  ).rejects.toThrow(/prices_variant_id_fkey.*would also delete/);
});

test('the children of a missing parent stay, until it returns without them', async () => {
  const shop = await family();
  await shop.import('acme', csv('handle', 'shoe'));
  expect((await shop.import('prices', prices('S1,1,9'))).counts.missing).toBe(0);
  expect((await shop.import('prices', prices('S1,1,9', 'S1,5,8'))).counts.missing).toBe(0);
  await shop.import('acme', csv('handle', 'shoe', 'hat', 'sock'));
  expect((await shop.import('prices', prices('S1,1,9', 'S1,5,8'))).counts.deleted).toBe(2);
});

test('a partial file replaces the children of the parents that it names, but not beside a bad row', async () => {
  const shop = await family({ mode: 'partial' });
  expect((await shop.import('prices', prices('H1,1,5', 'H1,20,cheap'))).counts).toMatchObject({
    missing: 0,
    rejected: 1,
  });
  const replaced = await shop.import('prices', prices('H1,1,5', 'H1,20,3'));
  expect(await shop.stored('prices')).toEqual(['acme H1 1', 'acme H1 20', 'acme S1 1']);
  await shop.undo(replaced);
  expect(await shop.stored('prices')).toEqual(['acme H1 1', 'acme H1 10', 'acme S1 1']);

  await shop.define({ feeds: { prices: { ...shop.definition.feeds.prices, guards: {} } } });
  const held = await shop.send('prices', prices('H1,1,6'));
  expect(held.holds).toEqual(['mass-deactivation']);
  expect(JSON.stringify(held)).toContain('3 active items');
});

test('the reconciler finds a row that should be gone, and a repair deletes it', async () => {
  const shop = await family();
  const { id } = await shop.import('prices', prices('H1,1,5', 'S1,1,9'));
  await shop.sql(
    `SET LOCAL feedwright.applying = '${shop.tenant}/prices'; INSERT INTO prices SELECT id, 10, 4 FROM variants WHERE sku = 'H1'`,
  );
  expect((await shop.act('reconcile', id)).status).toBe('mismatched');
  const repaired = await shop.approve(await shop.act('repair', id));
  expect(repaired).toMatchObject({ status: 'reconciled', counts: { deleted: 1 } });
});

test("defaults and triggers of a child's table are read back, also on deleting", async () => {
  const shop = await family();
  await shop.sql(`
    ALTER TABLE prices ALTER amount SET DEFAULT 1;
    CREATE FUNCTION dearer() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN UPDATE ${shop.schema}.prices SET amount = 7 WHERE variant_id = OLD.variant_id AND quantity = 1; RETURN NULL; END $$;
    CREATE TRIGGER dearer AFTER DELETE ON prices FOR EACH ROW EXECUTE FUNCTION dearer()`);
  await shop.import('prices', prices('H1,1,5', 'S1,1,9', 'H2,1,'));
  expect(await shop.stored('prices')).toEqual(['acme H1 1', 'acme H2 1', 'acme S1 1']);
  expect((await shop.items('prices')).map(({ amount }) => amount)).toEqual(['7.00', '1.00', '9.00']);
});

test('tenants share a child table that has no tenant column', async () => {
  const [one, two] = [await installation.shop(), await installation.shop()];
  const { schema } = one;
  await one.sql(`
    CREATE TABLE ${schema}.products (id serial PRIMARY KEY, tenant text, sku text, UNIQUE (tenant, sku));
    CREATE TABLE ${schema}.images (product_id integer REFERENCES ${schema}.products, url text, PRIMARY KEY (product_id, url))`);
  for (const shop of [one, two]) {
    await shop.define({
      catalogs: {
        items: {
          table: { name: `${schema}.products`, idColumn: 'id', supplier: 'acme', tenantColumn: 'tenant' },
          key: ['sku'],
          fields: { sku: text },
        },
        products: {
          table: { name: `${schema}.images` },
          belongsTo: 'sku',
          key: ['sku', 'url'],
          fields: { sku: { type: 'reference', to: 'items', column: 'product_id' }, url: text },
        },
      },
      feeds: {
        acme: { catalog: 'items', mode: 'partial' },
        images: { catalog: 'products', supplier: 'acme', mode: 'partial', onInvalid: 'skip', guards },
      },
    });
    await shop.import('acme', csv('sku', 'A'));
    await shop.import('images', csv('sku,url', `A,${shop.tenant}`, 'B,orphan'));
  }
  await one.sql(
    `INSERT INTO ${schema}.images SELECT id, 'typed' FROM ${schema}.products WHERE tenant = '${two.tenant}'`,
  );
  const urls = async (shop) => (await shop.events()).flatMap(({ data }) => data.key?.url ?? []);
  expect([await urls(one), await urls(two)]).toEqual([[one.tenant], [two.tenant, 'typed']]);
  expect(await one.items()).toHaveLength(1);
});

test('define refuses what cannot be a family', async () => {
  const shop = await family();
  const { catalogs, feeds } = shop.definition;
  const circular = {
    ...catalogs.products,
    belongsTo: 'best',
    fields: { handle: text, best: { type: 'reference', to: 'variants' } },
  };
  await expect(shop.define({ catalogs: { products: circular } })).rejects.toThrow(
    'products belongs to variants belongs to products',
  );
  await expect(
    shop.define({ feeds: { acme: { ...feeds.acme, missing: { delete: true } } } }),
  ).rejects.toThrow('has no belongsTo');
  const byKey = { ...catalogs.products, table: { ...catalogs.products.table, idColumn: undefined } };
  await expect(shop.define({ catalogs: { products: byKey } })).rejects.toThrow('idColumn cannot change');
});

test('a created family without history can be defined again', async () => {
  const products = { key: ['sku'], fields: { sku: text } };
  const images = {
    belongsTo: 'sku',
    key: ['sku', 'url'],
    fields: { sku: { type: 'reference', to: 'products' }, url: text },
  };
  const feeds = {
    acme: { catalog: 'products', mode: 'partial' },
    images: { catalog: 'images', supplier: 'acme', mode: 'partial' },
  };
  const shop = await installation.shop({ catalogs: { products, images }, feeds });
  await shop.define({ catalogs: { products: { ...products, fields: { sku: { type: 'integer' } } } } });
  await shop.import('acme', csv('sku', '7'));
  await shop.import('images', csv('sku,url', '7,a'));
  await expect(shop.sql(`DELETE FROM ${shop.table}`)).rejects.toThrow('_parent');
});

test('a new child takes a unique value from one that the same file drops', async () => {
  const shop = await family();
  await shop.sql('CREATE UNIQUE INDEX ON variants (product_id, title)');
  const rows = ['H1,hat,Small', 'H3,hat,Large', 'S1,shoe,Left', 'S2,shoe,Left'];
  const { counts } = await shop.import('variants', variants(...rows));
  expect(counts).toMatchObject({ added: 1, deleted: 1, rejected: 1 });
});

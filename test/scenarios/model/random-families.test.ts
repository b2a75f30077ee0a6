import { linesOf } from '@feedwright/client';
import { csv, useInstallation, type Shop } from '@feedwright/testing/installation';
import { randomOf, type Random } from '../../chaos/random';
import { FamilyModel, type Family } from './family-model';

const installation = useInstallation();
const SEEDS = process.env.FEEDWRIGHT_TEST_SEEDS?.split(',').map(Number) ?? [1, 2];
const STEPS = 10;

const SCHEMA = `
  CREATE TABLE products (id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, vendor integer NOT NULL, handle text NOT NULL,
    title text NOT NULL, on_sale boolean NOT NULL DEFAULT true, UNIQUE (vendor, handle));
  CREATE TABLE variants (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), product_id integer NOT NULL REFERENCES products,
    sku text NOT NULL UNIQUE, stock integer, on_sale boolean NOT NULL DEFAULT true);
  CREATE TABLE prices (variant_id uuid NOT NULL REFERENCES variants, quantity integer NOT NULL, amount numeric(8, 2),
    PRIMARY KEY (variant_id, quantity));
  -- No foreign key, so that only Feedwright keeps an image from becoming an orphan.
  CREATE TABLE images (product_id integer NOT NULL, url text NOT NULL, position integer, PRIMARY KEY (product_id, url))`;

/** What is on sale, with each row's parent as its key. An orphan has none, and so equals nothing in the model. */
const ON_SALE = {
  products: 'SELECT handle, title FROM products WHERE on_sale',
  variants:
    'SELECT sku, handle AS product, stock FROM variants v LEFT JOIN products p ON p.id = product_id WHERE v.on_sale',
  prices:
    'SELECT sku AS variant, quantity, amount::text FROM prices LEFT JOIN variants v ON v.id = variant_id',
  images: 'SELECT handle AS product, url, position FROM images LEFT JOIN products p ON p.id = product_id',
};
const KEYS = {
  products: ['handle'],
  variants: ['sku'],
  prices: ['variant', 'quantity'],
  images: ['product', 'url'],
};

function definitionOf(schema: string, batchRows: number | undefined) {
  const [text, integer] = [{ type: 'text' }, { type: 'integer' }];
  const parent = (to, column) => ({ type: 'reference', to, column });
  const catalog = (name, table, fields, belongsTo?) => ({
    table: { name: `${schema}.${name}`, ...table },
    belongsTo,
    key: KEYS[name],
    publish: Object.keys(fields),
    fields,
  });
  const withId = { idColumn: 'id', activeColumn: 'on_sale' };
  const feed = {
    catalog: 'products',
    supplier: 'acme',
    batchRows,
    onInvalid: 'skip',
    onDuplicate: 'merge',
    columns: { handle: 'Handle', title: 'Title' },
    also: {
      variants: { columns: { sku: 'SKU', product: 'Handle', stock: 'Stock' } },
      prices: {
        each: { columns: { 1: 'One', 10: 'Ten' } },
        columns: { variant: 'SKU', quantity: '$name', amount: '$value' },
        missing: { delete: true },
      },
      images: {
        each: { split: 'Images', by: '|' },
        columns: { product: 'Handle', url: '$value', position: '$index' },
        missing: { delete: true },
      },
    },
  };
  return {
    catalogs: {
      products: catalog(
        'products',
        { ...withId, supplierColumn: 'vendor', supplierIds: { acme: 7 } },
        { handle: text, title: { ...text, owner: 'shared', required: true } },
      ),
      variants: catalog(
        'variants',
        withId,
        { sku: text, product: parent('products', 'product_id'), stock: integer },
        'product',
      ),
      prices: catalog(
        'prices',
        {},
        {
          variant: parent('variants', 'variant_id'),
          quantity: integer,
          amount: { type: 'decimal', scale: 2 },
        },
        'variant',
      ),
      images: catalog(
        'images',
        {},
        { product: parent('products', 'product_id'), url: text, position: integer },
        'product',
      ),
    },
    feeds: { snapshot: { ...feed, mode: 'snapshot' }, partial: { ...feed, mode: 'partial' } },
  };
}

/** Few names and values, so that rows repeat, return, and move between families. */
function randomFamilies({ below, chance, shuffle }: Random, handles: string[]): Family[] {
  const strays = shuffle(['X1', 'X2', 'X3']);
  return handles.map((handle) => ({
    handle,
    title: `${handle} ${below(2)}`,
    bad: chance(15),
    images: shuffle(['a.jpg', 'b.jpg', 'c.jpg']).slice(below(4)),
    variants: [
      `${handle}1`,
      ...(chance(60) ? [`${handle}2`] : []),
      ...strays.splice(0, Number(chance(40))),
    ].map((sku) => ({
      sku,
      stock: below(2),
      prices: Object.fromEntries(
        ['1', '10'].filter(() => chance(70)).map((quantity) => [quantity, `${5 + below(2)}.50`]),
      ),
    })),
  }));
}

/** A family's rows need not stand together. */
function fileOf(families: Family[], { below, chance, shuffle }: Random) {
  const rows = families.flatMap(({ handle, title, images, variants, bad }) => {
    const [badRow, badColumn] = [bad ? below(variants.length) : -1, 3 + below(3)];
    return variants.map(({ sku, stock, prices }, index) => {
      const cells = [
        handle,
        index === 0 ? title : '',
        sku,
        stock,
        prices[1],
        prices[10],
        index === 0 ? images.join('|') : '',
      ];
      return (index === badRow ? cells.with(badColumn, 'soon') : cells).join();
    });
  });
  return csv('Handle,Title,SKU,Stock,One,Ten,Images', ...(chance(30) ? shuffle(rows) : rows));
}

async function replicaOf(shop: Shop, catalog: string) {
  const [rows, versions] = [new Map(), new Map()];
  const { body } = await shop.api.download('GET /v1/catalogs/{catalog}/events', { catalog });
  for await (const line of linesOf(body)) {
    const { type, data } = JSON.parse(line);
    const key = KEYS[catalog].map((field) => data.key[field]).join(' ');
    expect([catalog, key, data.version]).toEqual([catalog, key, (versions.get(key) ?? 0) + 1]);
    versions.set(key, data.version);
    if (type.includes('deactivated')) rows.delete(key);
    else if (rows.has(key) || !type.includes('changed')) rows.set(key, data.values);
  }
  return rows;
}

test.each(SEEDS)(
  'random families, bad rows, edits and undos leave the tables, the model and a replica equal: seed %i',
  async (seed) => {
    const random = randomOf(seed, 'families');
    const { below, chance, pick } = random;
    const shop = await installation.shop();
    const inSchema = (work) =>
      installation.database.transaction((tx) =>
        tx.run(`SET LOCAL search_path = ${shop.schema}`).then(() => work(tx)),
      );
    const sql = (statements: string) => inSchema((tx) => tx.run(statements));
    await sql(SCHEMA);
    await shop.define(definitionOf(shop.schema, seed % 2 ? undefined : 6));
    const model = new FamilyModel();

    async function carryOut(planned) {
      expect(planned).toMatchObject({ status: 'planned' });
      const done = await shop.approve(planned, ...planned.holds);
      expect(done).toMatchObject({ status: 'reconciled' });
      return done;
    }

    async function importFile() {
      const onSale = [...model.tables.products.keys()];
      const mode = onSale.length > 0 && chance(30) ? 'partial' : 'snapshot';
      // A partial file does not put a product back on sale, so it names only those that are.
      const handles = mode === 'partial' ? onSale : [...'ABCDEF'];
      const families = randomFamilies(
        random,
        handles.filter((_, index) => index === 0 || chance(75)),
      );
      const before = model.copyOfTables();
      const done = await carryOut(await shop.send(mode, fileOf(families, random)));
      model.import(families, mode);
      if (!chance(25)) return;
      await expectAllEqual();
      await carryOut(await shop.act('undo', done.id));
      model.tables = before;
    }

    async function edit(step: number) {
      const { products, variants, images } = model.tables;
      const [handle, variant, image] = [
        [...products.keys()],
        [...variants.values()],
        [...images.values()],
      ].map((all) => (all.length > 0 ? pick(all) : undefined));
      const productId = (of) => `(SELECT id FROM products WHERE handle = '${of}')`;
      const kind = below(5);
      if (kind < 2 && handle) {
        if (kind === 0) await shop.override(handle, 'title', `Ours ${step}`);
        else await sql(`UPDATE products SET title = 'Ours ${step}' WHERE handle = '${handle}'`);
        model.editTitle(handle, `Ours ${step}`);
      } else if (kind === 2 && variant) {
        await sql(`UPDATE variants SET stock = ${(variant.stock = 100 + step)} WHERE sku = '${variant.sku}'`);
      } else if (kind === 3 && image) {
        await sql(
          `DELETE FROM images WHERE product_id = ${productId(image.product)} AND url = '${image.url}'`,
        );
        images.delete(`${image.product} ${image.url}`);
      } else if (handle) {
        await sql(`INSERT INTO images VALUES (${productId(handle)}, 'ours-${step}.jpg', 9)`);
        images.set(`${handle} ours-${step}.jpg`, { product: handle, url: `ours-${step}.jpg`, position: 9 });
      }
    }

    async function expectAllEqual() {
      for (const [catalog, query] of Object.entries(ON_SALE)) {
        const expected = Object.fromEntries(model.tables[catalog]);
        const rows = await inSchema((tx) => tx.rows(query));
        const stored = Object.fromEntries(
          rows.map((row) => [KEYS[catalog].map((field) => row[field]).join(' '), row]),
        );
        expect({ catalog, stored }).toEqual({ catalog, stored: expected });
        expect({ catalog, replica: Object.fromEntries(await replicaOf(shop, catalog)) }).toEqual({
          catalog,
          replica: expected,
        });
      }
    }

    for (let step = 0; step < STEPS; step++) {
      await (step === 0 || chance(60) ? importFile() : edit(step));
      await expectAllEqual();
    }
  },
);

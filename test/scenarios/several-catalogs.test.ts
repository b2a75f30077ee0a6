import { deleteUnusedChangesets } from '@feedwright/catalog';
import { linesOf } from '@feedwright/client';
import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('handle,title,sku,size,breaks,images', ...rows);

const LAMP = ['lamp,Lamp,L-1,S,1|10,a.jpg|b.jpg', 'lamp,Lamp,L-2,M,1,a.jpg|b.jpg'];
const DESK = ['desk,Desk,D-1,S,1,d.jpg'];
const STOCKED = {
  products: ['desk Desk', 'lamp Lamp'],
  variants: ['desk D-1 S', 'lamp L-1 S', 'lamp L-2 M'],
  prices: ['D-1 1', 'L-1 1', 'L-1 10', 'L-2 1'],
  images: ['desk d.jpg', 'lamp a.jpg', 'lamp b.jpg'],
};

/** Three levels and a sibling, in the shop's own tables with generated ids. */
async function openShop(feed = {}) {
  const shop = await installation.shop();
  const { schema } = shop;
  const id = 'id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY';
  await shop.sql(`
    CREATE TABLE ${schema}.products (${id}, supplier text NOT NULL, handle text NOT NULL, title text,
      on_sale boolean NOT NULL DEFAULT true, UNIQUE (supplier, handle));
    CREATE TABLE ${schema}.sizes (${id}, name text UNIQUE);
    INSERT INTO ${schema}.sizes (name) VALUES ('S'), ('M'), ('L');
    CREATE TABLE ${schema}.variants (${id}, product_id bigint NOT NULL REFERENCES ${schema}.products,
      sku text NOT NULL UNIQUE, size_id bigint REFERENCES ${schema}.sizes);
    CREATE TABLE ${schema}.prices (variant_id bigint NOT NULL REFERENCES ${schema}.variants, quantity integer NOT NULL,
      PRIMARY KEY (variant_id, quantity));
    CREATE TABLE ${schema}.images (product_id bigint NOT NULL REFERENCES ${schema}.products, url text NOT NULL,
      position integer, PRIMARY KEY (product_id, url))`);
  const text = { type: 'text' };
  const product = { type: 'reference', to: 'products', column: 'product_id' };
  const missing = { delete: true };
  const acme = {
    catalog: 'products',
    mode: 'snapshot',
    onDuplicate: 'merge',
    guards: { maxMissing: '100%', maxRejected: '100%' },
    also: {
      prices: {
        each: { split: 'breaks', by: '|' },
        columns: { variant: 'sku', quantity: '$value' },
        missing,
      },
      variants: { columns: { product: 'handle', sku: 'sku', size: 'size' }, missing },
      images: {
        each: { split: 'images', by: '|', optional: true },
        columns: { product: 'handle', url: '$value', position: '$index' },
        missing,
      },
    },
    ...feed,
  };
  await shop.define({
    catalogs: {
      products: {
        table: {
          name: `${schema}.products`,
          idColumn: 'id',
          supplierColumn: 'supplier',
          activeColumn: 'on_sale',
        },
        key: ['handle'],
        fields: { handle: text, title: text },
      },
      variants: {
        table: { name: `${schema}.variants`, idColumn: 'id' },
        belongsTo: 'product',
        key: ['sku'],
        fields: {
          sku: text,
          product,
          size: { type: 'reference', column: 'size_id', to: { table: `${schema}.sizes`, match: 'name' } },
        },
      },
      prices: {
        table: { name: `${schema}.prices` },
        belongsTo: 'variant',
        key: ['variant', 'quantity'],
        fields: {
          variant: { type: 'reference', to: 'variants', column: 'variant_id' },
          quantity: { type: 'integer' },
        },
      },
      images: {
        table: { name: `${schema}.images` },
        belongsTo: 'product',
        key: ['product', 'url'],
        fields: { product, url: text, position: { type: 'integer' } },
      },
    },
    feeds: { acme },
  });

  const listed = (values: string, from: string) =>
    `ARRAY(SELECT concat_ws(' ', ${values}) COLLATE "C" FROM ${from} ORDER BY 1)`;
  const ofProduct = `JOIN ${schema}.products p ON p.id = product_id`;
  const tables = async () =>
    (
      await shop.rows(`SELECT
        ${listed('handle, title', `${schema}.products WHERE on_sale`)} AS products,
        ${listed('handle, sku, name', `${schema}.variants ${ofProduct} JOIN ${schema}.sizes s ON s.id = size_id`)} AS variants,
        ${listed('sku, quantity', `${schema}.prices JOIN ${schema}.variants v ON v.id = variant_id`)} AS prices,
        ${listed('handle, url', `${schema}.images ${ofProduct}`)} AS images`)
    )[0];
  return { ...shop, tables, acme };
}

async function stocked(feed = {}) {
  const shop = await openShop(feed);
  await shop.import('acme', file(...LAMP, ...DESK));
  return shop;
}

const inWords = ({ catalog, kind, deleted, key }) =>
  `${catalog} ${deleted ? 'deleted' : kind} ${Object.values(key).join(' ')}`;

test('one file fills four tables with one approval and one receipt, and is undone as one', async () => {
  const shop = await openShop();
  const first = await shop.import('acme', file(...LAMP, ...DESK));
  expect(first).toMatchObject({
    counts: { added: 2 },
    parts: { variants: { added: 3, deleted: 0 }, prices: { added: 4 }, images: { added: 3 } },
    batches: [{ status: 'committed', items: 12 }],
    rowsChecked: 12,
  });
  expect(await shop.tables()).toEqual(STOCKED);
  const { body } = await shop.api.download('GET /v1/catalogs/{catalog}/events', {
    catalog: 'products',
    type: ['import'],
  });
  const finished = [];
  for await (const line of linesOf(body)) if (line) finished.push(JSON.parse(line).data.parts);
  expect(finished).toEqual([first.parts]);

  const second = await shop.import(
    'acme',
    file('lamp,Lamp,L-2,L,1,b.jpg', 'lamp,Lamp,L-3,S,5,b.jpg', ...DESK),
  );
  expect(second).toMatchObject({
    counts: { unchanged: 2 },
    parts: {
      variants: { added: 1, changed: 1, deleted: 1 },
      prices: { added: 1, deleted: 2 },
      images: { changed: 1, deleted: 1 },
    },
  });
  expect(second.details?.checks.join()).not.toContain('every record');
  const families = await shop.api.call('GET /v1/imports/{id}/families', { id: second.id });
  expect(families.items.map(({ key, changes }) => [key, changes.map(inWords)])).toEqual([
    [
      { handle: 'lamp' },
      [
        'variants changed L-2',
        'variants added L-3',
        'variants deleted L-1',
        'prices added L-3 5',
        'prices deleted L-1 1',
        'prices deleted L-1 10',
        'images changed lamp b.jpg',
        'images deleted lamp a.jpg',
      ],
    ],
  ]);
  expect((await shop.changes(second.id, { catalog: 'images', group: 'missing' })).map(inWords)).toEqual([
    'images deleted lamp a.jpg',
  ]);
  const changed = await shop.tables();

  const undo = await shop.approve(await shop.act('undo', second.id));
  expect([undo.status, await shop.tables()]).toEqual(['reconciled', STOCKED]);
  const redo = await shop.approve(await shop.act('undo', undo.id));
  expect([redo.status, await shop.tables()]).toEqual(['reconciled', changed]);
});

test('families are paged by key, and found by it', async () => {
  const shop = await openShop();
  const { id } = await shop.send('acme', file(...LAMP, ...DESK));
  const list = (more) => shop.api.call('GET /v1/imports/{id}/families', { id, ...more });
  const sizes = ({ items }) => items.map(({ key, changes }) => [key.handle, changes.length]);
  const page = await list({ limit: 1 });
  expect([sizes(page), sizes(await list({ after: page.next })), sizes(await list({ key: 'lamp' }))]).toEqual([
    [['desk', 4]],
    [['lamp', 8]],
    [['lamp', 8]],
  ]);
});

test('each part has its own guard, and an absent column leaves its catalog alone', async () => {
  const shop = await stocked({ guards: {} });
  const emptied = await shop.send(
    'acme',
    file(...[...LAMP, ...DESK].map((row) => row.replace(/[^,]*$/, ''))),
  );
  expect(emptied.details?.holds).toMatchObject([{ name: 'mass-deactivation', catalog: 'images' }]);

  const without = file(...LAMP, 'desk,Table,D-1,S,1,').replace(/,[^,\n]*$/gm, '');
  await shop.import('acme', without);
  expect(await shop.tables()).toEqual({ ...STOCKED, products: ['desk Table', 'lamp Lamp'] });
  const next = await shop.import('acme', file(...LAMP, 'desk,Table,D-1,S,1,d.jpg|e.jpg'));
  expect(next.parts?.images).toMatchObject({ added: 1, unchanged: 3 });
});

test('a row that the live table rejects takes its family with it, which loses no child', async () => {
  const shop = await stocked({ onInvalid: 'skip' });
  const day = file(
    'lamp,Light,L-2,XL,1,c.jpg',
    'desk,Table,D-1,S,1,d.jpg',
    'sofa,Sofa,S-1,S,1,s.jpg',
    'sofa,Sofa,S-2,XL,1,s.jpg',
  );
  const done = await shop.import('acme', day);
  expect(await shop.tables()).toEqual({ ...STOCKED, products: ['desk Table', 'lamp Lamp'] });
  expect(done).toMatchObject({
    counts: { rejected: 2, changed: 1 },
    parts: { variants: { rejected: 3, missing: 0 } },
  });
  expect(done.problems.filter(({ code }) => code !== 'row.family')).toMatchObject([
    { code: 'reference.no_match', row: 2, field: 'variants.size' },
    { code: 'reference.no_match', row: 5 },
  ]);
  expect(done.problems.map(({ row }) => row)).toEqual([2, 2, 2, 2, 4, 4, 4, 4, 5, 5]);

  await shop.import('acme', day.replaceAll('XL', 'L'));
  expect(await shop.tables()).toEqual({
    products: ['desk Table', 'lamp Light', 'sofa Sofa'],
    variants: ['desk D-1 S', 'lamp L-2 L', 'sofa S-1 S', 'sofa S-2 L'],
    prices: ['D-1 1', 'L-2 1', 'S-1 1', 'S-2 1'],
    images: ['desk d.jpg', 'lamp c.jpg', 'sofa s.jpg'],
  });
});

test('by default such a row rejects the file, with only its own problem', async () => {
  const shop = await openShop();
  expect(await shop.send('acme', file('lamp,Lamp,L-1,XL,1|10,a.jpg'))).toMatchObject({
    status: 'rejected',
    problems: [{ code: 'reference.no_match', row: 2 }],
    parts: { variants: { rejected: 1 }, prices: { added: 0 } },
  });
});

test('a partial file lists all children of its products, also none, and a variant that moves is one change', async () => {
  const shop = await stocked({ mode: 'partial' });
  await shop.import('acme', file('lamp,Lamp,L-2,M,1,'));
  const rest = {
    ...STOCKED,
    variants: ['desk D-1 S', 'lamp L-2 M'],
    prices: ['D-1 1', 'L-2 1'],
    images: ['desk d.jpg'],
  };
  expect(await shop.tables()).toEqual(rest);

  const moved = await shop.import('acme', file(...DESK, 'desk,Desk,L-2,M,1,d.jpg'));
  expect(moved.parts?.variants).toMatchObject({ changed: 1, added: 0, deleted: 0 });
  expect(await shop.tables()).toEqual({ ...rest, variants: ['desk D-1 S', 'desk L-2 M'] });
});

test('a variant stays, with its prices, while one of them cannot be deleted', async () => {
  const shop = await stocked({ onInvalid: 'skip' });
  await shop.sql(`
    CREATE TABLE ${shop.schema}.quotes (variant_id bigint, quantity integer, FOREIGN KEY (variant_id, quantity) REFERENCES ${shop.schema}.prices);
    INSERT INTO ${shop.schema}.quotes SELECT * FROM ${shop.schema}.prices WHERE quantity = 10`);
  const done = await shop.import('acme', file('lamp,Light,L-2,M,1,a.jpg|b.jpg', ...DESK));
  expect(done.problems).toMatchObject([{ code: 'item.referred_to' }]);
  expect(await shop.tables()).toEqual({ ...STOCKED, products: ['desk Desk', 'lamp Light'] });
});

test('a batch holds whole families wherever their rows lie, and retry goes on after a failed one', async () => {
  const shop = await stocked({ batchRows: 2 });
  await shop.sql(`ALTER TABLE ${shop.schema}.images ADD CONSTRAINT no_gifs CHECK (url NOT LIKE '%.gif')`);
  const stopped = await shop.approve(
    await shop.send(
      'acme',
      file('lamp,Light,L-2,M,1,a.jpg', 'desk,Table,D-2,S,1,d.gif', 'lamp,Light,L-3,S,1,a.jpg'),
    ),
  );
  expect(stopped).toMatchObject({
    status: 'partial',
    problems: [{ code: 'table.constraint', row: 3 }],
    batches: [
      { status: 'committed', items: 7, firstRow: 2, lastRow: 4 },
      { status: 'failed', items: 7, firstRow: 3, lastRow: 3 },
    ],
  });
  expect(await shop.tables()).toEqual({
    products: ['desk Desk', 'lamp Light'],
    variants: ['desk D-1 S', 'lamp L-2 M', 'lamp L-3 S'],
    prices: ['D-1 1', 'L-2 1', 'L-3 1'],
    images: ['desk d.jpg', 'lamp a.jpg'],
  });

  await shop.sql(`ALTER TABLE ${shop.schema}.images DROP CONSTRAINT no_gifs`);
  await shop.act('retry', stopped.id);
  expect((await shop.approve(await shop.act('retry', stopped.id))).status).toBe('reconciled');
  expect(await shop.tables()).toMatchObject({
    variants: ['desk D-2 S', 'lamp L-2 M', 'lamp L-3 S'],
    images: ['desk d.gif', 'lamp a.jpg'],
  });
  await shop.approve(await shop.act('undo', stopped.id));
  expect(await shop.tables()).toEqual(STOCKED);
});

test('a write to any part makes the plan stale, and a difference in any part is found and repaired', async () => {
  const shop = await stocked();
  const waiting = await shop.send('acme', file(...LAMP, 'desk,Table,D-1,S,1,d.jpg'));
  await shop.sql(`UPDATE ${shop.schema}.images SET position = 9 WHERE url = 'd.jpg'`);
  const again = await shop.approve(waiting);
  expect(again).toMatchObject({ status: 'planned', staleCount: 1, parts: { images: { changed: 1 } } });
  await shop.approve(again);

  await shop.sql(
    `SET LOCAL feedwright.applying = '${shop.tenant}/images'; DELETE FROM ${shop.schema}.images WHERE url = 'b.jpg'`,
  );
  expect(await shop.act('reconcile', again.id)).toMatchObject({
    status: 'mismatched',
    differences: [{ catalog: 'images', key: ['lamp', 'b.jpg'], presence: 'row-missing' }],
  });
  expect((await shop.approve(await shop.act('repair', again.id))).status).toBe('reconciled');
  expect(await shop.tables()).toMatchObject({ images: STOCKED.images });
});

test('a file is an old one only if all its parts are, and an older one leaves a newer child alone', async () => {
  const shop = await stocked();
  await shop.import('acme', file(...LAMP, 'desk,Table,D-1,M,1,d.jpg'));
  await shop.import('acme', file(...LAMP, 'desk,Desk,D-1,L,1,d.jpg'));
  expect((await shop.send('acme', file(...LAMP, ...DESK))).holds).toEqual(['older-file']);

  const morning = new Date().toISOString();
  await shop.define({ feeds: { urgent: { ...shop.acme, supplier: 'acme', mode: 'partial' } } });
  await shop.import('urgent', file('desk,Desk,D-1,M,1,e.jpg'));
  const late = await shop.approve(
    await shop.send('acme', file(...LAMP, 'desk,Desk,D-1,S,1|2,d.jpg'), { asOf: morning }),
  );
  expect(late.status).toBe('reconciled');
  expect(await shop.tables()).toMatchObject({
    variants: ['desk D-1 M', 'lamp L-1 S', 'lamp L-2 M'],
    images: ['desk e.jpg', 'lamp a.jpg', 'lamp b.jpg'],
  });
});

test('a deferred constraint is checked once all parts are written', async () => {
  const shop = await openShop();
  await shop.sql(`
    CREATE FUNCTION ${shop.schema}.has_image() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF NOT EXISTS (SELECT FROM ${shop.schema}.images WHERE product_id = NEW.id) THEN RAISE 'no image'; END IF;
      RETURN NULL;
    END $$;
    CREATE CONSTRAINT TRIGGER has_image AFTER INSERT ON ${shop.schema}.products INITIALLY DEFERRED
      FOR EACH ROW EXECUTE FUNCTION ${shop.schema}.has_image()`);
  await shop.import('acme', file(...LAMP, ...DESK));
  const refused = await shop.approve(await shop.send('acme', file(...LAMP, ...DESK, 'sofa,Sofa,S-1,S,1,')));
  expect(refused).toMatchObject({ status: 'failed', problems: [{ code: 'table.constraint' }] });
  expect(await shop.tables()).toEqual(STOCKED);
});

test('a dry run rehearses every part', async () => {
  const shop = await stocked();
  const images = { ...shop.acme.also.images, where: 'position = 1' };
  const { rehearsals } = await shop.api.call('POST /v1/definition', {
    text: JSON.stringify({ feeds: { acme: { ...shop.acme, also: { ...shop.acme.also, images } } } }),
    dryRun: true,
  });
  expect(rehearsals).toMatchObject([{ outcome: 'planned', parts: { images: { deleted: 1 } } }]);
  expect(rehearsals[0]?.changes.map(inWords)).toEqual(['images deleted lamp b.jpg']);
});

test('families between which a unique value passes commit together, and a deleted row gives up its value', async () => {
  const shop = await stocked({ batchRows: 1 });
  await shop.import('acme', file('lamp,Lamp,L-1,S,1,a.jpg', 'desk,Desk,D-1,M,1,d.jpg'));
  await shop.sql(`ALTER TABLE ${shop.schema}.variants ADD UNIQUE (size_id);
    ALTER TABLE ${shop.schema}.images ADD UNIQUE (product_id, position)`);
  const swapped = await shop.import('acme', file('lamp,Lamp,L-1,M,1,b.jpg', 'desk,Desk,D-1,S,1,d.jpg'));
  expect(swapped.batches).toHaveLength(1);
  await shop.import('acme', file('lamp,Lamp,L-1,S,1,b.jpg', 'desk,Desk,D-2,L,1,d.jpg'));
  expect(await shop.tables()).toMatchObject({
    variants: ['desk D-2 L', 'lamp L-1 S'],
    images: ['desk d.jpg', 'lamp b.jpg'],
  });
});

test('retention keeps every part of a waiting plan, and no part of a superseded one', async () => {
  const shop = await openShop();
  const [older, newer] = [
    await shop.send('acme', file(...LAMP)),
    await shop.send('acme', file(...LAMP, ...DESK)),
  ];
  await deleteUnusedChangesets(installation.database, new Date(Date.now() + 60_000));
  const kept =
    'SELECT import_id AS id, count(*)::integer FROM feedwright.changesets WHERE import_id = ANY ($1) GROUP BY 1';
  expect(await shop.rows(kept, [[older.id, newer.id]])).toEqual([{ id: newer.id, count: 4 }]);
  await shop.approve(newer);
  expect(await shop.tables()).toEqual(STOCKED);
  const { items } = await shop.api.call('GET /v1/imports', { catalog: 'prices' });
  expect(items.map(({ status }) => status)).toEqual(['reconciled', 'superseded']);
});

test('feeds that list the same catalogs in another order are applied side by side', async () => {
  const shop = await openShop({ mode: 'partial', approval: 'auto' });
  const also = Object.fromEntries(Object.entries(shop.acme.also).reverse());
  await shop.define({ feeds: { other: { ...shop.acme, supplier: 'acme', also } } });
  const both = await Promise.all([shop.send('acme', file(...LAMP)), shop.send('other', file(...DESK))]);
  expect(both.map(({ status }) => status)).toEqual(['reconciled', 'reconciled']);
  expect(await shop.tables()).toEqual(STOCKED);
});

import { textOf } from '@feedwright/client';
import { csv, useInstallation, type Shop } from '@feedwright/testing/installation';
import { Replica } from '@feedwright/testing/replica';

const installation = useInstallation();
const text = { type: 'text' };
const shared = { type: 'text', owner: 'shared' };
const money = { type: 'decimal', scale: 2 };

/** Every field is published, and the feed reads the fields from the file's columns in their order. */
function definitionOf(fields: Record<string, object>, { catalog = {}, feed = {} } = {}) {
  const names = Object.keys(fields);
  const columns = Object.fromEntries(names.map((name, place) => [name, ['sku', 'title', 'price'][place]]));
  return {
    catalogs: { products: { key: names.slice(0, 1), publish: names.slice(1), fields, ...catalog } },
    feeds: {
      acme: { catalog: 'products', mode: 'snapshot', columns, guards: { maxMissing: '100%' }, ...feed },
    },
  };
}
const BEFORE = definitionOf({ sku: text, title: shared, price: money });
const file = (...rows: string[]) => csv('sku,title,price', ...rows);

const tryOut = (shop: Shop, definition: object, confirm: string[] = []) =>
  shop.api.call('POST /v1/definition', { text: JSON.stringify(definition), dryRun: true, confirm });

/** The dry run must say just what the real run then says, and get by while the application holds the table. */
async function change(shop: Shop, definition: object, ...confirm: string[]) {
  const plan = await installation.database.transaction(async (tx) => {
    for (const [table] of await tx.tuples(
      `SELECT oid::regclass::text FROM pg_class WHERE relkind = 'r' AND relnamespace::regnamespace::text LIKE '%${shop.tenant}'`,
    ))
      await tx.run(`LOCK TABLE ${table} IN EXCLUSIVE MODE`);
    return tryOut(shop, definition, confirm);
  });
  expect(await shop.define(definition, ...confirm)).toEqual(plan.defined);
  expect((await shop.define(definition)).filter(({ changed }) => changed)).toEqual([]);
  return plan;
}

async function expectRefusal(shop: Shop, definition: object, message: string | RegExp) {
  await expect(tryOut(shop, definition)).rejects.toThrow(message);
  await expect(shop.define(definition)).rejects.toThrow(message);
}

async function expectEqualToTable(shop: Shop, replica: Replica, fields: string[]) {
  const held = [...replica.items.values()].map(({ active, values }) => ({ active, values }));
  const stored = (await shop.items()).map((item) => ({
    active: item._active,
    values: Object.fromEntries(fields.map((field) => [field, item[field]])),
  }));
  expect(held).toEqual(stored);
}

async function cursorOf(shop: Shop) {
  const { body, cursor } = await shop.api.download('GET /v1/catalogs/{catalog}/export', {
    catalog: 'products',
  });
  await textOf(body);
  return cursor;
}

test('a renamed field keeps its values, overrides, history and undo, and subscribers end equal to the table', async () => {
  const shop = await installation.shop(BEFORE);
  await shop.import('acme', file('A,Cable,1', 'B,Lamp,2', 'C,Plug,3'));
  await shop.override('A', 'title', 'Ours');
  const second = await shop.import('acme', file('A,Kabel,1', 'B,Lampe,2'));
  const [replica, cursor] = [new Replica(await shop.events()), await cursorOf(shop)];
  await shop.sql(`UPDATE ${shop.table} SET title = 'Edited' WHERE sku = 'C'`);

  const plan = await change(
    shop,
    definitionOf({ sku: text, name: { ...shared, renamedFrom: 'title' }, price: money }),
  );
  expect(plan).toMatchObject({ passes: true, rehearsals: [{ outcome: 'planned', counts: { changed: 0 } }] });
  expect(await shop.column('name')).toEqual({ A: 'Ours', B: 'Lampe', C: 'Edited' });
  expect(await shop.overrides()).toMatchObject([
    { field: 'name', supplierValue: 'Kabel' },
    { field: 'name' },
  ]);
  expect((await shop.history('B')).map(({ fields }) => fields[0])).toMatchObject([
    { field: 'name', old: 'Lamp', new: 'Lampe' },
    { field: 'name', new: 'Lamp' },
  ]);
  expect(await shop.changes(second.id, { field: 'name' })).toHaveLength(2);
  expect((await shop.show(second.id)).details!.fields).toEqual({ name: 1 });
  for (const event of await shop.events(cursor)) replica.take(event);
  await expectEqualToTable(shop, replica, ['name', 'price']);
  expect((await shop.act('reconcile', second.id)).status).toBe('reconciled');

  expect((await shop.approve(await shop.act('undo', second.id))).counts).toMatchObject({
    changed: 1,
    reactivated: 1,
  });
  expect(await shop.column('name')).toEqual({ A: 'Ours', B: 'Lamp', C: 'Edited' });
  await shop.import('acme', file('A,Cord,1', 'B,Light,2', 'C,Plug,3'));
  expect(await shop.column('name')).toEqual({ A: 'Ours', B: 'Light', C: 'Edited' });
  await expectEqualToTable(shop, new Replica(await shop.events()), ['name', 'price']);
  expect(await shop.define(definitionOf({ sku: text, name: shared, price: money }))).toMatchObject([
    { changed: false },
    { changed: false },
  ]);
});

test("a field's old name can go to another field, and each keeps its own history", async () => {
  const shop = await installation.shop(BEFORE);
  await shop.import('acme', file('A,Cable,1'));
  await shop.import('acme', file('A,Kabel,2'));
  await change(shop, definitionOf({ sku: text, name: { ...shared, renamedFrom: 'title' }, price: money }));
  await change(shop, definitionOf({ sku: text, name: shared, title: { ...money, renamedFrom: 'price' } }));
  expect((await shop.history('A'))[0]!.fields).toMatchObject([
    { field: 'name', new: 'Kabel' },
    { field: 'title', new: '2.00' },
  ]);
});

test('in an existing table a renamed field keeps its column', async () => {
  const shop = await installation.shop();
  await shop.sql(
    `CREATE TABLE ${shop.schema}.own (sku text PRIMARY KEY, title text, price numeric(9, 2), live boolean)`,
  );
  const catalog = { table: { name: `${shop.schema}.own`, supplier: 'acme', activeColumn: 'live' } };
  await change(shop, definitionOf({ sku: text, title: shared, price: money }, { catalog }));
  await shop.import('acme', file('A,Cable,1'));
  await shop.override('A', 'title', 'Ours');
  const [replica, cursor] = [new Replica(await shop.events()), await cursorOf(shop)];
  const renamed = (more = {}) =>
    definitionOf(
      { sku: text, name: { ...shared, renamedFrom: 'title', ...more }, price: money },
      { catalog },
    );

  await expectRefusal(shop, renamed(), 'Write "column: title"');
  await change(shop, renamed({ column: 'title' }));
  await shop.import('acme', file('A,Kabel,1'));
  expect(await shop.column('name')).toEqual({ A: 'Ours' });
  for (const event of await shop.events(cursor)) replica.take(event);
  await expectEqualToTable(shop, replica, ['name', 'price']);
});

test('a key under a new name keeps its items and children, and its readers are told to start again', async () => {
  const images = {
    belongsTo: 'product',
    key: ['product', 'url'],
    fields: { product: { type: 'reference', to: 'products' }, url: text },
  };
  const withImages = ({ catalogs, feeds }) => ({
    catalogs: { ...catalogs, images },
    feeds: { acme: { ...feeds.acme, also: { images: { columns: { product: 'sku', url: 'title' } } } } },
    subscribers: { search: { catalog: 'products', kafka: {} } },
  });
  const shop = await installation.shop(withImages(BEFORE));
  await shop.import('acme', file('A,Cable,1'));
  const cursor = await cursorOf(shop);
  const renamed = withImages(
    definitionOf({ code: { ...text, renamedFrom: 'sku' }, title: shared, price: money }),
  );

  expect(await tryOut(shop, renamed)).toMatchObject({ passes: false, unconfirmed: ['search'] });
  expect((await change(shop, renamed, 'search')).rehearsals).toMatchObject([{ counts: { unchanged: 1 } }]);
  await expect(shop.events(cursor)).rejects.toMatchObject({ code: 'cursor.expired' });
  expect((await shop.api.call('GET /v1/subscribers', {})).items).toMatchObject([{ snapshotPending: true }]);
  expect(await shop.import('acme', file('A,Cable,2'))).toMatchObject({
    counts: { changed: 1 },
    parts: { images: { unchanged: 1 } },
  });
  expect(await shop.history('A')).toHaveLength(2);
});

test('a rename that leaves a doubt is refused', async () => {
  const shop = await installation.shop(BEFORE);
  await shop.import('acme', file('A,Cable,1'));
  const fromTitle = { ...shared, renamedFrom: 'title' };
  await expectRefusal(
    shop,
    definitionOf({ sku: text, title: shared, name: fromTitle }),
    'title is still defined',
  );
  await expectRefusal(
    shop,
    definitionOf({ sku: text, a: fromTitle, b: fromTitle }),
    'renamed from title too',
  );
  await expectRefusal(shop, definitionOf({ sku: text, price: fromTitle }), 'Both title and price exist');
  await change(shop, definitionOf({ sku: text, title: shared }));
  await expectRefusal(shop, definitionOf({ sku: text, price: fromTitle }), 'still has the column price');
});

test.each([
  [text, money, '1.5', '1.50', '1.555'],
  [text, { type: 'date' }, '2027-01-03', '2027-01-03', 'soon'],
  [money, { type: 'integer' }, '12', 12, '12.50'],
])('%j becomes %j once every value fits', async (from, to, fitting, shown, unfit) => {
  const typed = (price: object) =>
    definitionOf({ sku: text, title: text, price: { ...price, owner: 'shared' } });
  const shop = await installation.shop(typed(from));
  await shop.import('acme', file(`A,Cable,${fitting}`, `B,Lamp,${unfit}`));
  await expectRefusal(shop, typed(to), `such as "${unfit}"`);
  await shop.override('B', 'price', fitting);
  await expectRefusal(shop, typed(to), `such as "${unfit}"`);
  await shop.approve(await shop.clearOverrides({}));
  const mended = await shop.import('acme', file(`A,Cable,${fitting}`, `B,Lamp,${fitting}`));

  expect((await change(shop, typed(to))).rehearsals).toMatchObject([{ counts: { unchanged: 2 } }]);
  expect(await shop.column('price')).toEqual({ A: shown, B: shown });
  expect(await shop.overrides()).toEqual([]);
  expect([...new Replica(await shop.events()).items.values()].map(({ values }) => values.price)).toEqual([
    shown,
    shown,
  ]);
  const undo = await shop.act('undo', mended.id);
  expect(await shop.changes(undo.id)).toMatchObject([{ fields: [{ effect: 'skipped' }] }]);
});

test('prices that were kept as text with a decimal comma become decimals, unless one may be a thousand', async () => {
  const typed = (price: object) =>
    definitionOf(
      { sku: text, title: text, price: { ...price, owner: 'shared' } },
      { feed: { file: { decimal: ',' } } },
    );
  const prices = (...texts: string[]) => file(...texts.map((price, at) => `${'ABC'[at]},Cable,"${price}"`));
  const shop = await installation.shop(typed(text));
  await shop.import('acme', prices('6,5', '1.150', '7,00'));
  await expectRefusal(shop, typed(money), 'such as "1.150"');
  await shop.import('acme', prices('6,5', '1.150,00', '7,00'));
  await shop.override('C', 'price', '8,5');
  const last = await shop.import('acme', prices('6,95', '1.150,00', '7,00'));

  expect((await change(shop, typed(money))).rehearsals).toMatchObject([{ counts: { changed: 0 } }]);
  expect(await shop.column('price')).toEqual({ A: '6.95', B: '1150.00', C: '8.50' });
  await shop.approve(await shop.act('undo', last.id));
  expect(await shop.overrides()).toMatchObject([{ value: '8.50', supplierValue: '7.00' }]);
  expect((await shop.column('price')).A).toBe('6.50');
  await expectEqualToTable(shop, new Replica(await shop.events()), ['title', 'price']);
});

test('the end of overrides is listed by a dry run, and needs confirming', async () => {
  const shop = await installation.shop(BEFORE);
  await shop.import('acme', file('A,Cable,1'));
  await shop.sql(`UPDATE ${shop.table} SET title = 'Ours'`);
  const unshared = definitionOf({ sku: text, title: text, price: money });
  expect(await tryOut(shop, unshared)).toMatchObject({ passes: false, unconfirmed: ['products.title'] });
  await expect(shop.define(unshared, 'acme')).rejects.toThrow('may overwrite the edited title of 1 item');
  expect(await shop.overrides()).toHaveLength(1);
  await change(shop, unshared, 'products.title');
  expect(await shop.overrides()).toEqual([]);
});

test('a dry run meets what the application has built on the table', async () => {
  const shop = await installation.shop(BEFORE);
  const retyped = definitionOf({ sku: text, title: shared, price: text });
  await change(
    shop,
    definitionOf({ sku: text, title: shared, price: money }, { catalog: { key: ['sku', 'price'] } }),
  );
  await change(shop, BEFORE);
  await shop.sql(`CREATE VIEW ${shop.schema}.prices AS SELECT price FROM ${shop.table}`);
  await expectRefusal(shop, retyped, /made again.*view .*\.prices/);
  await shop.import('acme', file('A,Cable,1'));
  await expectRefusal(shop, retyped, /column price.*view .*\.prices/);
  await shop.sql(
    `DROP VIEW ${shop.schema}.prices; ALTER TABLE ${shop.table} ADD CONSTRAINT sane CHECK (price > 0)`,
  );
  await expectRefusal(shop, retyped, 'operator does not exist');
  await shop.sql(`ALTER TABLE ${shop.table} DROP CONSTRAINT sane`);
  await change(shop, retyped);
  expect(await shop.column('price')).toEqual({ A: '1.00' });
});

test('the review list follows a renamed field and feed, and is a loss when the feed goes', async () => {
  const feed = {
    approval: 'auto',
    guards: { maxJump: { price: '50%' }, onJump: 'set-aside', maxSetAside: '100%' },
  };
  const shop = await installation.shop(definitionOf({ sku: text, title: text, price: money }, { feed }));
  await shop.send('acme', file('A,Cable,1', 'B,Lamp,1'));
  await shop.send('acme', file('A,Cable,9', 'B,Lamp,9'));
  const accept = (feed: string, key: string) =>
    shop.settled(shop.api.call('POST /v1/feeds/{feed}/review/accept', { feed, items: [{ key: [key] }] }));

  const { catalogs, feeds } = definitionOf(
    { sku: text, title: text, cost: { ...money, renamedFrom: 'price' } },
    { feed: { ...feed, guards: { ...feed.guards, maxJump: { cost: '50%' } } } },
  );
  await change(shop, { catalogs, feeds });
  const waiting = await accept('acme', 'A');
  await change(shop, { feeds: { apex: { ...feeds.acme, renamedFrom: 'acme' } } });
  expect(await shop.approve(waiting)).toMatchObject({ status: 'reconciled', feed: 'apex' });
  expect(await shop.column('cost')).toEqual({ A: '9.00', B: '1.00' });

  await accept('apex', 'B');
  await expect(shop.api.call('DELETE /v1/feeds/{feed}', { feed: 'apex' })).rejects.toThrow(
    /cancels 1 import[^]*drops 1 item from the review list/,
  );
});

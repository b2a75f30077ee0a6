import { deleteOldKeeps } from '@feedwright/catalog';
import { csv, useInstallation, type Shop } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,cost,stock', ...rows);

async function withTable(price: string, { trigger = '', feed = {} } = {}) {
  const shop = await installation.shop();
  const table = `${shop.schema}.products`;
  await shop.sql(
    `CREATE TABLE ${table} (sku text PRIMARY KEY, cost numeric(8, 2), stock int, price ${price}, live boolean)`,
  );
  if (trigger) {
    await shop.sql(`
      CREATE FUNCTION ${table}_hook() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${trigger}; RETURN NEW; END $$;
      CREATE TRIGGER hook BEFORE INSERT OR UPDATE ON ${table} FOR EACH ROW EXECUTE FUNCTION ${table}_hook()`);
  }
  const fields = {
    sku: { type: 'text' },
    cost: { type: 'decimal' },
    stock: { type: 'integer' },
    price: { type: 'decimal', owner: 'shop' },
  };
  const binding = { name: table, supplier: 'acme', activeColumn: 'live' };
  await shop.define({
    catalogs: { products: { table: binding, key: ['sku'], publish: ['cost', 'price'], fields } },
    feeds: { acme: { catalog: 'products', mode: 'snapshot', ...feed } },
  });
  return { shop, table };
}

const GENERATED = 'numeric(8, 2) GENERATED ALWAYS AS (cost * 1.3) STORED';
const eventsOf = async (shop: Shop) =>
  (await shop.events()).map(({ data }) => [data.key.sku, data.version, data.values.cost, data.values.price]);

test.each([
  ['a generated column', GENERATED, {}],
  ['a trigger', 'numeric(8, 2)', { trigger: 'NEW.price = NEW.cost * 1.3' }],
  ['a generated column, in batches', GENERATED, { feed: { batchRows: 1 } }],
])('an import and its undo each give an item one event, with the value of %s', async (_, price, more) => {
  const { shop } = await withTable(price, more);
  await shop.import('acme', file('A,10,1', 'B,20,1'));
  const { id } = await shop.import('acme', file('A,1000,1', 'C,30,1', 'B,20,1'));
  expect((await shop.history('A'))[0]).toMatchObject({
    importId: id,
    row: 2,
    fields: [
      { field: 'cost', old: '10.00', new: '1000.00' },
      { field: 'price', old: '13.00', new: '1300.00' },
    ],
  });
  expect((await shop.approve(await shop.act('undo', id))).status).toBe('reconciled');
  expect(await eventsOf(shop)).toEqual([
    ['A', 1, '10.00', '13.00'],
    ['B', 1, '20.00', '26.00'],
    ['A', 2, '1000.00', '1300.00'],
    ['C', 1, '30.00', '39.00'],
    ['A', 3, '10.00', '13.00'],
    ['C', 2, '30.00', '39.00'],
  ]);
  expect((await shop.events())[2]?.data).toMatchObject({ importId: id, fields: ['cost', 'price'] });
});

test('a generated column is published, whether it is virtual (from PostgreSQL 18) or stored', async () => {
  const { virtual } = await installation.database.one<{ virtual: boolean }>(
    `SELECT current_setting('server_version_num')::int >= 180000 AS virtual`,
  );
  const { shop, table } = await withTable(
    `numeric(8, 2) GENERATED ALWAYS AS (cost * margin) ${virtual ? 'VIRTUAL' : 'STORED'}, margin numeric DEFAULT 1.333`,
  );
  await shop.import('acme', file('A,10,1'));
  await shop.import('acme', file('A,20,1'));
  await shop.sql(`UPDATE ${table} SET cost = 30`);
  await shop.sql(`UPDATE ${table} SET margin = 2`);
  await shop.sql(`INSERT INTO ${table} (sku, cost, live) VALUES ('B', 1, true)`);
  expect(await eventsOf(shop)).toEqual([
    ['A', 1, '10.00', '13.33'],
    ['A', 2, '20.00', '26.66'],
    ['A', 3, '30.00', '39.99'],
    ['A', 4, '30.00', '60.00'],
    ['B', 1, '1.00', '1.33'],
  ]);
});

test('every event of an import of many chunks has its generated value', async () => {
  const { shop } = await withTable(GENERATED, { feed: { batchRows: 700 } });
  const rows = (cost: number) => Array.from({ length: 1_200 }, (_, index) => `S${index},${cost + index}0,1`);
  await shop.import('acme', file(...rows(1)));
  await shop.import('acme', file(...rows(2)));
  const events = await eventsOf(shop);
  expect(events).toHaveLength(2_400);
  expect(events.filter(([, , cost, price]) => Number(price) !== (Number(cost) / 10) * 13)).toEqual([]);
});

test('an item that a trigger takes off sale has one event, which says so', async () => {
  const { shop } = await withTable('numeric', { trigger: 'NEW.live = NEW.stock > 0' });
  await shop.import('acme', file('A,10,1'));
  const { id } = await shop.import('acme', file('A,10,0'));
  expect((await shop.approve(await shop.act('undo', id))).status).toBe('reconciled');
  expect((await shop.events()).map(({ type, data }) => [type.split('.')[2], data.version])).toEqual([
    ['added', 1],
    ['deactivated', 2],
    ['reactivated', 3],
  ]);
});

test("a supplier's field that a trigger wrote is no difference, and the same file puts it back", async () => {
  const { shop } = await withTable('numeric', {
    trigger: 'IF NEW.cost <> OLD.cost THEN NEW.stock = 0; END IF',
  });
  await shop.import('acme', file('A,10,1'));
  await shop.import('acme', file('A,11,1'));
  expect(await shop.column('stock')).toEqual({ A: 0 });
  await shop.import('acme', file('A,11,1'));
  expect(await shop.column('stock')).toEqual({ A: 1 });
});

test.each([
  ['the shop owns', { guards: { maxJump: { price: '50%' } } }],
  ['the feed does not fill', { columns: { stock: 'stock' }, guards: { maxJump: { cost: '50%' } } }],
])('a guard on a field that %s is refused', async (_, feed) => {
  await expect(withTable(GENERATED, { feed })).rejects.toThrow(/could not fire/);
});

test('values kept over empty cells are previewed as they were, but not stored again, and in time not listed', async () => {
  const shop = await installation.shop({
    catalogs: { products: { key: ['sku'], fields: { sku: { type: 'text' }, story: { type: 'text' } } } },
    feeds: { acme: { catalog: 'products', mode: 'snapshot' } },
  });
  const stories = (story: (index: number) => string) =>
    csv('sku,story', ...Array.from({ length: 1_200 }, (_, index) => `S${index},${story(index)}`));
  await shop.import(
    'acme',
    stories((index) => `Long story ${index}`),
  );
  const { id } = await shop.import(
    'acme',
    stories((index) => (index === 700 ? 'Retold' : '')),
  );
  const storedLines = (containing: string) =>
    shop.rows(
      `SELECT FROM feedwright.changesets JOIN feedwright.change_chunks ON changeset_id = id, string_to_table(body, E'\\n') AS line
       WHERE import_id = $1 AND strpos(line, $2) > 0`,
      [id, containing],
    );
  expect(await storedLines('Long story')).toHaveLength(1);

  await shop.sql(`UPDATE ${shop.table} SET story = 'Ours' WHERE sku = 'S1'`);
  const last = await shop.import(
    'acme',
    stories((index) => (index === 2 ? 'New' : '')),
  );
  const kept = await shop.changes(id, { group: 'keptEmpty' });
  expect(kept).toHaveLength(1_199);
  expect(kept.slice(0, 3).map(({ fields }) => fields)).toEqual(
    [0, 1, 2].map((index) => [{ field: 'story', effect: 'kept', old: `Long story ${index}`, new: null }]),
  );

  await deleteOldKeeps(installation.database, new Date(Date.now() + 60_000), new AbortController().signal);
  expect(await storedLines('kept')).toEqual([]);
  expect(await shop.changes(id)).toMatchObject([{ key: { sku: 'S700' }, row: 702 }]);
  expect(await shop.history('S700')).toMatchObject([{ importId: id, row: 702 }, { kind: 'added' }]);
  expect(await shop.changes(last.id, { group: 'keptEmpty' })).toHaveLength(1_199);
  expect((await shop.approve(await shop.act('undo', id))).status).toBe('reconciled');
  expect(await shop.column('story')).toMatchObject({ S700: 'Long story 700' });
});

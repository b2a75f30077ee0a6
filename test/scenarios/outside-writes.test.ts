import { csv, useInstallation } from '@feedwright/testing/installation';
import { until } from '@feedwright/testing/until';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,title,price', ...rows);

async function stocked() {
  const fields = {
    sku: { type: 'text' },
    title: { type: 'text', owner: 'shared' },
    price: { type: 'integer' },
  };
  const shop = await installation.shop({
    catalogs: { products: { key: ['sku'], publish: ['title', 'price'], fields } },
    feeds: { acme: { catalog: 'products', mode: 'snapshot', guards: { maxMissing: '100%' } } },
  });
  await shop.import('acme', file('A,Cable,10', 'B,Lamp,20'));
  const news = async () =>
    (await shop.events())
      .slice(2)
      .map(({ type, data }) => `${type.split('.')[2]} ${data.key.sku} v${data.version}`);
  return { shop, news };
}

const waitsForLock = (like: string) =>
  until(
    () =>
      installation.database.first(
        `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE $1`,
        [like],
      ),
    'a lock wait',
  );

test('a plain UPDATE makes a waiting plan stale, and becomes an event and an override', async () => {
  const { shop, news } = await stocked();
  const planned = await shop.send('acme', file('A,Kabel,10', 'B,Lamp,20'));
  await shop.sql(`UPDATE ${shop.table} SET title = 'Ours' WHERE sku = 'A'`);

  const again = await shop.approve(planned);
  expect(again).toMatchObject({ status: 'planned', counts: { changed: 0, shadowed: 1 } });
  await shop.approve(again);
  expect([await shop.column('title'), await news()]).toEqual([{ A: 'Ours', B: 'Lamp' }, ['changed A v2']]);
});

test("a transaction's images are netted; a key change is a removal and an addition; versions outlive rows", async () => {
  const { shop, news } = await stocked();
  await shop.sql(`UPDATE ${shop.table} SET price = price + 1; UPDATE ${shop.table} SET price = price - 1`);
  await shop.sql(`UPDATE ${shop.table} SET sku = 'Z' WHERE sku = 'A'`);
  await shop.sql(`DELETE FROM ${shop.table} WHERE sku = 'B'`);
  await shop.sql(`INSERT INTO ${shop.table} VALUES ('H', 'Hidden', 1, 'acme', false)`);
  await shop.import('acme', file('A,Cable,10', 'B,Lamp,20'));
  expect(await news()).toEqual([
    'deactivated A v2',
    'added Z v1',
    'deactivated B v2',
    'added H v1',
    'deactivated H v2',
    'added A v3',
    'added B v3',
    'deactivated Z v2',
  ]);
});

test('TRUNCATE and writes in replica mode are seen', async () => {
  const { shop, news } = await stocked();
  await shop.sql(
    `SET LOCAL session_replication_role = replica; UPDATE ${shop.table} SET price = 11 WHERE sku = 'A'`,
  );
  await shop.sql(`TRUNCATE ${shop.table}`);
  expect(await news()).toEqual(['changed A v2', 'deactivated A v3', 'deactivated B v2']);
});

test('a maintenance UPDATE can opt out of overrides', async () => {
  const { shop, news } = await stocked();
  await shop.sql(`SET LOCAL feedwright.overrides = off; UPDATE ${shop.table} SET title = upper(title)`);
  expect([await shop.overrides(), await news()]).toEqual([[], ['changed A v2', 'changed B v2']]);
});

test('after the trigger was off, however briefly, the next file meets every row', async () => {
  const { shop } = await stocked();
  await shop.sql(`
    ALTER TABLE ${shop.table} DISABLE TRIGGER USER; UPDATE ${shop.table} SET price = 99 WHERE sku = 'B';
    ALTER TABLE ${shop.table} ENABLE TRIGGER USER`);
  expect((await shop.import('acme', file('A,Cable,10', 'B,Lamp,20'))).counts.changed).toBe(1);
});

test("the application needs no rights on Feedwright's schema, and does not wait for the revision lock", async () => {
  const { shop, news } = await stocked();
  const role = await installation.createRole();
  await shop.sql(
    `GRANT USAGE ON SCHEMA feedwright_${shop.tenant} TO ${role}; GRANT SELECT, UPDATE ON ${shop.table} TO ${role}`,
  );
  await installation.database.transaction(async (importing) => {
    await importing.run('SELECT FROM feedwright.scopes FOR UPDATE');
    await shop.sql(
      `SET LOCAL ROLE ${role}; SET LOCAL lock_timeout = 1; UPDATE ${shop.table} SET price = 11 WHERE sku = 'A'`,
    );
  });
  expect(await news()).toEqual(['changed A v2']);
});

test.each([
  ['the planned field', `title = 'Ours'`, { title: 'Ours', price: 10 }],
  ['another field', 'price = 99', { title: 'Cable', price: 99 }],
])(
  'an edit of %s that commits while the applier waits for the row is never overwritten or reordered',
  async (_, edit, stored) => {
    const { shop } = await stocked();
    const planned = await shop.send('acme', file('A,Kabel,10', 'B,Lamp,20'));
    const { approving } = await installation.database.transaction(async (application) => {
      await application.run(`UPDATE ${shop.table} SET ${edit} WHERE sku = 'A'`);
      const approving = shop.approve(planned);
      await waitsForLock('UPDATE%unnest%');
      return { approving };
    });
    expect(await approving).toMatchObject({ status: 'planned', staleCount: 1 });
    expect((await shop.items())[0]).toMatchObject(stored);
    expect((await shop.events()).at(-1)?.data.values).toEqual(stored);
  },
);

test('in a deadlock the applier gives way, and goes on when the application has finished', async () => {
  const { shop } = await stocked();
  const planned = await shop.send('acme', file('A,Cable,11', 'B,Lamp,21'));
  const { approving } = await installation.database.transaction(async (application) => {
    await application.run(`SELECT FROM ${shop.table} WHERE sku = 'B' FOR UPDATE`);
    const approving = shop.approve(planned);
    await waitsForLock('UPDATE%unnest%');
    await application.run(`SELECT FROM ${shop.table} WHERE sku = 'A' FOR UPDATE`);
    return { approving };
  });
  expect((await approving).status).toBe('reconciled');
});

test('a later write excuses its own field in a reconciliation, not the whole item', async () => {
  const { shop } = await stocked();
  const { id } = await shop.import('acme', file('A,Cable,11', 'B,Lamp,20'));
  await shop.sql(
    `UPDATE ${shop.table} SET price = 12 WHERE sku = 'A'; DELETE FROM ${shop.table} WHERE sku = 'B'`,
  );
  expect((await shop.act('reconcile', id)).status).toBe('reconciled');
  await shop.unseenSql(`UPDATE ${shop.table} SET title = 'Broken' WHERE sku = 'A'`);
  expect((await shop.act('reconcile', id)).differences).toEqual([
    { key: ['A'], fields: [{ field: 'title', expected: 'Cable', found: 'Broken' }] },
  ]);
});

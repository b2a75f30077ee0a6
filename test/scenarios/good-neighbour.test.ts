import { Readable } from 'node:stream';
import { politeTransaction } from '@feedwright/database';
import { LOCKED_MINUTES_MAX, ATTEMPTS_MAX } from '@feedwright/steps';
import { csv, useInstallation, type Shop } from '@feedwright/testing/installation';
import { until } from '@feedwright/testing/until';

const installation = useInstallation();

const definition = (fields = {}, feed = {}) => ({
  catalogs: {
    products: {
      key: ['sku'],
      publish: ['price'],
      fields: { sku: { type: 'text' }, price: { type: 'integer' }, ...fields },
    },
  },
  feeds: {
    acme: { catalog: 'products', mode: 'snapshot', columns: { sku: 'sku', price: 'price' }, ...feed },
  },
});

async function stocked(fields = {}, feed = {}) {
  const shop = await installation.shop(definition(fields));
  await shop.import('acme', csv('sku,price', 'A,1'));
  await shop.define(definition(fields, feed));
  return shop;
}

/** The application, in a transaction that lasts as long as `work`. */
async function whileHolding<T>(sql: string, work: () => Promise<T>) {
  const holder = await installation.database.connect();
  await holder.run(`SET application_name = 'report'; BEGIN; ${sql}`);
  return work().finally(() => holder.close());
}

test('the scenarios run as no superuser, with every table published', async () => {
  const found = await installation.host.database.tuples(
    'SELECT rolsuper, puballtables FROM pg_roles, pg_publication WHERE rolname = current_user',
  );
  expect(found).toEqual([[false, true]]);
});

test('every table that Feedwright makes has a replica identity', async () => {
  const shop = await stocked({ sku: { type: 'text', caseInsensitive: true } });
  await shop.import('acme', csv('sku,price', 'a,2'));
  const lacking = await shop.rows(`
    SELECT oid::regclass FROM pg_class c
    WHERE relkind IN ('r', 'p') AND relnamespace::regnamespace::text LIKE 'feedwright%' AND relreplident <> 'f'
      AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND (indisreplident OR indisprimary AND relreplident = 'd'))`);
  expect(lacking).toEqual([]);
});

test.each([
  ['define', (shop: Shop) => shop.define(definition({ stock: { type: 'integer' } }))],
  ['release', (shop: Shop) => shop.api.call('POST /v1/catalogs/{catalog}/release', { catalog: 'products' })],
])("%s waits for a long reader without keeping the application's queries waiting", async (_, command) => {
  const shop = await stocked();
  const queued = `SELECT FROM pg_locks WHERE relation = '${shop.table}'::regclass AND NOT granted`;
  const { done } = await whileHolding(`SELECT FROM ${shop.table}`, async () => {
    const done = command(shop);
    await until(() => installation.database.first(queued), 'its request for the lock');
    await shop.sql(`SET LOCAL lock_timeout = '20s'; SELECT FROM ${shop.table}`);
    return { done };
  });
  await done;
});

test('once its patience ends, it names who holds the table', async () => {
  const shop = await stocked();
  const alter = () =>
    politeTransaction(installation.host.database, (tx) => tx.run(`ALTER TABLE ${shop.table} ADD more text`), {
      patienceMs: 1_000,
    });
  await expect(whileHolding(`SELECT FROM ${shop.table}`, alter)).rejects.toMatchObject({
    code: 'database.busy',
    message: expect.stringMatching(/process \d+ \(\w+, report\)/),
  });
});

describe("an unattended import that meets the application's row lock", () => {
  async function blocked<T>(work: (shop: Shop, id: string) => Promise<T>) {
    const shop = await stocked({}, { approval: 'auto' });
    return whileHolding(`SELECT FROM ${shop.table} FOR UPDATE`, async () => {
      const file = Buffer.from(csv('sku,price', 'A,2'));
      const { id } = await shop.api.call('POST /v1/feeds/{feed}/imports', { feed: 'acme', file });
      await until(async () => (await shop.show(id)).work?.lastError?.includes('report'), 'the reason');
      await work(shop, id);
      return { shop, id };
    });
  }

  test('says why it waits, does not use up its attempts, and goes on', async () => {
    const { shop, id } = await blocked(async (shop, id) => {
      await shop.sql(
        `UPDATE feedwright.step_runs SET attempts = attempts + ${ATTEMPTS_MAX - 1} WHERE import_id = '${id}'`,
      );
      await until(async () => (await shop.show(id)).work!.attempts > ATTEMPTS_MAX + 1, 'more attempts');
    });
    expect((await shop.settled({ id })).status).toBe('reconciled');
    expect(await shop.column('price')).toEqual({ A: 2 });
  });

  test('fails in the end, and can be retried', async () => {
    const { shop, id } = await blocked(async (shop, id) => {
      await shop.sql(
        `UPDATE feedwright.step_runs SET waiting_since = now() - interval '${LOCKED_MINUTES_MAX} min' WHERE import_id = '${id}'`,
      );
      expect(await shop.settled({ id })).toMatchObject({
        status: 'failed',
        problems: [{ code: 'import.step_failed', message: expect.stringContaining('holds a lock') }],
      });
    });
    expect((await shop.act('retry', id)).status).toBe('reconciled');
  });
});

test('infinity is published as it is, and a file can replace it', async () => {
  const fields = { sku: { type: 'text' }, until: { type: 'timestamp' }, day: { type: 'date' } };
  const shop = await installation.shop({
    catalogs: { products: { key: ['sku'], publish: ['until', 'day'], fields } },
    feeds: { acme: { catalog: 'products', mode: 'snapshot' } },
  });
  const file = csv('sku,until,day', 'A,2030-01-01T00:00:00Z,2030-01-01');
  await shop.import('acme', file);
  await shop.sql(`UPDATE ${shop.table} SET until = 'infinity', day = '-infinity'`);
  const endless = { until: 'infinity', day: '-infinity' };
  expect(await shop.items()).toMatchObject([endless]);
  expect(JSON.stringify((await shop.events()).at(-1)!.data)).toContain(JSON.stringify(endless).slice(1, -1));
  const workbook = await shop.api.download('GET /v1/catalogs/{catalog}/export', {
    catalog: 'products',
    format: 'xlsx',
  });
  await Readable.from(workbook.body).toArray();

  const replaced = await shop.import('acme', file);
  await shop.approve(await shop.act('undo', replaced.id));
  expect(await shop.items()).toMatchObject([endless]);
});

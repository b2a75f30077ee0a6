import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { linesOf } from '@feedwright/client';
import { publishedEventSchema } from '@feedwright/contracts';
import { openDatabase } from '@feedwright/database';
import { secretVariable } from '@feedwright/egress';
import { Parts, readSettings, SERVICES, startHost } from '@feedwright/host';
import { backUp, restore } from '@feedwright/testing/backup';
import { createInstallation } from '@feedwright/testing/cli';
import { serveHttp } from '@feedwright/testing/http-server';
import { kafkaEnv, readTopic } from '@feedwright/testing/kafka';
import { startPostgres, testLog } from '@feedwright/testing/postgres';
import { startProxy } from '@feedwright/testing/proxy';
import { Replica } from '@feedwright/testing/replica';
import { csv, shopOf } from '@feedwright/testing/shop';
import { until } from '@feedwright/testing/until';

const SECRET = { [secretVariable('default', 'hook')]: `whsec_${randomBytes(32).toString('base64')}` };
const file = (...rows) => csv('sku,price', ...rows);
const FIRST = file('A,1', 'B,1', 'C,1');

let parts, search, pager, supplier;
beforeEach(async () => {
  parts = new Parts();
  [search, pager] = [await serveHttp(() => ({ status: 204 })), await serveHttp(() => ({ status: 204 }))];
  supplier = await serveHttp(() => ({ status: 200, body: file('P,1') }));
  for (const server of [search, pager, supplier]) parts.onStop(server.close);
});
afterEach(() => parts.stop());

async function install(env = {}) {
  const installation = await createInstallation({ env: { ...SECRET, ...env } });
  parts.onStop(installation.remove);
  return installation;
}

async function serve(env, services = SERVICES.filter((name) => name !== 'fetcher')) {
  const host = await startHost(readSettings(env), { services, log: testLog });
  parts.onStop(host.stop);
  return { ...shopOf(await host.client(), host.database, 'default'), stop: host.stop, bus: host.bus };
}

async function begin(shop) {
  const hook = ({ url }) => ({ catalog: 'products', webhook: { url, secret: 'hook', batchSize: 2 } });
  const fields = { sku: { type: 'text' }, price: { type: 'integer' } };
  await shop.define({
    catalogs: { products: { key: ['sku'], publish: ['price'], fields } },
    feeds: {
      acme: { catalog: 'products', mode: 'partial' },
      pulled: { catalog: 'products', mode: 'partial', source: { url: `${supplier.url}prices.csv` } },
    },
    subscribers: {
      search: { ...hook(search), events: ['item'] },
      pager: { ...hook(pager), events: ['alert'] },
    },
  });
  await shop.import('acme', FIRST);
  return (await shop.events()).at(-1).cursor;
}

/** Leaves subscribers with a higher version of A, an inactive B, and an item that will never have existed. */
async function liveOn(shop) {
  await shop.import('acme', file('A,2', 'LOST,2'));
  await shop.import('acme', file('A,3'));
  await shop.sql(`UPDATE ${shop.table} SET _active = false WHERE sku = 'B'`);
  const { cursor } = (await shop.events()).at(-1);
  await untilDelivered(shop);
  expect(new Replica(received()).items.has('acme LOST')).toBe(true);
  return cursor;
}

const received = () =>
  search.requests.flatMap(({ body }) => JSON.parse(body)).map((event) => publishedEventSchema.parse(event));
const status = (shop) => shop.api.call('GET /v1/status', {});
const untilDelivered = (shop) =>
  until(
    async () =>
      (await status(shop)).subscribers.every(({ lag, snapshotPending }) => !lag && !snapshotPending),
    'the delivery',
  );

async function eventsAfter({ api }, after) {
  const { body } = await api.download('GET /v1/catalogs/{catalog}/events', { catalog: 'products', after });
  const events = [];
  for await (const line of linesOf(body)) if (line) events.push(JSON.parse(line));
  return events;
}

async function expectToMirror(shop, events) {
  const table = (await shop.items()).map(({ sku, price, _active: active, _version: version }) => [
    `acme ${sku}`,
    { version, active, values: { price } },
  ]);
  expect(Object.fromEntries(new Replica(events).items)).toEqual(Object.fromEntries(table));
  for (const name of ['id', 'cursor']) {
    const marked = events.filter((event) => event[name] && event.type.includes('.item.'));
    const meanings = new Set(marked.map((event) => JSON.stringify([event[name], event.data])));
    expect(new Set(marked.map((event) => event[name])).size).toBe(meanings.size);
  }
}

test('a restored dump sends and pulls nothing until it takes over, and then subscribers end equal to it', async () => {
  const kafka = kafkaEnv();
  const topic = `${kafka.FEEDWRIGHT_KAFKA_TOPIC_PREFIX}.catalog.default.products`;
  const onTopic = async () => (await readTopic(topic)).map(({ value }) => JSON.parse(value));
  const [original, copy] = [await install(kafka), await install(kafka)];
  const folder = join(copy.folder, 'backup');
  let shop = await serve(original.env);
  const kept = await begin(shop);
  await backUp(original, folder);
  const lost = await liveOn(shop);
  await shop.stop();
  const pipeline = () => readTopic(`${kafka.FEEDWRIGHT_KAFKA_TOPIC_PREFIX}.pipeline`);
  const sent = async () => [received(), await onTopic(), (await pipeline()).length];
  const before = await sent();

  await restore(copy, folder);
  shop = await serve(copy.env, SERVICES);
  // Enough to pass the lost cursor's position, were positions given again.
  for (const price of [7, 8, 9]) await shop.import('acme', file(`B,${price}`));
  await expect(eventsAfter(shop, lost)).rejects.toMatchObject({ code: 'cursor.lost', status: 410 });
  await expect(
    shop.api.call('POST /v1/subscribers/{subscriber}/replay', { subscriber: 'search', after: lost }),
  ).rejects.toMatchObject({ code: 'cursor.lost' });
  expect((await eventsAfter(shop, kept)).map(({ data }) => data.values.price)).toEqual([7, 8, 9]);

  const fetch = () => shop.api.call('POST /v1/feeds/{feed}/fetch', { feed: 'pulled' });
  await expect(fetch()).rejects.toThrow('is a copy');
  const isHeld = ({ name, lastError }) => name === 'pager' || lastError?.includes('is a copy');
  await until(async () => (await status(shop)).subscribers.every(isHeld), 'the relay to refuse');
  expect((await copy.run(['status'])).stdout).toMatch(/is a copy[^]*feedwright take-over/);
  expect(await sent()).toEqual(before);
  expect([supplier.requests, pager.requests]).toEqual([[], []]);

  expect(await copy.run(['take-over'], { FEEDWRIGHT_KAFKA_BROKERS: undefined })).toMatchObject({ status: 0 });
  await shop.import('acme', file('A,4'));
  await untilDelivered(shop);
  expect((await status(shop)).copySince).toBeNull();
  await expectToMirror(shop, received());
  await expectToMirror(shop, await onTopic());
  expect(pager.requests.filter(({ body }) => body.includes('snapshot'))).toEqual([]);
  await fetch();
  expect(supplier.requests).not.toEqual([]);
  await until(async () => (await shop.bus.lag()).length === 5, 'the services to return to Kafka');
  const { id } = await shop.import('acme', file('A,5'));
  expect((await pipeline()).map(({ key }) => key)).toContain(id);
});

test('a dump that replaces its own database goes on by itself, however often', async () => {
  const installation = await install();
  const folder = join(installation.folder, 'backup');
  let shop = await serve(installation.env);
  await begin(shop);
  await backUp(installation, folder);
  for (const price of [5, 6]) {
    const lost = await liveOn(shop);
    await shop.stop();
    await installation.database.run('DROP SCHEMA feedwright, feedwright_default CASCADE');
    await restore(installation, folder);
    shop = await serve(installation.env);
    await shop.import('acme', file(`A,${price}`));
    await untilDelivered(shop);
    await expectToMirror(shop, received());
    await expect(eventsAfter(shop, lost)).rejects.toMatchObject({ code: 'cursor.lost' });
  }

  await shop.api.call('POST /v1/stand-down', {});
  const before = received();
  await shop.import('acme', file('A,9'));
  await until(async () => (await status(shop)).subscribers.some(({ lastError }) => lastError), 'the refusal');
  expect(received()).toEqual(before);
});

describe('with a server of its own, as a role that is no superuser', () => {
  let primary, home;
  const asShop = (url, port = new URL(url).port) => `postgres://shop:shop@127.0.0.1:${port}/shop`;
  const envOf = (url) => ({ ...SECRET, FEEDWRIGHT_HOME: home, FEEDWRIGHT_DATABASE_URL: url });

  async function onServer({ url }, ...statements) {
    const database = openDatabase(url, testLog);
    for (const sql of statements) await database.run(sql);
    await database.close();
  }

  beforeEach(async () => {
    primary = await startPostgres({ wal_level: 'replica', max_wal_senders: 4, fsync: 'off' });
    parts.onStop(primary.stop);
    await onServer(primary, `CREATE ROLE shop LOGIN PASSWORD 'shop'`, 'CREATE DATABASE shop OWNER shop');
    home = (await install()).env.FEEDWRIGHT_HOME;
  });

  test('a promoted standby goes on by itself under running services, and a crash changes nothing', async () => {
    const target = { host: '127.0.0.1', port: Number(new URL(primary.url).port) };
    const address = await startProxy(target);
    parts.onStop(address.stop);
    const shop = await serve(envOf(asShop(primary.url, address.port)));
    const isUp = () => until(() => shop.rows('SELECT').catch(() => false), 'the database');
    const kept = await begin(shop);
    await primary.restart();
    await isUp();
    expect((await shop.items()).map(({ _version }) => _version)).toEqual([1, 1, 1]);

    const standby = await primary.clone('standby');
    parts.onStop(standby.stop);
    await onServer(standby, `ALTER SYSTEM SET primary_conninfo = ''`, 'SELECT pg_reload_conf()');
    await until(async () => (await shop.rows('SELECT FROM pg_stat_replication')).length === 0, 'the lag');
    const lost = await liveOn(shop);
    const follow = { catalog: 'products', after: lost, follow: true };
    const { body } = await shop.api.download('GET /v1/catalogs/{catalog}/events', follow);
    const following = text(body);
    following.catch(() => undefined);

    await onServer(standby, 'SELECT pg_promote()');
    target.port = Number(new URL(standby.url).port);
    for (const cut of address.connections()) cut();
    await until(() => received().some(({ type }) => type.includes('snapshot.finished')), 'the snapshot');
    await expectToMirror(shop, received());
    await expect(following).rejects.toThrow();

    await shop.import('acme', file('A,4'));
    await untilDelivered(shop);
    await expectToMirror(shop, received());
    await expect(eventsAfter(shop, lost)).rejects.toMatchObject({ code: 'cursor.lost' });
    expect(await eventsAfter(shop, kept)).toMatchObject([{ data: { values: { price: 4 } } }]);
  });

  test('a recovery to a point in time is a copy', async () => {
    await begin(await serve(envOf(asShop(primary.url))));
    const recovered = await primary.clone('point-in-time');
    parts.onStop(recovered.stop);
    const shop = await serve(envOf(asShop(recovered.url)));
    expect((await status(shop)).copySince).toEqual(expect.any(String));
  });
});

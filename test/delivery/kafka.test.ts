import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { publishedEventSchema } from '@feedwright/contracts';
import { beginEra } from '@feedwright/outbox';
import { requestSnapshot } from '@feedwright/subscriptions';
import { readTopic, testKafkaSettings } from '@feedwright/testing/kafka';
import { until } from '@feedwright/testing/until';
import { openInstallation, RECONCILED, skus, summaryOf } from './shop';

let installation, shop, kafka;
beforeEach(async () => {
  installation = await openInstallation();
  shop = await installation.newShop();
  kafka = testKafkaSettings();
});
afterEach(() => installation.reset().then(installation.close));

const topicOf = (kind, name) => `${kafka.topicPrefix}.${kind}.${shop.tenant}.${name}`;
const eventsOn = async (topic) => (await readTopic(topic)).map(({ value }) => JSON.parse(value));

test("a catalog's topic has its events as CloudEvents, once each and in order for each item", async () => {
  const relays = await Promise.all([1, 2].map(() => installation.startRelay({ kafka })));
  await (await installation.newShop()).add(['of another tenant']);
  await shop.add(skus(50));
  for (const stock of [2, 3, 4]) await shop.set(`stock = ${stock}`);
  await shop.recordImport(RECONCILED);
  await relays[0].flush();

  const messages = await readTopic(topicOf('catalog', 'products'));
  const versions = {};
  for (const { key, value, headers } of messages) {
    const { id, type, source, data } = publishedEventSchema.parse(JSON.parse(value));
    expect(headers).toEqual({
      'content-type': 'application/cloudevents+json',
      ce_specversion: '1.0',
      ce_id: id,
      ce_source: source,
      ce_type: type,
    });
    if ('version' in data) (versions[key] ??= []).push(data.version);
  }
  expect(versions).toEqual(Object.fromEntries(skus(50).map((sku) => [`["acme","${sku}"]`, [1, 2, 3, 4]])));
  const byId = (events) => Object.fromEntries(events.map((event) => [event.id, event]));
  expect(byId(messages.map(({ value }) => JSON.parse(value)))).toEqual(
    byId(await shop.events({ events: ['item', 'import'] })),
  );
});

test('a process without Kafka settings takes nothing away from the topics or from the Kafka bus', async () => {
  const published = [];
  const bus = { publish: async (messages) => void published.push(...messages) };
  await shop.subscribe('search', { kafka: {}, events: ['item'] });
  await (await installation.startRelay({ kafka, bus })).stop();
  await shop.add(['A']);
  await shop.recordImport([]);
  await (await installation.startRelay()).flush();
  expect(await shop.status('search')).toMatchObject({ lag: 1, lastError: null });

  await (await installation.startRelay({ kafka, bus })).flush();
  expect((await eventsOn(topicOf('subscriber', 'search'))).map(summaryOf)).toEqual(['added A']);
  expect((await eventsOn(topicOf('catalog', 'products'))).map(summaryOf)).toEqual(['added A']);
  expect(published).toHaveLength(1);
});

test('only the operator names a topic', async () => {
  const definition = { kafka: { topic: `${kafka.topicPrefix}.prices` } };
  await expect(shop.subscribe('search', definition, { operator: false })).rejects.toMatchObject({
    code: 'access.forbidden',
  });
  await shop.subscribe('search', definition);
  await shop.add(['A']);
  await (await installation.startRelay({ kafka })).flush();
  expect((await eventsOn(definition.kafka.topic)).map(summaryOf)).toEqual(['added A']);
});

test('a snapshot has every item with its published values, and an event that counts them', async () => {
  await shop.add(['A', 'B']);
  await shop.set('_active = false', `sku = 'B'`);
  const request = () => requestSnapshot(installation.database, shop.tenant, { catalog: 'products' });
  await expect(request()).rejects.toThrow('no Kafka topic');
  const relay = await installation.startRelay({ kafka });
  await relay.flush();
  await request();
  await relay.flush();

  const events = (await eventsOn(topicOf('catalog', 'products'))).filter(({ type }) =>
    type.includes('snapshot'),
  );
  const named = Object.fromEntries(
    events.map((event) => [summaryOf(event), publishedEventSchema.parse(event)]),
  );
  const of = {
    tenant: shop.tenant,
    catalog: 'products',
    supplier: 'acme',
    values: { price: '9.90', stock: 1 },
  };
  expect(events).toHaveLength(3);
  expect(named['snapshot.item A'].data).toEqual({ ...of, key: { sku: 'A' }, version: 1, active: true });
  expect(named['snapshot.item B'].data).toEqual({ ...of, key: { sku: 'B' }, version: 2, active: false });
  expect(named['snapshot.finished'].data.items).toBe(2);
  expect(await shop.events({ after: named['snapshot.finished'].cursor })).toEqual([]);
});

test('the example replica, joining while the catalog changes, ends equal to it', async () => {
  const { database, url } = installation;
  await shop.add(skus(2_000));
  await shop.add(skus(100), 'zeta');
  const relay = await installation.startRelay({ kafka });
  let joined = false;
  const changing = (async () => {
    for (let round = 0, after = 0; after < 5; round++, after += Number(joined)) {
      await shop.set('stock = stock + 1', `sku LIKE 'A-${round % 10}_'`);
      await shop.set('_active = NOT _active', `sku LIKE 'A-_${round % 7}'`);
    }
  })();
  await shop.subscribe('replica', { kafka: {}, start: 'snapshot' });
  await relay.flush().finally(() => (joined = true));
  const args = ['examples/replica/replica.mjs', kafka.brokers.join(), topicOf('subscriber', 'replica'), url];
  const replica = spawn(process.execPath, args, { stdio: 'ignore' });
  const exited = once(replica, 'exit');
  try {
    await changing;
    await shop.add(['last']);
    const expected = (await shop.items()).map(
      ({ supplier, values: [sku, , price, stock], version, active }) =>
        [supplier, sku, version, active, price, stock].join(),
    );
    await until(async () => (await database.one(`SELECT to_regclass('replica') AS name`)).name, 'its table');
    const replicated = () =>
      database.tuples(
        `SELECT supplier, key->>'sku', version, active, fields->>'price', fields->>'stock' FROM replica`,
      );
    const isEqual = async () => (await replicated()).map(String).sort().join() === expected.sort().join();
    await until(isEqual, 'the replica to equal the catalog');
    expect(expected).toHaveLength(2_101);

    await database.run(`INSERT INTO replica VALUES ('acme', '{"sku": "lost"}', 1, true, '{}')`);
    await beginEra(database, { isCopy: false });
    const isRestated = async () => {
      const rows = await replicated();
      return rows.length === 2_101 && rows.every(([, , version]) => version > 1e15);
    };
    await until(isRestated, 'the replica to drop what a restore has undone');
  } finally {
    replica.kill();
    await exited;
  }
});

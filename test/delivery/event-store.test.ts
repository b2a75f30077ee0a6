import { EventStoreDBClient, jsonEvent } from '@eventstore/db-client';
import { readStream } from '@feedwright/journal';
import { beginEra, currentEra } from '@feedwright/outbox';
import { listSubscribers } from '@feedwright/subscriptions';
import { eventStoreKind, startEventStore } from '@feedwright/testing/event-store';
import { startEventStoreDouble } from '@feedwright/testing/event-store-double';
import { freePort } from '@feedwright/testing/programs';
import { until } from '@feedwright/testing/until';
import { openInstallation, PLANNED, RECONCILED } from './shop';

let installation, database, shop;
beforeAll(async () => {
  ({ database } = installation = await openInstallation());
  shop = await installation.newShop();
});
afterAll(() => installation.close());
afterEach(() => installation.reset());

const startRelay = (url) => installation.startRelay({ env: { FEEDWRIGHT_EVENTSTORE_URL: url } });
const status = async () => (await listSubscribers(database)).find(({ name }) => name === 'eventstore');

describe(`EventStoreDB, on ${eventStoreKind}`, () => {
  let server, client;
  beforeAll(async () => {
    server = await startEventStore();
    client = EventStoreDBClient.connectionString(server.url);
  });
  afterAll(() => client.dispose().then(server.stop));

  const relayAll = async () => (await startRelay(server.url)).flush();

  async function expectCopied({ id }, stream = `feedwright.import-${id}`) {
    const copied = [];
    for await (const { event } of client.readStream(stream)) {
      const { at, tenant, catalog } = event.metadata;
      expect([event.type, tenant, catalog]).toEqual([event.data.type, shop.tenant, 'products']);
      copied.push({ id: event.id, importId: id, position: Number(event.revision), at, event: event.data });
    }
    expect(copied).toEqual(await readStream(database, id));
  }

  test("each import's stream is copied with the journal's ids and positions", async () => {
    const imports = [await shop.recordImport(RECONCILED), await shop.recordImport(PLANNED)];
    await relayAll();
    for (const state of imports) await expectCopied(state);
  });

  test('sending everything again writes nothing', async () => {
    const state = await shop.recordImport(RECONCILED);
    await relayAll();
    await database.run(`UPDATE feedwright.destinations SET next_position = 1 WHERE transport = 'eventstore'`);
    await relayAll();
    expect(await status()).toMatchObject({ lag: 0, lastError: null });
    await expectCopied(state);
  });

  test('a stream whose beginning has left the outbox is completed from the journal', async () => {
    const state = await shop.recordImport(RECONCILED);
    await database.run(`DELETE FROM feedwright.outbox WHERE (payload #>> '{recorded,position}')::int < 3`);
    await relayAll();
    await expectCopied(state);
  });

  test('an import that a restore took back goes on in a stream of its own', async () => {
    const state = await shop.recordImport(PLANNED);
    await client.appendToStream(`feedwright.import-${state.id}`, jsonEvent({ type: 'Lost', data: {} }), {
      expectedRevision: 'no_stream',
    });
    await until(() => Date.now() > Date.parse(state.receivedAt) + 1, 'the next millisecond');
    await beginEra(database, { isCopy: false });
    const later = await shop.recordImport(PLANNED);
    await relayAll();
    await expectCopied(state, `feedwright.import-${state.id}-${(await currentEra(database)).base}`);
    await expectCopied(later);
  });

  test("someone else's event in a stream stops the delivery, and the status says so", async () => {
    const { id } = await shop.recordImport(PLANNED);
    await client.appendToStream(`feedwright.import-${id}`, jsonEvent({ type: 'Foreign', data: {} }), {
      expectedRevision: 'no_stream',
    });
    await relayAll();
    expect(await status()).toMatchObject({
      lag: 4,
      lastError: expect.stringContaining('does not match the journal'),
    });
  });
});

test('events wait while the server is down, and go out when it is back', async () => {
  const port = await freePort();
  await shop.recordImport(PLANNED);
  await (await startRelay(`esdb://admin:hunter2@127.0.0.1:${port}?tls=false`)).flush();
  const { lag, lastError } = await status();
  expect([lag, typeof lastError, lastError.includes('hunter2')]).toEqual([4, 'string', false]);

  const server = await startEventStoreDouble(port);
  await until(async () => (await status()).lag === 0, 'the delivery').finally(server.stop);
});

test('a malformed connection string is not quoted', async () => {
  await shop.recordImport(PLANNED);
  await (await startRelay('esdb://admin:hunter2@127.0.0.1:port')).flush();
  expect((await status()).lastError).toBe('FEEDWRIGHT_EVENTSTORE_URL is not a valid connection string.');
});

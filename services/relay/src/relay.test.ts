import { randomUUID } from 'node:crypto';
import { openPostgresBus } from '@feedwright/bus';
import { NO_COUNTS, problem, type ImportEvent } from '@feedwright/contracts';
import { appendToOutbox } from '@feedwright/outbox';
import { createDatabase, testLog } from '@feedwright/testing/postgres';
import { until } from '@feedwright/testing/until';
import { startRelay } from './relay';

let store, database, relays;
beforeAll(async () => ({ database } = store = await createDatabase()));
afterAll(() => store.drop());
beforeEach(() => (relays = []));
afterEach(async () => {
  await Promise.all(relays.map((relay) => relay.stop()));
  await database.run('TRUNCATE feedwright.outbox, feedwright.destinations');
});

const importId = randomUUID();
const record = (db, position, event: ImportEvent = { type: 'ImportApplied', version: 1 }) => {
  const recorded = { id: randomUUID(), importId, position, at: new Date().toISOString(), event };
  return appendToOutbox(db, { tenant: 'shop', catalog: 'products' }, [
    {
      kind: 'import',
      payload: { recorded, supplier: 'acme', feed: 'acme', status: 'applied', counts: NO_COUNTS },
    },
  ]);
};

async function relayTo(received, beforePublish = async () => {}) {
  const publish = async (messages) => {
    await beforePublish();
    received.push(...messages.map(({ value }) => JSON.parse(value).position));
  };
  const bus = { publish, subscribe: jest.fn(), lag: jest.fn(), close: jest.fn() };
  const relay = await startRelay({ database, bus, log: testLog });
  relays.push(relay);
  return relay;
}

test('an entry that commits after a later one has been sent is still sent', async () => {
  const received = [];
  const relay = await relayTo(received);
  await database.transaction(async (slow) => {
    await record(slow, 1);
    await record(database, 2);
    await relay.flush();
    expect(received).toEqual([2]);
  });
  await until(() => received.length === 2, 'the late entry');
  expect(received).toEqual([2, 1]);
});

test('an entry that is rolled back is never sent', async () => {
  const received = [];
  const relay = await relayTo(received);
  const rolledBack = database.transaction(async (tx) => {
    await record(tx, 1);
    throw new Error('no');
  });
  await expect(rolledBack).rejects.toThrow('no');
  await record(database, 2);
  await relay.flush();
  expect(received).toEqual([2]);
});

test('three relays send each entry once, in order', async () => {
  const received = [];
  await Promise.all([1, 2, 3].map(() => relayTo(received)));
  const positions = [...Array(300).keys()];
  for (const position of positions) await record(database, position);
  await relays[1].flush();
  expect(received).toEqual(positions);
});

test('another relay takes over when the sender loses its connection in the middle of a send', async () => {
  let release;
  const stuck = new Promise<void>((resolve) => (release = resolve));
  let sending = false;
  await relayTo([], () => ((sending = true), stuck));
  await record(database, 1);
  await until(() => sending, 'the first relay to send');
  const received = [];
  const second = await relayTo(received);
  await database.run(`
    SELECT pg_terminate_backend(pid) FROM pg_locks
    WHERE locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`);
  await second.flush();
  release();
  expect(received).toEqual([1]);
});

test('flush gives up on a failing bus, and the entry is sent once it recovers', async () => {
  let down = true;
  const received = [];
  const relay = await relayTo(received, async () => {
    if (down) throw new Error('The bus is down.');
  });
  await record(database, 1);
  await relay.flush();
  expect(received).toEqual([]);
  down = false;
  await until(() => received.length > 0, 'the retry');
  expect(received).toEqual([1]);
});

test('an event too long for NOTIFY does not hold up the next', async () => {
  const bus = openPostgresBus(database);
  const received = [];
  relays.push(await bus.subscribe('test', async (value) => void received.push(JSON.parse(value).position)));
  await record(database, 1, {
    type: 'ImportFailed',
    version: 1,
    problems: [problem('file.damaged', 'é'.repeat(5_000))],
  });
  await record(database, 2);
  relays.push(await startRelay({ database, bus, log: testLog }));
  await until(() => received.length > 0, 'the next event');
  expect(received).toEqual([2]);
});

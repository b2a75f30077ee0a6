import { createHmac, randomBytes } from 'node:crypto';
import { secretVariable } from '@feedwright/egress';
import { removeSubscriber, replaySubscriber } from '@feedwright/subscriptions';
import { serveHttp } from '@feedwright/testing/http-server';
import { until } from '@feedwright/testing/until';
import { openInstallation, RECONCILED, skus, summaryOf } from './shop';

const KEY = randomBytes(32);
const secretOf = (key) => `whsec_${key.toString('base64')}`;

let installation, shop, server, answer;
beforeAll(async () => void (installation = await openInstallation()));
afterAll(() => installation.close());
beforeEach(async () => {
  shop = await installation.newShop();
  answer = () => ({ status: 204 });
  server = await serveHttp((request) => answer(request));
});
afterEach(() => installation.reset().then(server.close));

const startRelay = (secret = secretOf(KEY), env = {}) =>
  installation.startRelay({ env: { [secretVariable(shop.tenant, 'hook')]: secret, ...env } });
const subscribe = (name, { batchSize, ...filters } = {}, author?) =>
  shop.subscribe(
    name,
    { webhook: { url: server.url + name, secret: 'hook', batchSize }, ...filters },
    author,
  );
const requestsTo = (name) => server.requests.filter(({ url }) => url === `/${name}`);
const batchesOf = (name) => requestsTo(name).map(({ body }) => JSON.parse(body).map(summaryOf));
const idsOf = (name) => requestsTo(name).map(({ headers }) => headers['webhook-id']);

test('events arrive in order, in full batches, signed with each key of the secret', async () => {
  const newKey = randomBytes(32);
  await subscribe('search', { batchSize: 2 });
  await shop.add(['A', 'B', 'C']);
  await shop.recordImport(RECONCILED);
  await shop.raiseAlert();
  expect(await shop.status('search')).toMatchObject({ lag: 5 });
  await (await startRelay(`${secretOf(KEY)} ${secretOf(newKey)}`)).flush();

  expect(batchesOf('search')).toEqual([
    ['added A', 'added B'],
    ['added C', 'import.finished'],
    ['alert.raised'],
  ]);
  for (const { headers, body } of server.requests) {
    const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
    const signatures = [KEY, newKey].map(
      (key) => `v1,${createHmac('sha256', key).update(signed).digest('base64')}`,
    );
    expect(headers['webhook-signature']).toBe(signatures.join(' '));
    expect(headers['content-type']).toBe('application/cloudevents-batch+json');
  }
  expect(await shop.status('search')).toMatchObject({ lag: 0, lagSeconds: 0, lastError: null });
});

test('a body stays under a megabyte, however large the batch may be', async () => {
  await subscribe('search', { batchSize: 10_000 });
  await shop.add(skus(4_000, 'é'));
  await (await startRelay()).flush();
  expect(batchesOf('search').flat()).toHaveLength(4_000);
  expect(Math.max(...server.requests.map(({ body }) => Buffer.byteLength(body)))).toBeLessThan(2 ** 20);
});

test('filters choose by supplier, by changed field and by kind of event', async () => {
  await subscribe('supplier', { suppliers: ['zeta'] });
  await subscribe('field', { fields: ['price'], events: ['item'] });
  await subscribe('pager', { events: ['alert'] });
  await shop.add(['A']);
  await shop.add(['Z'], 'zeta');
  await shop.set('stock = 5', `sku = 'Z'`);
  await shop.set('price = 5', `sku = 'A'`);
  await shop.set('_active = false', `sku = 'A'`);
  await shop.raiseAlert();
  expect([(await shop.status('supplier')).lag, (await shop.status('pager')).lag]).toEqual([2, 1]);
  await (await startRelay()).flush();

  expect(batchesOf('supplier').flat()).toEqual(['added Z', 'changed Z']);
  expect(batchesOf('field').flat()).toEqual(['added A', 'added Z', 'changed A', 'deactivated A']);
  expect(batchesOf('pager').flat()).toEqual(['alert.raised']);
});

test('a paused subscriber is sent nothing, and then all that it missed', async () => {
  await subscribe('search', { enabled: false });
  await shop.add(['A']);
  const relay = await startRelay();
  await relay.flush();
  expect([server.requests, await shop.status('search')]).toMatchObject([[], { paused: true, lag: 1 }]);
  await subscribe('search');
  await relay.flush();
  expect(batchesOf('search').flat()).toEqual(['added A']);
});

test('a refused batch is repeated under its id, and nothing overtakes it', async () => {
  answer = () => ({ status: server.requests.length === 2 ? 500 : 200 });
  await subscribe('search', { batchSize: 1 });
  await shop.add(['A', 'B', 'C']);
  await startRelay();
  await until(() => server.requests.length === 4, 'the retry');
  expect(batchesOf('search').flat()).toEqual(['added A', 'added B', 'added B', 'added C']);
  expect(idsOf('search').map((id, _, ids) => ids.indexOf(id))).toEqual([0, 1, 1, 3]);
});

test('Retry-After holds back every relay, until the subscriber is defined again', async () => {
  answer = () => ({ status: 429, headers: { 'retry-after': '120' } });
  await subscribe('search');
  await shop.add(['A']);
  await (await startRelay()).flush();
  const second = await startRelay();
  await second.flush();
  const status = await shop.status('search');
  expect(status).toMatchObject({ lag: 1, lastError: 'The webhook answered 429.' });
  expect(Date.parse(status.retryAt) - Date.now()).toBeGreaterThan(60_000);
  expect(server.requests).toHaveLength(1);

  answer = () => ({ status: 200 });
  expect(await subscribe('search')).toEqual({ version: 1, changed: false });
  await second.flush();
  expect(await shop.status('search')).toMatchObject({ lag: 0, lastError: null });
});

test('a subscriber that hangs delays no other, and a stopped relay hands it over', async () => {
  answer = ({ url }) => (url === '/dead' ? new Promise(() => {}) : { status: 200 });
  await subscribe('dead');
  await subscribe('alive');
  const first = await startRelay();
  await shop.add(['A']);
  await until(() => requestsTo('dead').length > 0, 'the request that hangs');
  await shop.add(['B']);
  await until(() => batchesOf('alive').flat().length === 2, 'the other subscriber');
  expect(await shop.status('dead')).toMatchObject({ lag: 2, lastError: null });

  const second = await startRelay();
  answer = () => ({ status: 200 });
  await first.stop();
  await second.flush();
  expect(batchesOf('dead')).toEqual([['added A'], ['added A', 'added B']]);
});

test('a redirect is a failure, not a delivery', async () => {
  answer = () => ({ status: 302, headers: { location: '/elsewhere' } });
  await subscribe('search');
  await shop.add(['A']);
  await (await startRelay()).flush();
  expect(await shop.status('search')).toMatchObject({ lag: 1, lastError: 'The webhook answered 302.' });
  expect(requestsTo('elsewhere')).toEqual([]);
});

test('a new subscriber starts now or at the earliest event, and a replay has new message ids', async () => {
  await shop.add(['A']);
  await subscribe('now');
  await subscribe('earliest', { start: 'earliest' });
  await shop.add(['B']);
  const relay = await startRelay();
  await relay.flush();
  await replaySubscriber(installation.database, shop.tenant, 'now');
  await replaySubscriber(installation.database, shop.tenant, 'earliest', (await shop.events())[0].cursor);
  await relay.flush();
  await replaySubscriber(installation.database, shop.tenant, 'now');
  await relay.flush();

  expect(batchesOf('earliest')).toEqual([['added A', 'added B'], ['added B']]);
  expect(batchesOf('now')).toEqual([['added B'], ['added A', 'added B'], ['added A', 'added B']]);
  expect(new Set(idsOf('now')).size).toBe(3);
});

test('a replay during a send is not overwritten by that send', async () => {
  await shop.add(['A']);
  await subscribe('search');
  await shop.add(['B']);
  answer = async () => {
    if (server.requests.length === 1) await replaySubscriber(installation.database, shop.tenant, 'search');
    return { status: 200 };
  };
  await (await startRelay()).flush();
  expect(batchesOf('search')).toEqual([['added B'], ['added A', 'added B']]);
});

test("a tenant's URL does not reach loopback, even after changing the operator's definition", async () => {
  await subscribe('search');
  await subscribe('search', { batchSize: 1 }, { operator: false });
  await shop.add(['A']);
  const relay = await startRelay();
  await relay.flush();
  await relay.stop();
  expect((await shop.status('search')).lastError).toContain('not a public address');
  expect(server.requests).toEqual([]);

  await startRelay(secretOf(KEY), { FEEDWRIGHT_EGRESS_ALLOW: '127.0.0.1' });
  await until(() => server.requests.length === 1, 'the allowed request');
});

test.each([
  ['', 'FEEDWRIGHT_SECRET_SHOP'],
  ['hunter2 !', 'must be "whsec_" followed by'],
])('a relay with the secret "%s" says what is wrong and holds no other back', async (secret, error) => {
  await subscribe('search');
  await shop.add(['A']);
  await (await startRelay(secret)).flush();
  const { lastError } = await shop.status('search');
  expect(lastError).toContain(error);
  expect(lastError).not.toContain('hunter');
  await (await startRelay()).flush();
  expect(batchesOf('search')).toEqual([['added A']]);
});

test('only its own tenant can replay or remove a subscriber', async () => {
  const { database } = installation;
  await subscribe('search');
  await expect(replaySubscriber(database, 'other', 'search')).rejects.toMatchObject({ code: 'not_found' });
  await expect(removeSubscriber(database, 'other', 'search')).rejects.toMatchObject({ code: 'not_found' });
  await removeSubscriber(database, shop.tenant, 'search');
  expect(await shop.status('search')).toBeUndefined();
});

test.each([
  [{ webhook: { url: 'https://user:pass@shop.example/', secret: 'hook' } }, 'must not hold credentials'],
  [{ webhook: { url: 'https://shop.example/', secret: 'whsec_abcd' } }, 'not the secret itself'],
  [{ webhook: { url: 'file:///hook', secret: 'hook' } }, 'http or https'],
  [{}, 'Give either'],
])('the definition %j is refused', (definition, reason) =>
  expect(shop.subscribe('bad', definition)).rejects.toThrow(reason),
);

test('a subscriber can start with a snapshot, which a failure on the way does not begin again', async () => {
  await shop.add(['A', 'B', 'C']);
  await subscribe('search', { batchSize: 2, start: 'snapshot' });
  answer = () => ({ status: server.requests.length === 2 ? 503 : 204 });
  await (await startRelay()).flush();
  const end = ['snapshot.item C', 'snapshot.finished'];
  expect(batchesOf('search')).toEqual([['snapshot.item A', 'snapshot.item B'], end, end]);
  expect(await shop.status('search')).toMatchObject({ snapshotPending: false, lastError: null });
});

import { readdir } from 'node:fs/promises';
import { startApi, startProbes } from '@feedwright/api';
import { createClient } from '@feedwright/client';
import { DEFAULT_LIMITS, ROUTES } from '@feedwright/contracts';
import { until } from '@feedwright/testing/until';
import { csv, DEFINITION, imported, previewed, serve, type Served } from './serve';

const FILE_BYTES_MAX = 100_000;

let server: Served;
beforeAll(async () => {
  server = await serve({ site: true, limits: { ...DEFAULT_LIMITS, fileBytes: FILE_BYTES_MAX } });
  await server.operator.call('POST /v1/definition', { text: DEFINITION });
});
afterAll(() => server.stop());

const send = (request: string, body?: BodyInit, type = 'application/json') => {
  const [method, path] = request.split(' ');
  const headers = { authorization: `Bearer ${server.operatorSecret}`, ...(body && { 'content-type': type }) };
  return fetch(server.url + path, { method, body, headers });
};

test('it listens on loopback by default', () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
});

test.each([
  ['GET /v1/nothing', undefined, 404, 'no such route'],
  ['DELETE /v1/imports', undefined, 405, 'takes GET'],
  ['GET /v1/imports/7', undefined, 400, 'id: '],
  ['GET /v1/imports/%zz', undefined, 400, 'not a valid url'],
  ['GET /v1/imports?limit=many', undefined, 400, 'limit: '],
  ['GET /v1/imports?tenant=other', undefined, 400, '"tenant" is not a part'],
  ['GET /v1/catalogs/products/items?search=%00', undefined, 400, 'NUL'],
  ['POST /v1/definition', '{"text":', 400, 'JSON'],
  ['POST /v1/catalogs/products/overrides/clear', '{"supplier":"\\ud800"}', 400, 'Unicode'],
  ['POST /v1/definition', '[]', 400, 'JSON object'],
  ['POST /v1/definition', '{"text":"feeds: {a: {}}"}', 422, 'line 1'],
  ['POST /v1/feeds/acme/imports?asOf=yesterday', 'sku', 400, 'asOf: '],
  ['POST /v1/feeds/acme/imports?asOf=2999-01-01', 'sku', 400, 'more than a day in the future'],
])('%s with %s is answered by RFC 9457 problem details', async (request, body, status, detail) => {
  const response = await send(request, body);
  expect(response.headers.get('content-type')).toContain('application/problem+json');
  expect([response.status, await response.json()]).toEqual([
    status,
    {
      type: 'about:blank',
      title: response.statusText,
      status,
      code: expect.any(String),
      detail: expect.stringContaining(detail),
      ...(status === 422 && { mistakes: expect.arrayContaining([expect.objectContaining({ line: 1 })]) }),
    },
  ]);
});

test('an upload is taken as it is under any media type, but a form is refused', async () => {
  for (const type of ['application/json', 'text/plain', 'application/x-www-form-urlencoded']) {
    const response = await send('POST /v1/feeds/bolt/imports?asOf=2020-01-02T03:00:00%2B02:00', 'sku', type);
    expect(await response.json()).toMatchObject({ file: { bytes: 3 }, asOf: '2020-01-02T01:00:00.000Z' });
  }
  const form = await send('POST /v1/feeds/bolt/imports', 'sku', 'multipart/form-data; boundary=x');
  expect(await form.json()).toMatchObject({ status: 400, detail: expect.stringContaining('--data-binary') });
});

test('a file past the limit is refused by name, whether it declares its size or never ends', async () => {
  const before = await readdir(`${server.folder}/imports`);
  async function* endless() {
    for (;;) yield Buffer.alloc(65_536);
  }
  for (const file of [Buffer.alloc(FILE_BYTES_MAX + 1), endless()]) {
    await expect(
      server.operator.call('POST /v1/feeds/{feed}/imports', { feed: 'acme', file }),
    ).rejects.toMatchObject({
      status: 413,
      message: expect.stringContaining('fileBytes'),
    });
  }
  expect(await readdir(`${server.folder}/imports`)).toEqual(before);
});

test('a token that asks too often is told when to come back, and delays no other', async () => {
  const limited = await startApi({ ...server.resources, site: true, requestsPerMinute: 2 });
  const [one, other] = [await server.tokenOf('default', 'viewer'), await server.tokenOf('default', 'viewer')];
  const ask = ({ token }) =>
    fetch(`${limited.url}/v1/whoami`, { headers: { authorization: `Bearer ${token}` } });
  const answers = [await ask(one), await ask(one), await ask(one), await ask(other)];
  await limited.stop();
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 429, 200]);
  expect(Number(answers[2].headers.get('retry-after'))).toBeGreaterThan(0);
});

test('a token may keep only so many streams open, and gets a place back when one closes', async () => {
  const { id } = await previewed(server.operator, csv('W,Watched,1'));
  const [one, other] = await Promise.all([1, 2].map(() => server.tokenOf('default', 'viewer')));
  const leave = new AbortController();
  // Node closes the stream of a response that is garbage.
  const kept: Response[] = [];
  async function watch({ token }) {
    const response = await fetch(`${server.url}/v1/imports/${id}/progress`, {
      headers: { authorization: `Bearer ${token}` },
      signal: leave.signal,
    });
    kept.push(response);
    return response.status;
  }
  const first = await fetch(`${server.url}/v1/imports/${id}/progress`, {
    headers: { authorization: `Bearer ${one.token}` },
  });
  const open = await Promise.all(Array.from({ length: 255 }, () => watch(one)));
  expect([new Set(open), await watch(one), await watch(other)]).toEqual([new Set([200]), 429, 200]);
  await first.body!.cancel();
  await until(async () => (await watch(one)) === 200, 'a free place');
  leave.abort();
});

test('stopping breaks an open stream, so that its reader cannot take it for ended', async () => {
  const second = await startApi(server.resources);
  const { id } = await previewed(server.operator, csv('S,Stop,1'));
  const client = createClient({ url: second.url, token: server.operatorSecret });
  const watching = client.watch(id)[Symbol.asyncIterator]();
  await watching.next();
  await Promise.all([expect(watching.next()).rejects.toThrow(), second.stop()]);
});

test('the description covers every route, and its page loads nothing from elsewhere', async () => {
  const { paths } = await (await fetch(`${server.url}/openapi.json`)).json();
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(described.sort()).toEqual(Object.keys(ROUTES).sort());

  const page = await fetch(`${server.url}/docs`);
  expect(page.headers.get('content-security-policy')).toContain("default-src 'self'");
  const sources = [...(await page.text()).matchAll(/(?:src|href)="(.+?)"/g)].map(
    ([, source]) => new URL(source, page.url),
  );
  expect(sources.length).toBeGreaterThan(0);
  for (const source of sources)
    expect([source.origin, (await fetch(source)).status]).toEqual([server.url, 200]);
});

test("the console's own addresses load its page, under a policy that allows no other origin", async () => {
  const [home, deep, missing] = await Promise.all(
    ['', 'imports/7?tab=problems', 'none.js'].map((path) => fetch(`${server.url}/${path}`)),
  );
  expect([home.status, deep.status, missing.status]).toEqual([200, 200, 404]);
  expect(await deep.text()).toBe(await home.text());
  expect(deep.headers.get('content-security-policy')).toMatch(/^default-src 'self';(?!.*unsafe)/);
});

test('a process without the API still answers probes, and says what is not ready', async () => {
  const probes = await startProbes({
    ...server.resources,
    readiness: { bus: () => Promise.reject(new Error('secret host')) },
  });
  const [health, ready, api] = await Promise.all(
    ['healthz', 'readyz', 'v1/whoami'].map((path) => fetch(`${probes.url}/${path}`)),
  );
  expect([health.status, ready.status, api.status]).toEqual([200, 503, 404]);
  expect(await ready.json()).toEqual({ status: 'unavailable', failing: ['bus'] });
  await probes.stop();
  expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
});

test('metrics count steps, rows and waiting imports, and name no tenant', async () => {
  const admin = await server.tenant('hidden');
  await admin.call('POST /v1/definition', {
    text: 'subscribers: { hidden: { catalog: products, kafka: {} } }',
  });
  await imported(admin, csv('A,Apple,1', 'B,Bean,2'));
  await previewed(admin, csv('A,Apple,1'));
  const text = await (await fetch(`${server.url}/metrics`)).text();
  expect(text).toContain('feedwright_step_seconds_count{step="applier",outcome="done"} 1');
  expect(text).toContain('feedwright_records_total{step="applier"} 2');
  expect(text).toMatch(/feedwright_imports_waiting\{status="planned"\} [1-9]/);
  expect(text).toMatch(/feedwright_outbox_lag\{destination="kafka"\} [1-9]/);
  expect(text).not.toContain('hidden');
});

test('the operator sees, replays and discards dead letters and rebuilds the list, all on the record', async () => {
  const { operator, database, resources } = server;
  const letter = async (not?: string) =>
    until(
      async () => (await operator.call('GET /v1/dead-letters', {})).items.find(({ id }) => id !== not),
      'a dead letter',
    );
  await resources.bus.publish([{ key: 'k', value: 'not an event' }]);
  const first = await letter();
  await operator.call('POST /v1/dead-letters/{id}/replay', { id: first.id });
  await operator.call('DELETE /v1/dead-letters/{id}', { id: (await letter(first.id)).id });

  const { id } = await previewed(operator, csv('R,Rebuild,1'), 'bolt');
  await database.run('DELETE FROM feedwright.imports');
  await operator.call('POST /v1/rebuild', {});
  expect((await operator.call('GET /v1/imports', { limit: 1 })).items).toMatchObject([
    { id, status: 'planned' },
  ]);
  const actions = await database.tuples(
    `SELECT action FROM feedwright.audit_log WHERE actor->>'kind' = 'operator' ORDER BY at`,
  );
  expect(actions.flat()).toEqual(['replayDeadLetter', 'discardDeadLetter', 'rebuild']);
});

test('a subscriber is listed, replayed, sent a snapshot and removed', async () => {
  const admin = await server.tenant('subscribers');
  const subscriber = 'search';
  const listed = async () =>
    (await admin.call('GET /v1/subscribers', {})).items.find(({ name }) => name === subscriber);
  await imported(admin, csv('A,Apple,1'));
  await admin.call('POST /v1/definition', {
    text: 'subscribers: { search: { catalog: products, kafka: {} } }',
  });
  await admin.call('POST /v1/subscribers/{subscriber}/replay', { subscriber });
  await admin.call('POST /v1/subscribers/{subscriber}/snapshot', { subscriber });
  expect((await listed())!.lag).toBeGreaterThan(0);
  expect((await listed())!.snapshotPending).toBe(true);
  await admin.call('DELETE /v1/subscribers/{subscriber}', { subscriber });
  expect(await listed()).toBeUndefined();
});

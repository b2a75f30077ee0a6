import { operatorOf } from '@feedwright/access';
import { createClient, linesOf, textOf, type ApiError } from '@feedwright/client';
import { nodeTransport } from '@feedwright/client/node';
import * as COMMANDS from '@feedwright/api/commands/all';
import { problem, ROUTES, type Role } from '@feedwright/contracts';
import { append, readImport } from '@feedwright/journal';
import { until } from '@feedwright/testing/until';
import { csv, imported, previewed, serve, settled, type Served } from './serve';

let server: Served;
let example;

beforeAll(async () => {
  server = await serve();
  const admin = await server.tenant('owner');
  await admin.call('POST /v1/definition', {
    text: 'subscribers: { search: { catalog: products, kafka: {} } }',
  });
  const { id, plan } = await imported(admin, csv('A,Apple,1'));
  await admin.call('POST /v1/definition', {
    text: `
      catalogs: { range: { key: [sku], fields: { sku: { type: text } } } }
      feeds: { best: { catalog: range, mode: snapshot, source: { catalog: products } } }`,
  });
  await admin.call('POST /v1/feeds/{feed}/fetch', { feed: 'best' });
  await admin.call('POST /v1/definition', {
    text: `
      catalogs: { labels: { belongsTo: product, key: [product], fields: { product: { type: reference, to: products } } } }
      feeds: { family: { catalog: products, mode: partial, columns: { sku: sku }, also: { labels: { columns: { product: sku } } } } }`,
  });
  const { id: familyId } = await previewed(admin, csv('A,Apple,1'), 'family');
  const { id: tokenId } = await server.tokenOf('owner', 'viewer');
  const names = { catalog: 'products', feed: 'acme', supplier: 'acme', subscriber: 'search', field: 'title' };
  const values = { plan, key: ['A'], from: 'a', value: 'b', text: 'feeds: {}', name: 'n', role: 'viewer' };
  const known = {
    ...names,
    ...values,
    row: 2,
    to: ['Z'],
    definitionBytes: 1,
    corrections: [{ kind: 'exclude', rows: [2], reason: 'r' }],
  };

  /** A valid request, made of the owner's names and ids. */
  example = (key: string) => {
    const ids = { imports: key.endsWith('families') ? familyId : id, tokens: tokenId, 'dead-letters': '1' };
    const all = { ...known, id: ids[key.split('/')[2]], ...(key.endsWith('offers') && { feed: 'best' }) };
    const required = Object.keys(ROUTES[key].input.shape).filter(
      (name) => !ROUTES[key].input.shape[name].safeParse(undefined).success,
    );
    return {
      ...Object.fromEntries(required.map((name) => [name, all[name]])),
      ...(ROUTES[key].upload && { file: csv('A,Apple,1') }),
    };
  };
});
afterAll(() => server.stop());

async function statusOf(token: string, key: string) {
  const client = createClient({ url: server.url, token, transport: nodeTransport });
  return client.download(key, example(key)).then(
    ({ body }) => textOf(body).then(() => 'served'),
    ({ status }: ApiError) => status,
  );
}

const KEYS = Object.keys(ROUTES);

// Written out apart from the route table, so that a slip in either is noticed.
const SUPPLIER = [
  'whoami',
  'readDefinitionSchema',
  'downloadTemplate',
  'uploadFile',
  'listImports',
  'showImport',
  'watchImport',
  'listProblems',
  'downloadProblems',
];
const OPERATOR = [
  'releaseCatalog',
  'listDeadLetters',
  'replayDeadLetter',
  'discardDeadLetter',
  'rebuild',
  'takeOver',
  'standDown',
];
const ADMIN =
  /^\w+ \/v1\/(definition(\/check)?$|drafts|rehearsals|tokens|subscribers\/|.*\/(value-map|snapshot|versions|draft)$|(feeds|catalogs)\/\{\w+\}$)/;

function mayUse(role: Role, key: string) {
  const { name } = ROUTES[key];
  if (role === 'supplier') return SUPPLIER.includes(name);
  if (OPERATOR.includes(name)) return false;
  if (ADMIN.test(key)) return role === 'admin';
  return key.startsWith('GET') || role !== 'viewer';
}

async function statuses(token: string, keys: string[]) {
  const results = {};
  for (const key of keys) results[key] = await statusOf(token, key);
  return results;
}
const each = (keys: string[], outcome: unknown) => Object.fromEntries(keys.map((key) => [key, outcome]));

test('no route is served without a live token', async () => {
  const revoked = await server.tokenOf('owner', 'admin');
  const expired = await server.tokenOf('owner', 'admin');
  await server.clientOf(revoked.token).call('DELETE /v1/tokens/{id}', { id: revoked.id });
  await server.database.run('UPDATE feedwright.tokens SET expires_at = now() WHERE id = $1', [expired.id]);
  for (const token of ['', 'fw_unknown', revoked.token, expired.token]) {
    expect(await statuses(token, KEYS)).toEqual(each(KEYS, 401));
  }
});

test.each(['supplier', 'viewer', 'approver', 'admin'] as const)(
  'the role %s is refused all that is not its own',
  async (role) => {
    const { token } = await server.tokenOf('owner', role, role === 'supplier' ? 'acme' : undefined);
    const refused = KEYS.filter((key) => !mayUse(role, key));
    const reads = KEYS.filter((key) => mayUse(role, key) && key.startsWith('GET'));
    expect(await statuses(token, refused)).toEqual(each(refused, 403));
    expect(await statuses(token, reads)).toEqual(each(reads, 'served'));
  },
);

test("another tenant's names and ids do not exist, even for an operator", async () => {
  const named = KEYS.filter((key) => key.includes('{'));
  expect(await statuses(server.operatorSecret, named)).toEqual(each(named, 404));
  for (const key of KEYS.filter(
    (key) => key.startsWith('GET') && !key.includes('{') && !key.endsWith('schema'),
  )) {
    expect(await textOf((await server.operator.download(key, {})).body)).not.toMatch(/owner|products|acme/);
  }
});

test("a supplier sends to its own feed and reads its problems, but no other feed and none of the catalog's values", async () => {
  const admin = await server.tenant('shop');
  await imported(admin, csv('SECRET-1,Apple,1', 'SECRET-2,Bean,1'));
  const foreign = await previewed(admin, csv('X,x,1'), 'bolt');
  const { token } = await admin.call('POST /v1/tokens', { name: 'Acme Ltd', role: 'supplier', feed: 'acme' });
  const supplier = server.clientOf(token);

  const own = await previewed(supplier, csv('C,Corn,1'));
  expect(own).toMatchObject({ status: 'planned', sentBy: { name: 'Acme Ltd' } });
  expect(JSON.stringify(await settled(admin, own))).toContain('SECRET');
  expect(JSON.stringify(own)).not.toContain('SECRET');
  await expect(previewed(supplier, csv('C,Corn,1'), 'bolt')).rejects.toMatchObject({ status: 403 });
  await expect(supplier.call('GET /v1/imports', { feed: 'bolt' })).rejects.toMatchObject({ status: 403 });
  await expect(supplier.call('GET /v1/imports/{id}/problems', { id: foreign.id })).rejects.toMatchObject({
    status: 404,
  });
  expect((await supplier.call('GET /v1/imports', {})).items.map(({ feed }) => feed)).toEqual([
    'acme',
    'acme',
  ]);
});

test('a supplier is not told why a step failed on the server', async () => {
  const { database } = server;
  const admin = await server.tenant('causes');
  const supplier = server.clientOf((await server.tokenOf('causes', 'supplier', 'acme')).token);
  const { id, plan } = await previewed(supplier, csv('A,Apple,1'));
  const cause = 'could not open /srv/internal';
  async function expectOnlyAdminToLearn(read) {
    expect(JSON.stringify(await read(admin))).toContain(cause);
    expect(JSON.stringify(await read(supplier))).not.toContain(cause);
  }
  await server.withoutApplier(async () => {
    await admin.call('POST /v1/imports/{id}/approve', { id, plan: plan! });
    await database.run(
      'INSERT INTO feedwright.step_runs (import_id, attempts, last_error) VALUES ($1, 1, $2)',
      [id, cause],
    );
    await expectOnlyAdminToLearn((client) => client.call('GET /v1/imports/{id}', { id }));
    await expectOnlyAdminToLearn(async (client) => {
      for await (const first of client.watch(id)) return first;
    });
    const failed = {
      type: 'ImportFailed',
      version: 1,
      problems: [problem('import.step_failed', cause)],
    } as const;
    await database.transaction(async (tx) => append(tx, await readImport(tx, id), [failed]));
  });
  for (const route of ['GET /v1/imports/{id}', 'GET /v1/imports/{id}/problems'])
    await expectOnlyAdminToLearn((client) => client.call(route, { id }));
});

test("one tenant's slow exports leave room for another's", async () => {
  await Promise.all(['slow', 'quick'].map(server.tenant));
  const readers = new AbortController();
  const open = (tenant) =>
    COMMANDS.exportCatalog(
      { ...server.resources, caller: operatorOf(tenant), signal: readers.signal },
      { catalog: 'products', format: 'jsonl', all: false },
    );
  let opened = 0;
  const slow = Array.from({ length: 12 }, () => open('slow').then(() => opened++));
  await until(() => opened >= 3, 'the first exports');
  expect(await open('quick')).toMatchObject({ name: 'products' });
  expect(opened).toBe(3);
  readers.abort();
  await Promise.allSettled(slow);
});

test("a name is refused if Kafka would take its topic for another tenant's", async () => {
  const define = async (tenant, catalog, subscriber) =>
    server.clientOf((await server.tokenOf(tenant, 'admin')).token).call('POST /v1/definition', {
      text: `
catalogs: { ${catalog}: { key: [sku], fields: { sku: { type: text } } } }
subscribers: { ${subscriber}: { catalog: ${catalog}, kafka: {} } }`,
    });
  await define('tea_eu', 'items', 'search');
  await expect(define('tea', 'eu_items', 'other')).rejects.toThrow('The catalog eu_items needs another name');
  await expect(define('tea', 'items', 'eu_search')).rejects.toThrow(
    'The subscriber eu_search needs another name',
  );
  await define('tea', 'items', 'search');
});

test("a revoked approver's plan does not run, and their receipt cannot be read", async () => {
  const admin = await server.tenant('revoked');
  const token = await admin.call('POST /v1/tokens', { name: 'Ann', role: 'approver' });
  const { id, plan } = await previewed(admin, csv('A,Apple,1'));
  const approve = () =>
    server
      .clientOf(token.token)
      .call('POST /v1/imports/{id}/approve', { id, plan: plan!, idempotencyKey: 'k' });
  await server.withoutApplier(async () => {
    await approve();
    await admin.call('DELETE /v1/tokens/{id}', { id: token.id });
  });
  expect(await settled(admin, { id })).toMatchObject({ status: 'planned', approvedBy: null });
  expect((await admin.call('GET /v1/catalogs/{catalog}/items', { catalog: 'products' })).items).toEqual([]);
  await expect(approve()).rejects.toMatchObject({ status: 401 });
});

test('an open stream gets nothing more once its token is revoked', async () => {
  const admin = await server.tenant('streams');
  const { id, token } = await admin.call('POST /v1/tokens', { name: 'Replica', role: 'viewer' });
  const { body } = await server
    .clientOf(token)
    .download('GET /v1/catalogs/{catalog}/events', { catalog: 'products', follow: true });
  const first = linesOf(body)[Symbol.asyncIterator]().next();
  const cutOff = expect(first).rejects.toThrow('aborted');
  await admin.call('DELETE /v1/tokens/{id}', { id });
  await imported(admin, csv('A,Apple,1'));
  await cutOff;
});

test("a token's secret is shown once and stored nowhere", async () => {
  const admin = await server.tenant('secrets');
  const { token, ...listed } = await admin.call('POST /v1/tokens', {
    name: 'Ann',
    role: 'viewer',
    expiresIn: '2h',
  });
  expect(Date.parse(listed.expiresAt) - Date.parse(listed.createdAt)).toBe(7_200_000);
  expect((await admin.call('GET /v1/tokens', {})).items.at(-1)).toEqual(listed);
  expect(JSON.stringify(await server.database.rows('SELECT t::text FROM feedwright.tokens t'))).not.toContain(
    token.slice(3),
  );
  for (const wrong of [
    { role: 'operator' },
    { role: 'supplier' },
    { role: 'admin', feed: 'acme' },
    { role: 'viewer', expiresIn: '0s' },
  ]) {
    await expect(admin.call('POST /v1/tokens', { name: 'Bob', ...wrong })).rejects.toMatchObject({
      status: 400,
    });
  }
});

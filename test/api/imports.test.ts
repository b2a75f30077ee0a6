import { readdir } from 'node:fs/promises';
import { Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { createClient } from '@feedwright/client';
import { until } from '@feedwright/testing/until';
import {
  approved,
  csv,
  downloaded,
  imported,
  jsonLines,
  previewed,
  serve,
  settled,
  type Served,
} from './serve';

let server: Served;
beforeAll(async () => void (server = await serve()));
afterAll(() => server.stop());

const exported = async (admin) =>
  jsonLines(
    await downloaded(admin, 'GET /v1/catalogs/{catalog}/export', { catalog: 'products', format: 'jsonl' }),
  );
const storedImports = () => readdir(`${server.folder}/imports`);

test('a file is previewed, approved and reconciled, and the answer says who did what', async () => {
  const admin = await server.tenant('spine');
  const file = csv('A,Apple,1.50', 'B,Bean,2');
  const { id } = await admin.call('POST /v1/feeds/{feed}/imports', {
    feed: 'acme',
    fileName: '../a b.csv',
    file,
  });

  const statuses = [];
  for await (const { status, plan } of admin.watch(id)) {
    statuses.push(status);
    if (status !== 'planned') continue;
    expect(await exported(admin)).toEqual([]);
    await admin.call('POST /v1/imports/{id}/approve', { id, plan: plan! });
  }
  expect(statuses).toContain('planned');
  expect(statuses.at(-1)).toBe('reconciled');

  expect(await admin.call('GET /v1/imports/{id}', { id })).toMatchObject({
    fileName: '../a b.csv',
    file: { bytes: file.length },
    counts: { records: 2, added: 2 },
    reading: { headers: ['sku', 'title', 'price'] },
    details: { groups: { added: 2 } },
    batches: [{ number: 1, status: 'committed', items: 2 }],
    actions: [
      { type: 'ImportReceived', actor: { kind: 'token', name: 'admin-of-spine' } },
      { type: 'PlanApproved', actor: { kind: 'token', name: 'admin-of-spine' } },
    ],
  });
  const { items: events } = await admin.call('GET /v1/imports/{id}/timeline', { id });
  expect(events.at(-1)!.event.type).toBe('ImportReconciled');
  const { items: changes } = await admin.call('GET /v1/imports/{id}/changes', { id, search: 'bean' });
  expect(changes).toMatchObject([{ key: { sku: 'B' }, kind: 'added', row: 3 }]);
});

test('the client works on fetch too, with a Blob', async () => {
  await server.tenant('browser');
  const client = createClient({
    url: server.url,
    token: (await server.tokenOf('browser', 'approver')).token,
  });
  const started = await client.call('POST /v1/feeds/{feed}/imports', {
    feed: 'acme',
    file: new Blob([csv('A,Apple,1')]),
  });
  expect(await approved(client, started)).toMatchObject({ status: 'reconciled' });
});

test('an approval must name the current plan and each hold', async () => {
  const admin = await server.tenant('holds');
  await imported(admin, csv('A,Apple,1', 'B,Bean,2'));
  const { id, plan, holds } = await previewed(admin, csv('A,Apple,1'));
  expect(holds).toEqual(['mass-deactivation']);

  const approve = (input) =>
    admin.call('POST /v1/imports/{id}/approve', { id, plan, idempotencyKey: 'k', ...input });
  await expect(approve({ plan: 'other' })).rejects.toMatchObject({ status: 409, code: 'plan.stale' });
  await expect(approve({})).rejects.toMatchObject({ code: 'plan.held' });
  // A refused request does not use up its key.
  await Promise.all([approve({ confirm: holds }), approve({ confirm: holds })]);
  await expect(approve({ plan: 'other' })).rejects.toMatchObject({ code: 'idempotency.conflict' });
  const { status, actions } = await settled(admin, { id });
  expect([status, actions.length]).toEqual(['reconciled', 2]);
});

test('changes can be labelled with what the catalog calls each item', async () => {
  const admin = await server.tenant('labels');
  await imported(admin, csv('A,Apple,1', 'B,Bean,2'));
  const { id } = await previewed(admin, csv('A,Apple,3', 'C,Corn,1'));
  const { items } = await admin.call('GET /v1/imports/{id}/changes', { id, labels: true });
  expect(Object.fromEntries(items.map(({ key, label }) => [key.sku, label]))).toEqual({
    A: 'Apple',
    B: 'Bean',
    C: null,
  });
});

test('an upload that is repeated with its key, even at once, is one import; other content is refused', async () => {
  const admin = await server.tenant('twins');
  const before = await storedImports();
  const upload = (file) =>
    admin.call('POST /v1/feeds/{feed}/imports', { feed: 'acme', idempotencyKey: 'monday', file });
  const ids = (await Promise.all([1, 2, 3].map(() => upload(csv('A,Apple,1'))))).map(({ id }) => id);
  expect(new Set(ids).size).toBe(1);
  await expect(upload(csv('A,Apple,2'))).rejects.toMatchObject({ status: 409, code: 'idempotency.conflict' });
  expect((await storedImports()).filter((id) => !before.includes(id))).toEqual([ids[0]]);
});

test('an as-of time a few hours ahead holds no later file, and its upload can be repeated', async () => {
  const admin = await server.tenant('ahead');
  const asOf = new Date(Date.now() + 5 * 3_600_000).toISOString();
  const request = { feed: 'acme', file: csv('A,Apple,1'), asOf, idempotencyKey: 'k' };
  const { id } = await approved(admin, await admin.call('POST /v1/feeds/{feed}/imports', request));
  expect(await admin.call('POST /v1/feeds/{feed}/imports', request)).toMatchObject({ id });
  expect((await previewed(admin, csv('A,Apple,2'))).holds).toEqual([]);
});

test('an upload that breaks off starts nothing and leaves nothing', async () => {
  const admin = await server.tenant('broken');
  const { length: before } = await storedImports();
  async function* file() {
    yield csv('A,Apple,1');
    await until(async () => (await storedImports()).length > before, 'the upload to begin');
    throw new Error('The disk failed.');
  }
  await expect(admin.call('POST /v1/feeds/{feed}/imports', { feed: 'acme', file: file() })).rejects.toThrow();
  await until(async () => (await storedImports()).length === before, 'the part to be deleted');
  expect((await admin.call('GET /v1/imports', {})).items).toEqual([]);
});

test('an upload that falls silent is cut off, and leaves nothing', async () => {
  const admin = await server.tenant('silent');
  const before = await storedImports();
  const setTimeout = jest.spyOn(Socket.prototype, 'setTimeout');
  async function* file() {
    yield csv('A,Apple,1');
    await until(async () => (await storedImports()).length > before.length, 'the upload to begin');
    const call = await until(
      () => setTimeout.mock.calls.findIndex(([ms]) => ms === 300_000) + 1,
      'its limit',
    );
    setTimeout.mock.contexts[call - 1].setTimeout(1);
    await new Promise(() => undefined);
  }
  const upload = admin.call('POST /v1/feeds/{feed}/imports', { feed: 'acme', file: file() });
  await expect(upload.finally(() => setTimeout.mockRestore())).rejects.toThrow(/hang up|ECONNRESET/);
  await until(async () => (await storedImports()).length === before.length, 'its file to go');
});

test('imports are listed newest first, in pages and by status', async () => {
  const admin = await server.tenant('lists');
  const ids = [];
  ids.unshift((await previewed(admin, csv('A,x,1'), 'acme')).id);
  ids.unshift((await previewed(admin, csv('B,x,1'), 'bolt')).id);
  await admin.call('POST /v1/imports/{id}/cancel', { id: ids[0] });
  ids.unshift((await previewed(admin, csv('C,x,1'), 'bolt')).id);

  const pages = [];
  for await (const { items } of admin.pages('GET /v1/imports', { limit: 2 }))
    pages.push(items.map(({ id }) => id));
  expect(pages).toEqual([ids.slice(0, 2), ids.slice(2)]);
  expect((await admin.call('GET /v1/imports', { status: 'cancelled' })).items).toMatchObject([
    { id: ids[1] },
  ]);
  expect((await admin.call('GET /v1/status', {})).needsAttention).toMatchObject([
    { id: ids[0] },
    { id: ids[2] },
  ]);
  expect((await admin.call('GET /v1/feeds', { recent: 1 })).items).toMatchObject([
    { name: 'acme', recentImports: [{ id: ids[2] }] },
    { name: 'bolt', recentImports: [{ id: ids[0], counts: { added: 1 } }] },
  ]);
});

describe('a file with bad rows', () => {
  const BAD = csv('A,Apple,1', ',=1+1,ask', 'C,Corn,ask', 'D,Date,-1');

  test('lists each problem with its cells, in pages and by cause', async () => {
    const admin = await server.tenant('problems');
    const { id, status, problemCount } = await previewed(admin, BAD);
    expect([status, problemCount]).toEqual(['rejected', 4]);

    const rows = [];
    for await (const { items } of admin.pages('GET /v1/imports/{id}/problems', { id, limit: 3 }))
      rows.push(items.map(({ row }) => row));
    expect(rows).toEqual([[3, 3, 4], [5]]);
    expect(
      await admin.call('GET /v1/imports/{id}/problems', { id, code: 'cell.out_of_range' }),
    ).toMatchObject({
      headers: ['sku', 'title', 'price'],
      items: [{ row: 5, field: 'price', cells: ['D', 'Date', '-1'] }],
      next: null,
    });
  });

  test.each(['csv', 'xlsx'] as const)(
    'gives a %s report that imports back with the same problems',
    async (format) => {
      const admin = await server.tenant(`report-${format}`);
      const first = await previewed(admin, BAD);
      const report = await admin.download('GET /v1/imports/{id}/report', { id: first.id, format });
      expect(report.fileName).toBe(`upload-problems.${format}`);
      const second = await previewed(admin, await buffer(report.body));
      expect(second.problems.map(({ code }) => code)).toEqual(first.problems.map(({ code }) => code));

      const lines = (await downloaded(admin, 'GET /v1/imports/{id}/report', { id: second.id }))
        .trimEnd()
        .split('\r\n');
      expect(lines).toEqual([
        'sku,title,price,_row,_field,_reason',
        expect.stringMatching(/^,'=1\+1,ask,2,"sku, price",./),
        expect.stringMatching(/^C,Corn,ask,3,price,./),
        expect.stringMatching(/^D,Date,-1,4,price,./),
      ]);
    },
  );

  describe.each(['csv', 'xlsx'] as const)('as a %s report', (format) => {
    const columns = { sku: { at: 'A' }, title: { at: 'B' }, price: { at: 'C' } };
    test.each([
      ['pinned', { file: { delimiter: '|', headerRow: 3, sheet: 'Prices' } }, 'List\n\nsku|title|price\n'],
      ['headerless', { file: { delimiter: '|', headerRow: 0 }, columns }, ''],
    ])('is laid out for a %s feed to read', async (name, settings, top) => {
      const admin = await server.tenant(`${name}-${format}`);
      const feeds = { bolt: { catalog: 'products', mode: 'partial', ...settings } };
      await admin.call('POST /v1/definition', { text: JSON.stringify({ feeds }) });
      const { id } = await previewed(admin, Buffer.from(`${top}A|Apple|1\nB|"Be|an"|ask\n`), 'bolt');
      const report = await buffer((await admin.download('GET /v1/imports/{id}/report', { id, format })).body);

      const again = await previewed(admin, report, 'bolt');
      const { items } = await admin.call('GET /v1/imports/{id}/problems', { id: again.id });
      expect(items.map(({ code, cells }) => [code, cells?.slice(0, 3)])).toEqual([
        ['cell.not_a_number', ['B', 'Be|an', 'ask']],
      ]);
    });
  });

  test('gets no CSV report that its feed would misread', async () => {
    const admin = await server.tenant('unquoted');
    await admin.call('POST /v1/definition', {
      text: 'feeds: { bolt: { catalog: products, mode: partial, file: { quote: "" } } }',
    });
    const { id } = await previewed(admin, csv('A,27" TV,ask'), 'bolt');
    await expect(admin.download('GET /v1/imports/{id}/report', { id })).rejects.toThrow('Ask for xlsx');
  });

  test('is corrected step by step, each a new import that keeps the as-of time', async () => {
    const admin = await server.tenant('corrections');
    const first = await previewed(admin, BAD);
    const correct = async ({ id }, ...corrections) =>
      settled(admin, await admin.call('POST /v1/imports/{id}/corrections', { id, corrections }));

    await expect(correct(first, { kind: 'cell', row: 3, field: 'cost', value: '1' })).rejects.toThrow(
      'no field "cost"',
    );
    const second = await correct(
      first,
      { kind: 'alike', field: 'price', from: 'ask', value: '9' },
      { kind: 'exclude', rows: [3], reason: 'No code' },
    );
    expect(second).toMatchObject({ status: 'rejected', of: first.id, problemCount: 1, correctionCount: 2 });
    const third = await correct(second, { kind: 'cell', row: 5, field: 'price', value: '4' });
    const fourth = await correct(third, { kind: 'cell', row: 5, field: 'price', value: '5' });
    expect(await settled(admin, third)).toMatchObject({ status: 'superseded', supersededBy: fourth.id });
    expect(await approved(admin, fourth)).toMatchObject({ status: 'reconciled', asOf: first.asOf });
    expect((await exported(admin)).map(({ price }) => price)).toEqual(['1.00', '9.00', '5.00']);
  });

  test('passes once the correction is saved as a value map', async () => {
    const admin = await server.tenant('maps');
    const saved = await admin.call('POST /v1/feeds/{feed}/value-map', {
      feed: 'acme',
      field: 'price',
      from: 'ask',
      value: '9',
    });
    expect(saved).toMatchObject({ kind: 'feed', version: 2, changed: true });
    await imported(admin, csv('C,Corn,ask'));
    expect(await exported(admin)).toMatchObject([{ title: 'Corn', price: '9.00' }]);
  });
});

test('rows that the live table rejects are problems like any other', async () => {
  const admin = await server.tenant('live');
  await admin.call('POST /v1/definition', {
    text: 'feeds: { bolt: { catalog: products, mode: partial, operation: update, onInvalid: skip } }',
  });
  const { id, problemGroups } = await previewed(admin, csv('A,Apple,x', 'B,Bean,1', 'C,Corn,1'), 'bolt');
  expect(problemGroups.map(({ count }) => count)).toEqual([1, 2]);
  const skus = [];
  for await (const { items } of admin.pages('GET /v1/imports/{id}/problems', { id, limit: 1 }))
    skus.push(...items.map(({ cells }) => cells![0]));
  expect(skus).toEqual(['A', 'B', 'C']);
});

test('only an applied import can be undone, and only a mismatched one repaired', async () => {
  const admin = await server.tenant('undo');
  await imported(admin, csv('A,Apple,1'));
  const second = await previewed(admin, csv('A,Apple,2'));
  const { id } = second;
  await expect(admin.call('POST /v1/imports/{id}/undo', { id })).rejects.toMatchObject({
    code: 'import.wrong_status',
  });
  await approved(admin, second);
  await expect(admin.call('POST /v1/imports/{id}/repair', { id })).rejects.toMatchObject({
    code: 'import.wrong_status',
  });

  const undo = await approved(admin, await admin.call('POST /v1/imports/{id}/undo', { id }));
  expect(undo).toMatchObject({ kind: 'undo', of: id, status: 'reconciled' });
  expect(await exported(admin)).toMatchObject([{ price: '1.00' }]);
});

test('a row that was changed unseen is found, listed and repaired', async () => {
  const admin = await server.tenant('repair');
  const { id } = await imported(admin, csv('A,Apple,1'));
  await server.database.run(`
    SET LOCAL feedwright.applying = 'repair/products';
    UPDATE feedwright_repair.products SET price = 7`);

  const found = await settled(admin, await admin.call('POST /v1/imports/{id}/reconcile', { id }));
  const differences = [{ key: ['A'], fields: [{ field: 'price', expected: '1.00', found: '7.00' }] }];
  expect(found).toMatchObject({ status: 'mismatched', differenceCount: 1, differences });
  expect(await admin.call('GET /v1/imports/{id}/differences', { id })).toEqual({
    items: differences,
    next: null,
  });
  await approved(admin, await admin.call('POST /v1/imports/{id}/repair', { id }));
  expect(await exported(admin)).toMatchObject([{ price: '1.00' }]);
});

test('an import whose files are gone still shows, and says so when they are asked for', async () => {
  const admin = await server.tenant('expired');
  const { id } = await previewed(admin, csv('A,Apple,x'));
  await server.resources.blobs.deleteUnder(`imports/${id}/`);
  expect(await admin.call('GET /v1/imports/{id}', { id })).toMatchObject({
    status: 'rejected',
    counts: { rejected: 1 },
  });
  await expect(admin.call('GET /v1/imports/{id}/problems', { id })).rejects.toMatchObject({ status: 410 });
});

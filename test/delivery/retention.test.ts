import { randomUUID } from 'node:crypto';
import { readdir, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { openBlobStore, readBlobSettings } from '@feedwright/blobs';
import { startRetention } from '@feedwright/reconciler';
import { readRetentionPeriods, storeRetentionPeriods } from '@feedwright/reconciler/retention/periods';
import { createInstallation } from '@feedwright/testing/cli';
import { testLog } from '@feedwright/testing/postgres';
import { until } from '@feedwright/testing/until';

// Its webhook is never called, because its secret is not set.
const DEFINITION = `
catalogs:
  products: { key: [sku], fields: { sku: { type: text }, stock: { type: integer } } }
feeds:
  acme: { catalog: products, mode: partial }
subscribers:
  stuck: { catalog: products, webhook: { url: "http://127.0.0.1/", secret: unset } }`;

let fw, blobs, first, second, waiting, latest;
const blobFolder = () => join(fw.env.FEEDWRIGHT_HOME, 'blobs');
const withFiles = async () => new Set(await readdir(join(blobFolder(), 'imports')));
const statusOf = async (id) =>
  (await fw.database.one('SELECT status FROM feedwright.imports WHERE id = $1', [id])).status;
const count = async (table) => (await fw.database.one(`SELECT count(*)::int FROM feedwright.${table}`)).count;

async function importRow(row, ...flags) {
  const file = await fw.write(`${randomUUID()}.csv`, `sku,stock\n${row}\n`);
  return (await fw.json(['import', file, '--feed', 'acme', ...flags])).document.id;
}

async function sweep(env = {}) {
  const { database } = fw;
  await database.run('UPDATE feedwright.retention SET finished_at = NULL');
  await storeRetentionPeriods(database, readRetentionPeriods(env));
  const retention = startRetention({ database, blobs, log: testLog });
  const finished = async () =>
    (await database.one('SELECT finished_at FROM feedwright.retention')).finished_at;
  await until(finished, 'the sweep').finally(retention.stop);
}

beforeAll(async () => {
  fw = await createInstallation();
  blobs = await openBlobStore(readBlobSettings({}, fw.env.FEEDWRIGHT_HOME));
  await fw.run(['define', await fw.write('feeds.yaml', DEFINITION)]);
  first = await importRow('A,1', '--yes');
  second = await importRow('B,1', '--yes');
  waiting = await importRow('C,1');
  latest = await importRow('D,x');
});
afterAll(() => fw.remove());

// Each test goes on from the one before.

test('by default, nothing recent is deleted', async () => {
  const before = [await count('outbox'), await count('changesets')];
  await sweep();
  expect(await withFiles()).toEqual(new Set([first, second, waiting, latest]));
  expect([await count('outbox'), await count('changesets')]).toEqual(before);
});

test('old files go, but not those of a waiting import or the latest of a feed', async () => {
  await sweep({ FEEDWRIGHT_RETAIN_FILES: '0s', FEEDWRIGHT_RETAIN_PLANS: '0s' });
  expect(await withFiles()).toEqual(new Set([second, waiting, latest]));
  expect([await statusOf(waiting), await count('changesets')]).toEqual(['planned', 3]);
});

test("a stray upload goes after a day, and another database's import is left alone", async () => {
  const [stray, uploading, foreign] = [randomUUID(), randomUUID(), randomUUID()];
  const twoDaysAgo = new Date(Date.now() - 2 * 86_400_000);
  await blobs.put(`imports/${uploading}/file`, 'x');
  for (const key of [`${stray}/file`, `${foreign}/file`, `${foreign}/parser/part`]) {
    await blobs.put(`imports/${key}`, 'x');
    await utimes(join(blobFolder(), 'imports', key), twoDaysAgo, twoDaysAgo);
  }
  await sweep();
  expect(await withFiles()).toEqual(new Set([second, waiting, latest, uploading, foreign]));
});

test('what a killed rehearsal left goes after a day', async () => {
  const twoDaysAgo = new Date(Date.now() - 2 * 86_400_000);
  for (const key of ['killed/parser/a', 'killed/validator/b', 'running/upload'])
    await blobs.put(`scratch/${key}`, 'x');
  await utimes(join(blobFolder(), 'scratch/killed/parser/a'), twoDaysAgo, twoDaysAgo);
  await sweep();
  expect(await readdir(join(blobFolder(), 'scratch'))).toEqual(['running']);
});

test('idempotency keys go after 30 days, and the audit log after a year', async () => {
  await fw.database.run(`
    WITH ages AS (SELECT days::text, now() - days * interval '1 day' AS at FROM unnest('{29,31,366}'::int[]) AS days),
      keys AS (INSERT INTO feedwright.idempotency_keys SELECT 't', 's', days, '', gen_random_uuid(), at FROM ages)
    INSERT INTO feedwright.audit_log SELECT at, 't', '{}', days FROM ages`);
  await sweep();
  const left = async (column, table) =>
    (
      await fw.database.tuples(`SELECT ${column} FROM feedwright.${table} WHERE tenant = 't' ORDER BY 1`)
    ).flat();
  expect(await left('key', 'idempotency_keys')).toEqual(['29']);
  expect(await left('action', 'audit_log')).toEqual(['29', '31']);
});

test('an abandoned import is cancelled, and its plan deleted', async () => {
  await sweep({ FEEDWRIGHT_RETAIN_WAITING: '0s' });
  expect([await statusOf(waiting), await count('changesets')]).toEqual(['cancelled', 2]);
});

test('events stay while a subscriber lags, and go once it does not', async () => {
  const events = async (...flags) => fw.run(['events', 'products', ...flags]);
  await sweep({ FEEDWRIGHT_RETAIN_EVENTS: '0s' });
  const kept = (await events()).stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(kept.map(({ data }) => data.importId)).toEqual([first, second]);

  await fw.run(['subscribers', 'remove', 'stuck']);
  await sweep();
  expect(await count('outbox')).toBe(0);
  expect(await events('--after', kept[0].cursor)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('expired'),
  });
});

test('an import whose files are gone cannot be reconciled again, and stays as it was', async () => {
  expect(await fw.run(['reconcile', first])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no longer kept'),
  });
  expect((await fw.json(['show', first])).document).toMatchObject({
    status: 'reconciled',
    counts: { added: 1 },
  });
});

test('an import whose files and events are gone can still be undone', async () => {
  const { document } = await fw.json(['undo', first, '--yes', '--confirm', 'mass-deactivation']);
  expect(document).toMatchObject({ status: 'reconciled', counts: { deactivated: 1 } });
});

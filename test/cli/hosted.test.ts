import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { createInstallation, type Installation } from '@feedwright/testing/cli';
import { until } from '@feedwright/testing/until';
import { definition, pricesOf, products, suggested, TABLE } from './fixtures';

let fw: Installation;
beforeAll(async () => {
  fw = await createInstallation();
  const feeds = Object.fromEntries(['early', 'comparing', 'applying', 'racing'].map((name) => [name, {}]));
  expect((await fw.run(['define', await fw.write('feedwright.json', definition(feeds))])).status).toBe(0);
});
afterAll(() => fw.remove());

const count = async (from: string) =>
  Number((await fw.database.one<{ count: string }>(`SELECT count(*) FROM ${from}`)).count);

/** Keeps whoever needs the table waiting, until the returned session is closed. */
async function lockTable(mode: string) {
  const session = await fw.database.connect();
  await session.run(`BEGIN; LOCK TABLE ${TABLE} IN ${mode} MODE`);
  const isAwaited = (ms: number) =>
    count(`pg_locks WHERE relation = '${TABLE}'::regclass AND waitstart <= now() - interval '${ms} ms'`);
  return { ...session, awaited: (ms = 0) => until(() => isAwaited(ms), 'a step to wait for the table') };
}

test('--until applied leaves the check to the next import, which leaves no token and nothing under way', async () => {
  const file = await fw.write('early.csv', products(3));
  const first = await fw.json(['import', file, '--feed', 'early', '--yes', '--until', 'applied']);
  expect(first).toMatchObject({ status: 0, stderr: '', document: { status: 'applied' } });

  expect(await fw.json(['import', file, '--feed', 'early', '--yes'])).toMatchObject({
    status: 0,
    stderr: '',
    document: { status: 'reconciled', counts: { unchanged: 3 } },
  });
  expect(await count(`feedwright.imports WHERE status <> 'reconciled'`)).toBe(0);
  expect(await count('feedwright.tokens')).toBe(0);
});

test('import --yes approves the new plan when its first went stale', async () => {
  await fw.run(['import', await fw.write('racing.csv', products(2)), '--feed', 'racing', '--yes']);
  const lock = await lockTable('SHARE');
  const importing = fw.json([
    'import',
    await fw.write('racing.csv', products(2, '2.00')),
    '--feed',
    'racing',
    '--yes',
  ]);
  await lock.awaited();
  await lock.run(`UPDATE ${TABLE} SET price = 7 WHERE _supplier = 'racing' AND sku = 'A-0'; COMMIT`);
  await lock.close();

  const { status, document } = await importing;
  expect([status, document.status]).toEqual([0, 'reconciled']);
  expect(document.actions.filter(({ type }) => type === 'PlanApproved')).toHaveLength(2);
  expect(await pricesOf(fw, 'racing')).toEqual(['2.00', '2.00']);
});

test.each([
  ['SIGTERM', 'comparing', 'ACCESS EXCLUSIVE', 143, /is (received|validated)/],
  ['SIGINT', 'applying', 'SHARE', 130, /is (approved|applying)/],
] as const)(
  '%s while %s says where the import stands, and retry carries it on',
  async (signal, feed, mode, exitStatus, standing) => {
    const lock = await lockTable(mode);
    const importing = fw.start([
      'import',
      await fw.write(`${feed}.csv`, products(2)),
      '--feed',
      feed,
      '--yes',
    ]);
    // The parser can begin to wait before the command has its answer to the upload.
    await lock.awaited(feed === 'comparing' ? 1_000 : 0);
    const { status, stderr } = await importing.stop(signal).finally(() => lock.close());

    expect([status, stderr]).toEqual([exitStatus, expect.stringMatching(standing)]);
    expect(await pricesOf(fw, feed)).toEqual([]);
    expect((await fw.run([...suggested(stderr, 'retry'), '--yes'])).status).toBe(0);
    expect(await pricesOf(fw, feed)).toEqual(['1.00', '1.00']);
  },
);

test('Ctrl-C during the upload starts no import', async () => {
  const before = await count('feedwright.imports');
  const importing = fw.start(['import', '-', '--feed', 'early', '--yes', '--json']);
  // More than a pipe holds, so the command has begun to send it once this is written.
  await new Promise((resolve) => importing.child.stdin.write(products(50_000), resolve));
  const { status, stdout } = await importing.stop('SIGINT');

  expect([status, JSON.parse(stdout).error.code]).toEqual([130, 'interrupted']);
  expect(await count('feedwright.imports')).toBe(before);
});

test('SIGTERM ends a server whose database does not answer', async () => {
  const silent = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  const url = `postgres://nobody@127.0.0.1:${(silent.address() as AddressInfo).port}/none`;
  const server = fw.start(['serve', '--only', 'parser'], { FEEDWRIGHT_DATABASE_URL: url });
  await once(silent, 'connection');
  expect((await server.stop().finally(() => silent.close())).status).toBe(0);
});

test('a process without the API has probes and metrics on a port that is named, and no routes', async () => {
  const { url, stop } = await fw.serve(['--only', 'differ']);
  const statuses = await Promise.all(
    ['healthz', 'readyz', 'metrics', 'v1/imports'].map(
      async (path) => (await fetch(`${url}/${path}`)).status,
    ),
  );
  const taken = await fw.json(['serve', '--port', new URL(url).port]);
  await stop();

  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(statuses).toEqual([200, 200, 200, 404]);
  expect(taken).toMatchObject({ status: 1, document: { error: { code: 'port.taken' } } });
});

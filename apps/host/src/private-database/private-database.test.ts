import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chown, mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { until } from '@feedwright/testing/until';
import pg from 'pg';
import { startPrivateDatabase } from './index';

const NOBODY = 65534;

let parent: string;
let home: string;
beforeAll(async () => {
  parent = await mkdtemp(join(tmpdir(), 'feedwright-private-'));
  home = join(parent, `it's a "long" path ${'é'.repeat(100)}`, '.feedwright');
});
afterAll(() => rm(parent, { recursive: true }));

const lockFile = () => join(home, 'database/data/postmaster.pid');
const serverPid = async () => parseInt(await readFile(lockFile(), 'utf8'));

async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

/** Another command, in a process group of its own. It holds the database until its input ends. */
async function otherCommand(itsHome: string, before = '') {
  const script = `
    import { startPrivateDatabase } from ${JSON.stringify(join(__dirname, 'index.ts'))};
    ${before}
    const { url, release } = await startPrivateDatabase(process.argv[1]);
    console.log(url);
    process.stdin.resume().on('end', release);`;
  const child = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script, itsHome], {
    detached: true,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [url] = await Promise.race([once(child.stdout, 'data'), exited]);
  return { child, exited, url: String(url).trim() };
}

test('commands that race on first use share one server, and the last to end stops it', async () => {
  const [last, ...others] = await Promise.all([1, 2, 3].map(() => startPrivateDatabase(home)));
  expect(others.map(({ url }) => url)).toEqual([last!.url, last!.url]);
  await Promise.all(others.map(({ release }) => release()));
  await query(last!.url, `CREATE TABLE kept AS SELECT lower('ÄЖ') AS word`);
  await last!.release();
  expect(existsSync(lockFile())).toBe(false);
  expect((await readdir(home)).sort()).toEqual(['database', 'database.log']);
});

test('it is durable, closed to other users, and keeps values out of its log', async () => {
  const { url, release } = await startPrivateDatabase(home);
  const names = `'fsync', 'full_page_writes', 'listen_addresses', 'server_encoding', 'synchronous_commit'`;
  const settings = await query(url, `SELECT setting FROM pg_settings WHERE name IN (${names}) ORDER BY name`);
  expect(settings.map(({ setting }) => setting)).toEqual(['on', 'on', '127.0.0.1', 'UTF8', 'on']);
  await expect(query(url.replace(/:\w+@/, ':guess@'), 'SELECT 1')).rejects.toMatchObject({ code: '28P01' });
  await expect(query(url, `SELECT 'secret price'::integer`)).rejects.toMatchObject({ code: '22P02' });
  await release();
  expect(await readFile(join(home, 'database.log'), 'utf8')).not.toContain('secret');
  for (const folder of [parent, home, join(home, 'database')])
    expect((await stat(folder)).mode & 0o077).toBe(0);
});

test('no command loses the server to one that is ending', async () => {
  async function comeAndGo() {
    for (let turn = 0; turn < 6; turn++) {
      const { url, release } = await startPrivateDatabase(home);
      expect(await query(url, 'TABLE kept')).toEqual([{ word: 'äж' }]);
      await release();
    }
  }
  await Promise.all([comeAndGo(), comeAndGo()]);
  expect(existsSync(lockFile())).toBe(false);
});

test.each(['SIGINT', 'SIGKILL'])(
  "%s to its owner's group spares it, and the next command stops it",
  async (signal) => {
    const owner = await otherCommand(home);
    const pid = await serverPid();
    process.kill(-owner.child.pid!, signal);
    await owner.exited;

    const { release } = await startPrivateDatabase(home);
    expect(await serverPid()).toBe(pid);
    await release();
    expect(existsSync(lockFile())).toBe(false);
  },
);

test('a server that is killed under a command comes back with its data', async () => {
  const { url, release } = await startPrivateDatabase(home);
  await query(url, `CREATE TABLE committed AS SELECT 1 AS n`);
  const pid = await serverPid();
  process.kill(pid, 'SIGKILL');
  await until(async () => (await serverPid().catch(() => pid)) !== pid, 'a new server');
  expect(await until(() => query(url, 'TABLE committed').catch(() => false), 'recovery')).toEqual([{ n: 1 }]);
  await release();
  expect(existsSync(lockFile())).toBe(false);
});

test('it keeps its URL, and moves only when its port is taken', async () => {
  async function portOnce() {
    const { url, release } = await startPrivateDatabase(home);
    return release().then(() => Number(new URL(url).port));
  }
  const usual = await portOnce();
  const squatter = createServer().listen(usual, '127.0.0.1');
  expect(await portOnce()).not.toBe(usual);
  await once(squatter.close(), 'close');
  expect(await portOnce()).toBe(usual);
});

test('it works for an ordinary user', async () => {
  const own = await mkdtemp(join(tmpdir(), 'feedwright-user-'));
  const isRoot = process.getuid!() === 0;
  if (isRoot) await chown(own, NOBODY, NOBODY);
  const user = await otherCommand(
    join(own, 'a home'),
    isRoot ? `process.setgid(${NOBODY}); process.setuid(${NOBODY});` : '',
  );
  expect(await query(user.url, 'SELECT 1 AS n')).toEqual([{ n: 1 }]);
  user.child.stdin.end();
  expect(await user.exited).toEqual([0, null]);
  await rm(own, { recursive: true });
});

test('without the version that made the cluster, the error says how to install it', async () => {
  await writeFile(join(home, 'database/data/PG_VERSION'), '99\n');
  await expect(startPrivateDatabase(home)).rejects.toThrow(
    /PostgreSQL 99, .* not installed[^]*postgresql.99/,
  );
});

import { execFile } from 'node:child_process';
import { chmod, chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { openDatabase } from '@feedwright/database';
import { readSettings, startHost, type Host } from '@feedwright/host';
import { createDatabase, startPostgres, testLog } from '@feedwright/testing/postgres';
import { accepts, findProgram, freePort, startServerProcess } from '@feedwright/testing/programs';
import { csv, shopOf } from '@feedwright/testing/shop';
import { accountForNewCluster } from '../../apps/host/src/private-database/account';
import { foldersWith } from '../../apps/host/src/private-database/programs';

const run = promisify(execFile);
const IS_ENCRYPTED = `SELECT CASE WHEN ssl THEN 'TLS' ELSE 'plain' END AS way FROM pg_stat_ssl WHERE pid = pg_backend_pid()`;

let folder: string;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'feedwright-connections-'));
  await chmod(folder, 0o755);
});
afterAll(() => rm(folder, { recursive: true }));

async function withHost(url: string, work: (host: Host) => Promise<void>) {
  const settings = readSettings({ FEEDWRIGHT_HOME: join(folder, 'home'), FEEDWRIGHT_DATABASE_URL: url });
  const services = ['parser', 'validator', 'differ', 'applier', 'reconciler', 'relay'] as const;
  const host = await startHost(settings, { services, log: testLog });
  await work(host).finally(() => host.stop());
}

async function importsAFile(host: Host) {
  const shop = shopOf(await host.client(), host.database, 'default');
  await shop.define({
    catalogs: { products: { key: ['sku'], fields: { sku: { type: 'text' } } } },
    feeds: { acme: { catalog: 'products', mode: 'snapshot' } },
  });
  await shop.import('acme', csv('sku', 'A'));
  expect(await shop.items()).toMatchObject([{ sku: 'A' }]);
}

async function wayOf(url: string) {
  const database = openDatabase(url, testLog);
  return (await database.one<{ way: string }>(IS_ENCRYPTED).finally(() => database.close())).way;
}

describe('a server whose certificate, for localhost, comes from a private authority', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;

  function urlOf(place: string) {
    const { username, password, port } = new URL(server.url);
    const files = place.replace(/\w+\.(crt|key)/g, (name) => join(folder, name));
    return `postgres://${username}:${password}@${files.replace('/', `:${port}/`)}`;
  }

  async function certify(name: string, subject: string, ...more: string[]) {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${name}.key`];
    const request = ['req', '-x509', ...key, '-out', `${name}.crt`, '-subj', `/CN=${subject}`, ...more];
    await run(findProgram('openssl'), request, { cwd: folder });
  }

  beforeAll(async () => {
    const signed = ['-CA', 'ours.crt', '-CAkey', 'ours.key'];
    await certify('ours', 'Our authority');
    await certify('other', 'Another authority');
    await certify('server', 'localhost', ...signed, '-addext', 'subjectAltName=DNS:localhost');
    await certify('client', 'feedwright', ...signed);
    const { uid = -1, gid = -1 } = accountForNewCluster();
    await chown(join(folder, 'server.key'), uid, gid);
    await writeFile(
      join(folder, 'hba.conf'),
      `host postgres all 127.0.0.1/32 scram-sha-256
       hostssl tls_only all 127.0.0.1/32 scram-sha-256
       hostnossl plain_only all 127.0.0.1/32 scram-sha-256
       hostssl by_certificate all 127.0.0.1/32 cert`,
    );
    server = await startPostgres({
      ssl: 'on',
      ssl_cert_file: join(folder, 'server.crt'),
      ssl_key_file: join(folder, 'server.key'),
      ssl_ca_file: join(folder, 'ours.crt'),
      hba_file: join(folder, 'hba.conf'),
    });
    const database = openDatabase(server.url, testLog);
    for (const name of ['tls_only', 'plain_only', 'by_certificate'])
      await database.run(`CREATE DATABASE ${name}`);
    await database.close();
  });
  afterAll(() => server.stop());

  test.each([
    ['127.0.0.1/postgres', 'TLS'],
    ['127.0.0.1/plain_only', 'plain'],
    ['127.0.0.1/postgres?sslmode=disable', 'plain'],
    ['127.0.0.1/tls_only?sslmode=disable', /no pg_hba.conf entry/],
    ['127.0.0.1/postgres?sslmode=allow', 'plain'],
    ['127.0.0.1/tls_only?sslmode=allow', 'TLS'],
    ['127.0.0.1/tls_only?sslmode=prefer', 'TLS'],
    ['127.0.0.1/postgres?sslmode=require', 'TLS'],
    ['127.0.0.1/postgres?ssl=true', 'TLS'],
    ['127.0.0.1/postgres?sslmode=require&channel_binding=require', 'TLS'],
    ['127.0.0.1/plain_only?sslmode=require', /no pg_hba.conf entry/],
    ['127.0.0.1/postgres?sslmode=require&sslrootcert=ours.crt', 'TLS'],
    ['127.0.0.1/postgres?sslmode=require&sslrootcert=other.crt', /certificate/],
    ['127.0.0.1/postgres?sslmode=verify-ca&sslrootcert=ours.crt', 'TLS'],
    ['127.0.0.1/postgres?sslmode=verify-ca&sslrootcert=other.crt', /certificate/],
    ['127.0.0.1/postgres?sslmode=verify-ca', /needs sslrootcert/],
    ['localhost/postgres?sslmode=verify-full&sslrootcert=ours.crt', 'TLS'],
    ['127.0.0.1/postgres?sslmode=verify-full&sslrootcert=ours.crt', /does not match/],
    ['localhost/postgres?sslmode=verify-full', /certificate/],
    ['localhost/postgres?sslmode=verify-full&sslrootcert=system', /certificate/],
    ['localhost/postgres?sslmode=verify-full&sslrootcert=lost.crt', /sslrootcert cannot be read/],
    ['127.0.0.1/by_certificate?sslmode=require&sslcert=client.crt&sslkey=client.key', 'TLS'],
    ['127.0.0.1/by_certificate?sslmode=require', /valid client certificate/],
    ['127.0.0.1/postgres?sslmode=required', /sslmode must be one of/],
  ])('%s gives %s, as in psql', async (place, expected) => {
    const psql = join(foldersWith('psql')[0]!, 'psql');
    const inPsql = await run(psql, ['-XAtc', IS_ENCRYPTED, urlOf(place)]).then(
      ({ stdout }) => stdout.trim(),
      () => 'refused',
    );
    const ours = await wayOf(urlOf(place)).catch((error) => error.message);
    expect([ours, inPsql]).toEqual(
      typeof expected === 'string' ? [expected, expected] : [expect.stringMatching(expected), 'refused'],
    );
  });

  test("libpq's variables count where the URL is silent", async () => {
    const env = { ...process.env, PGSSLMODE: 'verify-full', PGSSLROOTCERT: join(folder, 'ours.crt') };
    const replaced = jest.replaceProperty(process, 'env', env);
    try {
      expect(await wayOf(urlOf('localhost/postgres'))).toBe('TLS');
      await expect(wayOf(urlOf('127.0.0.1/postgres'))).rejects.toThrow(/does not match/);
      expect(await wayOf(urlOf('127.0.0.1/postgres?sslmode=disable'))).toBe('plain');
    } finally {
      replaced.restore();
    }
  });

  test('migrations, locks and LISTEN connect in the same way', () =>
    withHost(urlOf('127.0.0.1/tls_only?sslmode=require'), importsAFile));
});

describe.each([0, 1])('behind PgBouncer with server_round_robin = %d', (roundRobin) => {
  let created: Awaited<ReturnType<typeof createDatabase>>;
  let port: number;
  let stop: () => Promise<void>;
  const urlOf = (mode: string) => `postgres://anyone@127.0.0.1:${port}/${mode}`;

  beforeAll(async () => {
    created = await createDatabase({ migrated: false });
    port = await freePort();
    const { hostname, port: serverPort, username, password, pathname } = new URL(created.url);
    const target = `host=${hostname} port=${serverPort || 5432} user=${username} password=${password} dbname=${pathname.slice(1)}`;
    const lines = [
      '[databases]',
      ...['session', 'transaction', 'statement'].map((mode) => `${mode} = ${target} pool_mode=${mode}`),
      '[pgbouncer]',
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = any',
      'default_pool_size = 30',
      `server_round_robin = ${roundRobin}`,
      process.getuid?.() === 0 ? 'user = nobody' : '',
    ];
    const file = join(folder, 'pgbouncer.ini');
    await writeFile(file, lines.join('\n'));
    stop = await startServerProcess([findProgram('pgbouncer'), file], `${file}.log`, () => accepts(port));
  });
  afterAll(async () => {
    await stop();
    await created.drop();
  });

  test.each(['transaction', 'statement'])(
    '%s mode is refused, and its sessions keep their settings',
    async (mode) => {
      const psql = (sql: string) => run(join(foldersWith('psql')[0]!, 'psql'), ['-XAtc', sql, urlOf(mode)]);
      // The application has left the pool with several sessions.
      await Promise.all([1, 2, 3].map(() => psql('SELECT pg_sleep(0.1)')));
      await expect(withHost(urlOf(mode), importsAFile)).rejects.toThrow(
        /pooler in transaction or statement mode/,
      );
      const changed = `SELECT count(*) FROM pg_settings WHERE source = 'session' AND name = 'jit'`;
      for (let session = 0; session < 3; session++) expect((await psql(changed)).stdout).toBe('0\n');
    },
  );

  if (roundRobin) return;
  test('session mode works', () => withHost(urlOf('session'), importsAFile));

  test('sslmode=require never falls back to plain text', () =>
    expect(wayOf(`${urlOf('session')}?sslmode=require`)).rejects.toThrow(/does not support SSL/));
});

test("the server's timeouts apply to none of Feedwright's connections", async () => {
  const { url, database: admin, drop } = await createDatabase({ migrated: false });
  const names = await admin.tuples<[string]>(
    `SELECT name FROM pg_settings WHERE name ~ '^(statement|lock|transaction|idle_.*session)_timeout$'`,
  );
  for (const [name] of names)
    await admin.run(`ALTER DATABASE ${new URL(url).pathname.slice(1)} SET ${name} = '1min'`);
  const database = openDatabase(url, testLog);
  const own = await database.connect();
  const SETTINGS = 'SELECT DISTINCT setting, reset_val FROM pg_settings WHERE name = ANY ($1)';
  const found = [await database.tuples(SETTINGS, [names.flat()]), await own.tuples(SETTINGS, [names.flat()])];
  await Promise.all([own.close(), database.close()]).then(drop);
  expect(found).toEqual([[['0', '60000']], [['0', '60000']]]);
});

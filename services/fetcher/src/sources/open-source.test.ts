import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { sourceSchema } from '@feedwright/contracts';
import { openEgress, readEgressSettings } from '@feedwright/egress';
import { serveHttp } from '@feedwright/testing/http-server';
import { startSftp } from '@feedwright/testing/sftp';
import ssh2 from 'ssh2';
import { openSource } from './open-source';
import { StillBeingWritten } from './source';

const CSV = 'sku,price\nA,1\n';
const env = { FEEDWRIGHT_SECRET_SHOP_WORD: 'sesame' };
const fingerprintOf = (line) =>
  `SHA256:${createHash('sha256').update(line.split(' ')[1], 'base64').digest('base64')}`;
let ending, cleanUps, folder;

beforeEach(() => {
  ending = new AbortController();
  folder = mkdtempSync(join(tmpdir(), 'feedwright-source-'));
  cleanUps = [() => ending.abort(), () => rmSync(folder, { recursive: true })];
});
afterEach(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

async function offers(source, { byOperator = true, conditions = {}, tenant = 'shop', allow = '' } = {}) {
  const settings = readEgressSettings({ ...env, FEEDWRIGHT_EGRESS_ALLOW: allow });
  const egress = openEgress(settings)({ tenant, operator: byOperator });
  const feed = { source: sourceSchema.parse(source), file: {}, byOperator };
  return (await openSource(feed, { egress, signal: ending.signal, onProgress() {} })).offers(conditions);
}
const download = async (source, options?) => buffer((await offers(source, options))[0].read());
const names = async (source) => (await offers(source)).map(({ name }) => name).sort();

describe('HTTP', () => {
  async function serve(answer) {
    const server = await serveHttp(answer);
    cleanUps.push(server.close);
    return server;
  }

  test('sends each kind of credential, from secrets of its own tenant only', async () => {
    const { url, requests } = await serve(() => ({ status: 200, body: CSV }));
    await download({ url, user: 'ann', password: 'word' });
    await download({
      url: `${url}?a=1`,
      token: 'word',
      headers: { 'X-Key': 'word' },
      query: { key: 'word' },
    });
    await expect(download({ url, token: 'word' }, { tenant: 'other' })).rejects.toThrow('SECRET_OTHER_WORD');
    expect(requests).toMatchObject([
      { headers: { authorization: `Basic ${btoa('ann:sesame')}` } },
      { url: '/?a=1&key=sesame', headers: { authorization: 'Bearer sesame', 'x-key': 'sesame' } },
    ]);
  });

  test.each([
    ['etag', 'if-none-match', '"v1"'],
    ['last-modified', 'if-modified-since', 'Wed, 04 Mar 2020 05:06:07 GMT'],
  ])('asks again with the %s that it was given', async (header, condition, value) => {
    const { url } = await serve(({ headers }) =>
      headers[condition] === value
        ? { status: 304 }
        : { status: 200, headers: { [header]: value }, body: CSV },
    );
    const [{ conditions }] = await offers({ url });
    expect(await offers({ url }, { conditions })).toBe('unchanged');
  });

  test('does not rely on a modification time from the second of the answer', async () => {
    const date = new Date().toUTCString();
    const { url } = await serve(() => ({ status: 200, headers: { date, 'last-modified': date }, body: CSV }));
    expect((await offers({ url }))[0].conditions).toEqual({});
  });

  test('unpacks a compressed answer and takes the name that the server gives', async () => {
    const headers = { 'content-encoding': 'gzip', 'content-disposition': 'attachment; filename="list.csv"' };
    const { url } = await serve(() => ({ status: 200, headers, body: gzipSync(CSV) }));
    const [offer] = await offers({ url });
    expect([offer.fileName, String(await buffer(offer.read()))]).toEqual(['list.csv', CSV]);
  });

  test.each([
    ['gzip', gzipSync],
    ['X-GZIP', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['br', brotliCompressSync],
    ['gzip, br', (text) => brotliCompressSync(gzipSync(text))],
  ])('takes a body in %s only if it is whole', async (encoding, pack) => {
    const content = randomBytes(100_000).toString('hex');
    const whole = pack(content);
    let body = whole;
    const { url } = await serve(() => ({ status: 200, headers: { 'content-encoding': encoding }, body }));
    expect(String(await download({ url }))).toBe(content);
    const followed = Buffer.concat([whole, Buffer.alloc(4), whole]);
    for (body of [whole.subarray(0, 0), whole.subarray(0, 70_000), whole.subarray(0, -1), followed]) {
      await expect(download({ url })).rejects.toThrow('is cut short or damaged');
    }
  });

  test('counts all that came before a cut, however late it is read', async () => {
    const server = createServer((socket) =>
      socket.once('data', () =>
        socket.end(`HTTP/1.1 200 OK\r\nContent-Length: 9900\r\n\r\n${'a'.repeat(9_400)}`),
      ),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    cleanUps.push(() => server.close());
    const closed = once(server, 'connection').then(([socket]) => once(socket, 'close'));
    const [offer] = await offers({ url: `http://127.0.0.1:${server.address().port}/p.csv` });
    await closed;
    await expect(buffer(offer.read())).rejects.toThrow('p.csv broke off after 9400 of 9900 bytes');
  });

  const chunked = `Transfer-Encoding: chunked\r\n\r\ne\r\n${CSV}\r\n`;
  test.each([
    `Content-Length: 999\r\n\r\n${CSV}`,
    `Connection: close\r\nContent-Length: 999\r\n\r\n${CSV}`,
    chunked,
    `Connection: close\r\n${chunked}`,
  ])('notices an answer that breaks off: %j', async (rest) => {
    const server = createServer((socket) =>
      socket.once('data', () => socket.end(`HTTP/1.1 200 OK\r\n${rest}`)),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    cleanUps.push(() => server.close());
    await expect(download({ url: `http://127.0.0.1:${server.address().port}/p.csv` })).rejects.toThrow(
      'broke off',
    );
  });

  test.each([
    [200, '<!DOCTYPE html><table><tr><td><input type="password"></table>', 'login page'],
    [200, '\n<html><body>Back soon</body></html>', 'HTML page'],
    [401, CSV, '401 (Unauthorized)'],
    [206, CSV, '206'],
  ])('refuses %i with %j', async (status, body, message) => {
    await expect(download({ url: (await serve(() => ({ status, body }))).url })).rejects.toThrow(message);
  });

  test('takes a list that is an HTML table', async () => {
    const body = '<html><table><tr><td>sku<tr><td>A</table></html>';
    expect(String(await download({ url: (await serve(() => ({ status: 200, body }))).url }))).toBe(body);
  });
});

describe('a folder and SFTP', () => {
  let sftp;
  beforeAll(async () => {
    sftp = await startSftp({ passphrase: 'sesame' });
    env.FEEDWRIGHT_SECRET_SHOP_KEY = sftp.privateKey;
  });
  afterAll(() => sftp.stop());
  const overSftp = (path) => ({
    url: sftp.url + path,
    hostKey: sftp.hostKey,
    privateKey: 'key',
    passphrase: 'word',
  });

  describe.each([
    ['a path', (url) => ({ url })],
    ['file://', (path) => ({ url: `file://${path}` })],
    ['sftp://', overSftp],
  ])('%s', (_, at) => {
    test('offers the files that a pattern, a name or a folder means', async () => {
      for (const name of ['p 1.csv', 'p 2.csv.part', 'q.csv']) writeFileSync(join(folder, name), CSV);
      mkdirSync(join(folder, 'p old.csv'));
      symlinkSync('q.csv', join(folder, 'p link.csv'));
      expect(await names(at(`${folder}/p *`))).toEqual(['p 1.csv', 'p link.csv']);
      expect(await names(at(`${folder}/q.csv`))).toEqual(['q.csv']);
      expect(await names(at(folder))).toEqual(['p 1.csv', 'p link.csv', 'q.csv']);
      expect(await names(at(`${folder}/later.csv`))).toEqual([]);
      await expect(names(at(`${folder}/typo/q.csv`))).rejects.toThrow(/no such file/i);
    });

    test('reads a file byte for byte, and notices when it grows meanwhile', async () => {
      const content = randomBytes(3_000_001);
      writeFileSync(join(folder, 'big'), content);
      const [offer] = await offers(at(`${folder}/big`));
      expect((await buffer(offer.read())).equals(content)).toBe(true);
      appendFileSync(join(folder, 'big'), 'more');
      await expect(buffer(offer.read())).rejects.toThrow(StillBeingWritten);
    });
  });

  test("any of the server's keys can be pinned, also by its fingerprint", async () => {
    for (const hostKey of [
      `[127.0.0.1]:22 ${sftp.secondHostKey}`,
      sftp.fingerprint,
      fingerprintOf(sftp.secondHostKey),
    ]) {
      expect(await names({ ...overSftp(folder), hostKey })).toEqual([]);
    }
    const hostKey = `SHA256:${'A'.repeat(43)}`;
    await expect(names({ ...overSftp(folder), hostKey })).rejects.toThrow(`host key is ${sftp.fingerprint}`);
  });

  test('a connection that is cut during a download says so', async () => {
    writeFileSync(join(folder, 'big'), Buffer.alloc(3_000_000));
    const proxy = createServer((client) => {
      const server = connect(sftp.port, '127.0.0.1');
      client
        .on('error', () => undefined)
        .on('close', () => server.destroy())
        .pipe(server)
        .pipe(client);
      server.on('data', () => server.bytesRead > 500_000 && client.destroy());
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    cleanUps.push(() => proxy.close());
    const url = `${sftp.url.replace(/\d+$/, proxy.address().port)}${folder}/big`;
    await expect(download({ ...overSftp(''), url })).rejects.toThrow('broke off');
  });

  test('a refused login says so', async () => {
    const source = { url: sftp.url + folder, hostKey: sftp.hostKey, password: 'word' };
    await expect(names(source)).rejects.toThrow('refused the login');
  });

  const ecdsa = ssh2.utils.generateKeyPairSync('ecdsa', { bits: 256 });

  // OpenSSH checks passwords against the machine's accounts, so this server is the library's own.
  async function serveSsh(settings, method = 'password') {
    const logins = [];
    const server = new ssh2.Server({ hostKeys: [ecdsa.private], ...settings }, (client) => {
      client.on('error', () => undefined);
      client.on('authentication', (login) => {
        logins.push(login.method);
        const check = (word) =>
          login.username === 'ann' && word === 'sesame' ? login.accept() : login.reject();
        if (login.method !== method) login.reject([method]);
        else if (method === 'password') check(login.password);
        else login.prompt('Password:', ([word]) => check(word));
      });
      client.on('session', (session) =>
        session().on('sftp', (accept) => {
          const files = accept().on('STAT', (id) =>
            files.attrs(id, { mode: 0o100644, size: 1, mtime: 1, atime: 1 }),
          );
        }),
      );
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    cleanUps.push(() => server.close());
    const url = `sftp://ann@127.0.0.1:${server.address().port}/p.csv`;
    return { logins, source: { url, hostKey: ecdsa.public, password: 'word' } };
  }

  test.each(['password', 'keyboard-interactive'])('logs in by %s', async (method) => {
    expect(await names((await serveSsh({}, method)).source)).toEqual(['p.csv']);
  });

  test('an RSA key can be pinned though the server prefers another, and a wrong pin sends no login', async () => {
    const rsa = ssh2.utils.generateKeyPairSync('rsa', { bits: 2048 });
    const { source, logins } = await serveSsh({ hostKeys: [ecdsa.private, rsa.private] });
    await expect(names({ ...source, hostKey: sftp.fingerprint })).rejects.toThrow(/nistp256.* or .*ssh-rsa/);
    expect(logins).toEqual([]);
    const retired = ssh2.utils.generateKeyPairSync('ecdsa', { bits: 256 }).public;
    for (const hostKey of [rsa.public, fingerprintOf(rsa.public), [retired, rsa.public]]) {
      expect(await names({ ...source, hostKey })).toEqual(['p.csv']);
    }
  });

  test.each([
    { kex: ['diffie-hellman-group1-sha1'] },
    { cipher: ['aes128-cbc'] },
    { cipher: ['aes128-ctr'], hmac: ['hmac-md5'] },
  ])('a server with only %j needs legacyAlgorithms, and the refusal says so', async (algorithms) => {
    const { source } = await serveSsh({ algorithms });
    await expect(names(source)).rejects.toThrow('source.legacyAlgorithms');
    expect(await names({ ...source, legacyAlgorithms: true })).toEqual(['p.csv']);
  });

  test("a tenant's source reaches neither a folder nor loopback", async () => {
    const server = await serveHttp(() => ({ status: 200 }));
    cleanUps.push(server.close);
    const asTenant = { byOperator: false };
    await expect(offers({ url: folder }, asTenant)).rejects.toThrow('Only the operator');
    for (const source of [
      { url: server.url },
      overSftp(folder),
      { url: 's3://drop/*', endpoint: server.url },
    ]) {
      await expect(offers(source, asTenant)).rejects.toThrow('not a public address');
    }
    expect(server.requests).toEqual([]);
  });
});

test("a tenant's S3 source without a key never signs with the server's own", async () => {
  const server = await serveHttp(() => ({ status: 200, body: '<ListBucketResult></ListBucketResult>' }));
  const own = jest.replaceProperty(process, 'env', {
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_ACCESS_KEY_ID: 'OWN',
    AWS_SECRET_ACCESS_KEY: 'own',
  });
  cleanUps.push(server.close, () => own.restore());
  const source = { url: 's3://drop/*', endpoint: server.url };
  await offers(source, { byOperator: false, allow: '127.0.0.1' });
  await offers(source);
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([
    undefined,
    expect.stringContaining('OWN/'),
  ]);
});

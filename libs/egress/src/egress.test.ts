import { text } from 'node:stream/consumers';
import { serveHttp } from '@feedwright/testing/http-server';
import fc from 'fast-check';
import { publicOrAllowed } from './addresses';
import { AddressRefused, openEgress, readEgressSettings, RequestFailed, secretVariable } from './index';

const egressOf = (env = {}, operator = false, tenant = 'shop') =>
  openEgress(readEgressSettings(env))({ tenant, operator });
const signal = new AbortController().signal;

describe('the address rule, which opens no connection', () => {
  const mayReach = publicOrAllowed(readEgressSettings({ FEEDWRIGHT_EGRESS_ALLOW: '10.1.0.0/16, fd12::1' }));

  test.each([
    ...['127.0.0.1', '0.0.0.0', '10.2.0.1', '172.16.0.1', '192.168.1.1', '169.254.1.1', '100.64.0.1'],
    ...['::1', '::', 'fe80::1', 'fd12::2', '::ffff:7f00:1', '::7f00:1', '64:ff9b::a00:1', '2002:a00:1::'],
  ])('refuses %s', (address) => expect(mayReach('host', address)).toBe(false));

  test.each(['93.184.216.34', '2606:2800:220:1::1', '10.1.2.3', '::ffff:10.1.2.3', 'fd12::1'])(
    'accepts %s',
    (address) => expect(mayReach('host', address)).toBe(true),
  );

  test.each(['10.0.0.0/33', '10.1', 'http://intranet', '*.internal'])('cannot be set to %s', (entry) => {
    expect(() => readEgressSettings({ FEEDWRIGHT_EGRESS_ALLOW: entry })).toThrow(entry);
  });
});

describe('requests', () => {
  let server;
  beforeEach(async () => {
    server = await serveHttp(({ url }) => {
      const location = new URL(url, server.url).searchParams.get('to') ?? (url === '/loop' && url);
      return location ? { status: 302, headers: { location } } : { status: 200, body: 'hello' };
    });
  });
  afterEach(() => server.close());
  const at = (host, path = '/') => `http://${host}:${server.port}${path}`;

  test.each(['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
    'a tenant cannot reach loopback as %s',
    async (host) => {
      await expect(egressOf().request(at(host), { signal })).rejects.toThrow(AddressRefused);
      expect(server.requests).toEqual([]);
    },
  );

  test('the operator can, and so can a tenant once it is allowed', async () => {
    for (const egress of [egressOf({}, true), egressOf({ FEEDWRIGHT_EGRESS_ALLOW: '127.0.0.0/8' })]) {
      expect(await text((await egress.request(at('localhost'), { signal })).body)).toBe('hello');
      expect(await egress.resolve('127.0.0.1')).toBe('127.0.0.1');
    }
    await expect(egressOf().resolve('localhost')).rejects.toThrow(AddressRefused);
  });

  test('an allowed host cannot redirect to one that is not', async () => {
    const egress = egressOf({ FEEDWRIGHT_EGRESS_ALLOW: 'localhost' });
    const request = egress.request(at('localhost', `/?to=${at('127.0.0.1')}`), { signal });
    await expect(request).rejects.toThrow(AddressRefused);
    expect(server.requests).toHaveLength(1);
  });

  test('credentials follow a redirect within the origin, and no other', async () => {
    const url = at('localhost', `/?to=/next?to=${at('127.0.0.1')}`);
    await text((await egressOf({}, true).request(url, { credentials: { 'x-key': 'k' }, signal })).body);
    expect(server.requests.map(({ headers }) => headers['x-key'])).toEqual(['k', 'k', undefined]);
  });

  test('a cookie that a redirect sets goes back to its own server, for that request only', async () => {
    const portal = await serveHttp(({ url }) => ({
      status: 302,
      headers:
        url === '/'
          ? { location: '/file', 'set-cookie': ['a=1', 'b=2; Path=/else'] }
          : { location: server.url },
    }));
    const egress = egressOf({}, true);
    for (const credentials of [{}, { cookie: 'own=0' }]) {
      await text((await egress.request(portal.url, { credentials, signal })).body);
    }
    await portal.close();
    expect(portal.requests.map(({ headers }) => headers.cookie)).toEqual([
      undefined,
      'a=1',
      'own=0',
      'own=0; a=1',
    ]);
    expect(server.requests.map(({ headers }) => headers.cookie)).toEqual([undefined, undefined]);
  });

  test.each([
    [Buffer.from('/März.csv').toString('latin1'), '/M%C3%A4rz.csv'],
    ['/März.csv', '/M%E4rz.csv'],
    ['/M%C3%A4rz.csv', '/M%C3%A4rz.csv'],
  ])('the bytes of the location %s are asked for as they came', async (location, path) => {
    const url = at('127.0.0.1', `/?to=${encodeURIComponent(location)}`);
    await text((await egressOf({}, true).request(url, { signal })).body);
    expect(server.requests[1].url).toBe(path);
  });

  test.each([
    ['/loop', 'more than 5 times'],
    ['/?to=data:,hello', 'Only http and https'],
  ])('the redirect of %s is given up', async (path, message) => {
    await expect(egressOf({}, true).request(at('127.0.0.1', path), { signal })).rejects.toThrow(message);
  });

  test('an error does not quote a secret that is no valid header', async () => {
    const request = egressOf({}, true).request(server.url, { credentials: { key: 'hunter\n2' }, signal });
    const error = await request.catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RequestFailed);
    expect(error.stack).not.toContain('hunter');
  });
});

describe('secrets', () => {
  const env = { FEEDWRIGHT_SECRET_SHOP_EU_KEY: 'hunter2' };

  test('a tenant reads its own, and no other', () => {
    expect(egressOf(env).secret('eu-key')).toBe('hunter2');
    expect(() => egressOf(env, false, 'shop_eu').secret('key')).toThrow('FEEDWRIGHT_SECRET_SHOPx5fEU_KEY');
    expect(JSON.stringify(readEgressSettings(env))).not.toContain('hunter2');
  });

  test('two tenants never share a variable', () => {
    const name = fc.stringMatching(/^[aAx5f_-]{1,3}$/);
    const owners = new Map();
    for (const [tenant, secret] of fc.sample(fc.tuple(name, name), { seed: 1, numRuns: 5_000 })) {
      const variable = secretVariable(tenant, secret);
      expect(owners.get(variable) ?? tenant).toBe(tenant);
      owners.set(variable, tenant);
    }
  });
});

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInstallation, type Installation } from '@feedwright/testing/cli';
import { packagePath } from '@feedwright/runtime';

let fw: Installation;
beforeAll(async () => void (fw = await createInstallation({ privateDatabase: true })));
afterAll(() => fw.remove());
// None of these gets as far as a database.
afterEach(() => expect(existsSync(fw.env.FEEDWRIGHT_HOME)).toBe(false));

test('every command has examples, and is in the manual', async () => {
  const manual = await readFile(packagePath('docs', 'cli.md'), 'utf8');
  const { stdout, status } = await fw.run(['--help']);
  const names = [...stdout.matchAll(/^ {2}([a-z][a-z-]+) {2,}/gm)]
    .map(([, name]) => name!)
    .filter((name) => name !== 'help');
  expect(status).toBe(0);
  expect(names).toEqual(expect.arrayContaining(['init', 'import', 'serve', 'fetch', 'rebuild']));
  for (const name of names) {
    expect((await fw.run([name, '--help'])).stdout).toContain(`Examples:\n  feedwright ${name}`);
    expect(manual).toMatch(new RegExp(`\`${name}[ \`]`));
  }
});

test.each([
  [['imprt'], 'Did you mean'],
  [['import', 'a.csv'], '--feed'],
  [['import', 'a.csv', '--feed', 'acme', '--confirm', 'all'], 'mass-deactivation'],
  [['history', 'products', '-A7', '--supplier', 'acme'], 'then --,'],
  [['override', 'clear', 'products', '--supplier', 'acme'], '--all'],
  [['serve', '--only', 'parser,nothing'], 'Choose from'],
])('wrong usage ends with status 2 and a JSON document: %j', async (args, hint) => {
  expect(await fw.json(args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(hint),
    document: { error: { code: 'usage', message: expect.stringContaining(hint) } },
  });
});

test('a file that is not there is named', async () => {
  expect(await fw.run(['import', 'prices.csv', '--feed', 'acme'])).toEqual({
    status: 1,
    stdout: '',
    stderr: 'Cannot read prices.csv: no such file or directory.\n',
  });
});

test.each([
  [['imports'], { FEEDWRIGHT_TOKEN: 'fw_x' }],
  [['imports'], { FEEDWRIGHT_URL: 'http://127.0.0.1' }],
  [['migrate'], { FEEDWRIGHT_URL: 'http://127.0.0.1', FEEDWRIGHT_TOKEN: 'fw_x' }],
])('%j with %j does not fall back to a private database', async (args, env) => {
  expect(await fw.json(args, env)).toMatchObject({
    status: 1,
    document: { error: { code: 'setting.invalid' } },
  });
});

describe('a server that hangs up', () => {
  const server = createServer((request, response) => {
    if (request.method === 'POST') return void response.destroy();
    response
      .writeHead(200, { 'feedwright-cursor': '1-1' })
      .write('{"sku":"A"}\n', () => response.socket!.end());
  });
  const json = (...args: string[]) =>
    fw.json(args, {
      FEEDWRIGHT_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      FEEDWRIGHT_TOKEN: 'fw_x',
    });
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => once(server.close(), 'close'));

  test('halfway through an export fails it, and leaves neither a file nor a cursor', async () => {
    expect(await json('export', 'products', '--out', 'p.jsonl', '--cursor-out', 'cursor')).toMatchObject({
      status: 1,
      document: { error: { code: 'server.unreachable' } },
    });
    expect(await readdir(fw.folder)).toEqual([]);
    const { status, document } = await json('export', 'products');
    expect(status).toBe(1);
    expect(document.incomplete ?? document.error).toBeTruthy();
  });

  test('on an approval leaves the outcome open', async () => {
    const id = randomUUID();
    expect(await json('approve', id, '--plan', 'the-plan')).toMatchObject({
      status: 4,
      stderr: expect.stringContaining(`feedwright show ${id}`),
      document: { id, error: { code: 'outcome.unknown' } },
    });
  });
});

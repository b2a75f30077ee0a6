import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInstallation, type Installation } from '@feedwright/testing/cli';
import { FAMILIES } from '@feedwright/testing/families';
import { readCells } from '@feedwright/testing/read-workbook';
import { until } from '@feedwright/testing/until';
import { definition, pricesOf, products, shell, suggested, TABLE } from './fixtures';

let fw: Installation;
let server: Awaited<ReturnType<Installation['serve']>>;
const run = (...args: string[]) => fw.run(args, server.remote);
const json = (...args: string[]) => fw.json(args, server.remote);
const load = async (feed: string, content: string, ...flags: string[]) =>
  json('import', await fw.write(`${feed}.csv`, content), '--feed', feed, ...flags);

beforeAll(async () => {
  fw = await createInstallation();
  server = await fw.serve();
  const feeds = Object.fromEntries(
    ['held', 'stale', 'bad', 'asked', 'escapes', 'big', 'sent', 'aside'].map((name) => [name, {}]),
  );
  const all = definition({ ...feeds, auto: { approval: 'auto' }, sizes: { catalog: 'sizes' } });
  expect((await run('define', await fw.write('feedwright.json', all))).status).toBe(0);
});
afterAll(() => fw.remove());

test('--yes stops at a hold, and the command that the preview offers applies the plan', async () => {
  expect(await load('held', products(10), '--yes')).toMatchObject({
    status: 0,
    stderr: '',
    document: { status: 'reconciled', counts: { added: 10 } },
  });

  const preview = await run(
    'import',
    await fw.write('short.csv', 'sku;title;price;colour\nA-0;Item 0;2,50;red\n'),
    '--feed',
    'held',
    '--yes',
  );
  expect(preview.status).toBe(3);
  for (const text of [
    'semicolons',
    'Ignored columns  "colour"',
    'price: 1.00 → 2.50',
    '9 missing, of which 9 deactivated',
    'Hold mass-deactivation',
    'Live checks',
  ]) {
    expect(preview.stdout).toContain(text);
  }
  const approve = suggested(preview.stdout, 'approve');
  expect(await json(...approve.slice(0, -2))).toMatchObject({
    status: 1,
    document: { status: 'planned', error: { code: 'plan.held' } },
  });
  expect(await pricesOf(fw, 'held')).toHaveLength(10);

  expect((await run(...approve)).status).toBe(0);
  expect(await pricesOf(fw, 'held')).toEqual(['2.50']);
  expect(await json('undo', approve[1]!, '--yes')).toMatchObject({ status: 0, document: { kind: 'undo' } });
  expect(await pricesOf(fw, 'held')).toEqual(Array(10).fill('1.00'));
});

test('items are set aside by hold or by key, and then listed, dismissed and accepted', async () => {
  await load('aside', products(5), '--yes');
  const short = await load('aside', products(3, '2.00'), '--set-aside', 'mass-deactivation');
  expect(short).toMatchObject({ status: 3, document: { holds: [], counts: { deactivated: 0 } } });
  const { id, plan } = short.document;
  expect(await json('approve', id, '--plan', plan, '--leave-out', 'A-0')).toMatchObject({
    status: 0,
    document: { counts: { changed: 2, setAside: 1 } },
  });
  expect((await run('review', 'list', 'aside')).stdout).toMatch(
    /A-0 +price +1.00 +2.00 +Left out by a person/,
  );

  expect((await run('review', 'dismiss', 'aside')).status).toBe(2);
  expect((await json('review', 'dismiss', 'aside', 'A-3')).document).toEqual({ dismissed: 1 });
  expect((await run('review', 'accept', 'aside', '--yes')).status).toBe(0);
  expect(await pricesOf(fw, 'aside')).toEqual(['2.00', '2.00', '2.00', '1.00']);
});

test('a plan that goes stale into another is shown, and not applied', async () => {
  await load('stale', products(2), '--yes');
  const { id, plan } = (await load('stale', products(2, '2.00'))).document;
  await fw.database.run(`UPDATE ${TABLE} SET price = 7 WHERE _supplier = 'stale' AND sku = 'A-0'`);

  const { status, stdout, stderr } = await run('approve', id, '--plan', plan);
  expect([status, stderr]).toEqual([3, expect.stringContaining('the plan is a new one')]);
  expect(stdout).toContain('price: 7.00 → 2.00');
  expect(suggested(stdout, 'approve')).not.toContain(plan);
  expect(await pricesOf(fw, 'stale')).toEqual(['7.00', '1.00']);
  expect(await json('cancel', id)).toMatchObject({ status: 0, document: { status: 'cancelled' } });
});

test('a bad file reads as its causes, and can be corrected without sending it again', async () => {
  const file = await fw.write('bad.csv', 'sku,title,price\nA,a,free\nB,b,free\nC,c,3.00\nD,d,4.00\n');
  const { status, stdout } = await run('import', file, '--feed', 'bad', '--yes');
  expect(status).toBe(1);
  expect(stdout).toContain('2 alike, the first at row 2, column "price"');

  const problems = suggested(stdout, 'problems');
  await run(...problems);
  expect(await readFile(join(fw.folder, 'problems.csv'), 'utf8')).toContain('B,b,free');
  const corrections = [
    '--alike',
    'price:free=0',
    '--cell',
    '4:price=3.50',
    '--exclude',
    '5',
    '--reason',
    'A sample',
  ];
  expect((await run('correct', problems[1]!, ...corrections, '--yes')).status).toBe(0);
  expect(await pricesOf(fw, 'bad')).toEqual(['0.00', '0.00', '3.50']);
});

test('a feed with approval: auto needs no --yes', async () => {
  expect(await load('auto', products(1))).toMatchObject({
    status: 0,
    document: { status: 'reconciled', approvedBy: { kind: 'policy' } },
  });
});

test('on a terminal it asks, and a hold is lifted only by its name', async () => {
  await load('asked', products(5), '--yes');
  const ask = (file: string) =>
    shell(fw, `feedwright import ${file} --feed asked`, { env: server.remote, terminal: true });
  const file = await fw.write('asked.csv', products(1, '3.00'));

  const declined = ask(file);
  await declined.answer('type mass-deactivation: ', 'y\n');
  expect((await declined.ended).status).toBe(3);
  expect(await pricesOf(fw, 'asked')).toHaveLength(5);

  const agreed = ask(file);
  await agreed.answer('type mass-deactivation: ', 'mass-deactivation\n');
  await agreed.answer('[y/N] ', 'y\n');
  expect((await agreed.ended).status).toBe(0);
  expect(await pricesOf(fw, 'asked')).toEqual(['3.00']);
});

test('a cell cannot steer the terminal, and a pipe gets it unchanged', async () => {
  const title = 'x\x1b]0;taken\x07\x9b2J';
  const { id } = (await load('escapes', `sku,title,price\nE,${title},1.00\n`, '--yes')).document;
  const commands = [
    `show ${id}`,
    `changes ${id} --json`,
    'history products E --supplier escapes',
    'export products',
  ];
  const line = commands.map((command) => `feedwright ${command}`).join(' && ');
  const { status, output } = await shell(fw, line, { env: server.remote, terminal: true }).ended;

  expect(status).toBe(0);
  expect(output.split('x\\u001b]0;taken\\u0007\\u009b2J')).toHaveLength(commands.length + 1);
  expect(output).not.toContain('\x1b]');
  expect((await run('export', 'products')).stdout).toContain(title);
});

test('a key of several fields, with a dash and a comma, can be typed', async () => {
  await load('sizes', 'sku,size,note\n-A7,"42,5",wide\n', '--yes');
  const item = ['--supplier', 'sizes', '--', 'sizes', '-A7', '42,5'];
  expect((await run('override', 'set', '--yes', ...item, 'note', '-narrow')).status).toBe(0);
  expect((await json('override', 'list', 'sizes')).document.items).toMatchObject([
    { key: { sku: '-A7', size: '42,5' }, value: '-narrow', supplierValue: 'wide' },
  ]);
  expect((await run('override', 'clear', 'sizes', '--all', '--supplier', 'sizes', '--yes')).status).toBe(0);
  expect((await json('history', ...item)).document.items.map(({ source }) => source)).toEqual([
    'override',
    'override',
    'file',
  ]);
});

test('a closed pipe ends quietly and saves no cursor, and a slow one gets everything', async () => {
  const { id } = (await load('big', products(10_000), '--yes')).document;
  const piped = async (line: string) => shell(fw, line, { env: server.remote }).ended;

  expect(await piped(`feedwright changes ${id} | head -1`)).toEqual({
    status: 0,
    output: 'added A-0  (row 2)\n',
  });
  expect(await piped('feedwright export products --cursor-out half | head -c 0; test ! -e half')).toEqual({
    status: 0,
    output: '',
  });
  // The shell's `read` takes one byte at a time.
  const slowly = await piped(
    `feedwright export products | while read -r line; do echo "$line"; done | grep -c ,big,`,
  );
  expect(slowly).toEqual({ status: 0, output: '10000\n' });
  expect((await json('changes', id)).document.items).toHaveLength(10_000);
});

test('the built program writes a workbook whose checksums hold', async () => {
  expect((await run('export', 'products', '--supplier', 'big', '--out', 'big.xlsx')).status).toBe(0);
  expect(await readCells(await readFile(join(fw.folder, 'big.xlsx')))).toHaveLength(10_001);
});

test("events go on from an export's cursor until interrupted", async () => {
  await run('export', 'products', '--out', 'all.jsonl', '--cursor-out', 'cursor');
  const cursor = (await readFile(join(fw.folder, 'cursor'), 'utf8')).trim();
  const following = fw.start(['events', 'products', '--after', cursor, '--follow'], server.remote);
  await load('auto', products(1, '9.00'));
  await until(() => following.stdout.endsWith('\n'), 'the event');

  const { status, stdout } = await following.stop('SIGINT');
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    type: 'feedwright.item.changed.v1',
    data: { values: { price: '9.00' } },
  });
});

test("a supplier's --yes leaves the plan waiting, and a revoked token is refused", async () => {
  const { id, token } = (await json('token', 'create', 'upload', '--role', 'supplier', '--feed', 'sent'))
    .document;
  const env = { ...server.remote, FEEDWRIGHT_TOKEN: token };
  const sent = await fw.run(
    ['import', await fw.write('sent.csv', products(2)), '--feed', 'sent', '--yes'],
    env,
  );
  expect(sent).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('2 added'),
    stderr: expect.stringContaining('Someone else'),
  });

  await run('token', 'revoke', id);
  expect(await fw.json(['imports'], env)).toMatchObject({
    status: 1,
    document: { error: { code: 'access.no_token' } },
  });
});

test('a plan of several catalogs is shown by family, with the deletions, holds and lookup rows of each', async () => {
  await fw.database.run(FAMILIES.sql);
  expect(await fw.run(['define', await fw.write('families.yaml', FAMILIES.definition)])).toMatchObject({
    status: 0,
  });
  await load('north', FAMILIES.monday.toString(), '--yes');

  const { stdout } = await run('import', await fw.write('north.csv', FAMILIES.tuesday), '--feed', 'north');
  for (const text of [
    'Plan for images\n  2 missing, of which 2 deleted',
    '1 new row in public.sizes, for size\n      XL',
    'Families\n  ranges lamp\n',
    'changed variants L-1  price: 10.00 → 11.00',
    'In images: ',
    'In variants: ',
  ]) {
    expect(stdout).toContain(text);
  }

  const [, id] = suggested(stdout, 'approve');
  const headings = async (...flags: string[]) =>
    (await run('changes', id!, ...flags)).stdout.split('\n').filter((line) => /^ {0,2}\w/.test(line));
  expect(await headings()).toEqual([
    'ranges lamp',
    '  changed variants L-1  (row 2)',
    '  added variants L-4  (row 3)',
    '  deactivated variants L-2',
    '  deactivated variants L-3',
    '  deleted images lamp b.jpg',
    '  deleted images lamp c.jpg',
  ]);
  expect(await headings('--family', 'desk')).toEqual(['No changes.']);
  expect(await headings('--field', 'variants.price')).toEqual([
    'changed variants L-1  (row 2)',
    'added variants L-4  (row 3)',
  ]);
});

test('the server logs imports by id, without values or tokens, and SIGTERM ends it well', async () => {
  const { id } = (await load('auto', 'sku,title,price\nA-0,Confidential,8.00\n')).document;
  const { status, stderr } = await server.stop();
  const entries = stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  expect(status).toBe(0);
  expect(entries.filter(({ importId }) => importId === id).map(({ step }) => step)).toEqual(
    expect.arrayContaining(['parser', 'applier', 'reconciler']),
  );
  expect(stderr).not.toMatch(/Confidential|fw_/);
  expect(await json('imports')).toMatchObject({
    status: 1,
    document: { error: { code: 'server.unreachable' } },
  });
  expect((await fw.serve(['--only', 'api'])).token).toBeUndefined();
});

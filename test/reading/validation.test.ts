import { rm } from 'node:fs/promises';
import { openAcceptedSet } from '@feedwright/accepted-set';
import { readFileRows } from '@feedwright/api/commands/imports/file-rows';
import { encodeLine } from '@feedwright/contracts';
import { readProblems } from '@feedwright/reading';
import { feedSpec, useReading, valuesOf } from '@feedwright/testing/reading';

const { read } = useReading();
const csv = (...rows) => ['sku,title,price', ...rows].join('\n');
const skipping = (feed = {}) => feedSpec({ onInvalid: 'skip', ...feed });
const numbered = (count, row) => `${csv()}\n${Array.from({ length: count }, (_, n) => row(n)).join('\n')}`;

async function sourceRows({ blobs, report }, rowNumbers) {
  const batches = [];
  for await (const batch of readFileRows(blobs, report, rowNumbers)) batches.push(batch);
  return batches.flat();
}

test('any bad row stops the file, and all problems are found and grouped', async () => {
  const { set, counts, total, groups } = await read(csv('A,x,1', ',x,free', 'C,x,gratis'));
  expect([set, total, counts]).toEqual([undefined, 3, { records: 3, accepted: 1, rejected: 2, ignored: 0 }]);
  expect(groups.map(({ count, first }) => [count, first.field, first.row])).toEqual([
    [2, 'price', 3],
    [1, 'sku', 3],
  ]);
});

test('ignoreRows drops headings and footnotes with their reasons, but no row that was cut off', async () => {
  const spec = skipping({ ignoreRows: { empty: ['Price'], matching: { sku: '^Total' } } });
  const { rows, ignored, places, counts } = await read(
    csv('Fruit,,', 'Nuts', 'A,x,1', 'Total,,9', 'B,Cab'),
    spec,
  );
  expect(rows).toEqual([['A', 'x', '1.00']]);
  expect(ignored).toEqual({ 'empty price': 2, 'sku matches ^Total': 1 });
  expect(places).toEqual([['row.short', 6]]);
  expect(counts).toEqual({ records: 5, accepted: 1, rejected: 1, ignored: 3 });
});

describe('duplicates', () => {
  const twice = csv('A,first,1', 'B,x,1', ' A ,last,2');

  test('by default every row of the key is rejected', async () => {
    const { set, places, problems } = await read(twice, skipping());
    expect(places).toEqual([
      ['key.duplicate', 2],
      ['key.duplicate', 4],
    ]);
    expect(problems[0]).toMatchObject({ line: 2, message: 'The key "A" is also in row 4.' });
    expect([set.counts.accepted, [...set.withheldIdentities]]).toEqual([1, ['A']]);
  });

  test.each(['first', 'last'])('under %s the others are ignored', async (onDuplicate) => {
    const { set, rows, ignored } = await read(twice, feedSpec({ onDuplicate }));
    expect([rows[set.indexOf('A')][1], ignored, set.withheldIdentities.size]).toEqual([
      onDuplicate,
      { 'duplicate key': 1 },
      0,
    ]);
  });

  test('an invalid winner rejects the item, and an invalid loser is only ignored', async () => {
    const content = csv('A,x,1', 'A,x,free');
    const last = await read(content, skipping({ onDuplicate: 'last' }));
    expect([last.rows, [...last.set.withheldIdentities]]).toEqual([[], ['A']]);
    expect(last.counts).toEqual({ records: 2, accepted: 0, rejected: 1, ignored: 1 });
    const first = await read(content, feedSpec({ onDuplicate: 'first' }));
    expect([first.rows, first.total]).toEqual([[['A', 'x', '1.00']], 0]);
  });

  test("yesterday's loser wins today, and a known line duplicates a new one", async () => {
    const spec = feedSpec({ onDuplicate: 'last' });
    const { accepted: previous } = await read(csv('A,x,1', 'A,x,2'), spec);
    expect((await read(csv('A,x,1'), spec, { previous })).rows).toEqual([['A', 'x', '1.00']]);
    expect((await read(csv('A,x,3', 'A,x,1'), spec, { previous })).rows).toEqual([['A', 'x', '1.00']]);
  });

  test('they are found on the normalised, composite key', async () => {
    const fields = { sku: { type: 'text', caseInsensitive: true }, title: { type: 'text' } };
    const { places } = await read(
      'sku,title\né,x\nE\u0301,x\né,y',
      feedSpec({}, { key: ['sku', 'title'], fields }),
    );
    expect(places.map(([, row]) => row)).toEqual([2, 3]);
  });
});

describe('a doubtful number', () => {
  const spec = feedSpec({}, { fields: { sku: { type: 'text' }, price: { type: 'decimal' } } });
  const doubtful = `sku;price\n${Array.from({ length: 3000 }, (_, n) => `A${n};1,234\n`).join('')}`;

  test('is settled by a row far below, anew for every file', async () => {
    const comma = await read(`${doubtful}Z;0,5`, spec);
    expect(comma.rows[0]).toEqual(['A0', '1.234']);
    expect((await read(`${doubtful}Z;0.5`, spec, { previous: comma.accepted })).rows[0]).toEqual([
      'A0',
      '1234',
    ]);
    expect((await read(doubtful, spec, { previous: comma.accepted })).counts.rejected).toBe(3000);
  });

  test('in a column that contradicts itself stops the file, even under skip', async () => {
    const { set, problems } = await read('sku;title;price\nA;x;0,5\nB;x;0.5', skipping());
    expect([set, problems]).toMatchObject([
      undefined,
      [{ code: 'column.mixed_notation', row: 3, column: 'price' }],
    ]);
  });
});

describe('corrections', () => {
  const content = csv('A,x,free', 'B,y,n/a', 'C,z,n/a', 'D,x,bad', 'E,cut');
  const corrections = [
    { kind: 'cell', row: 2, field: 'price', value: '1' },
    { kind: 'alike', field: 'price', from: 'n/a', value: '0' },
    { kind: 'cell', row: 4, field: 'price', value: '3' },
    { kind: 'exclude', rows: [5], reason: 'ask the supplier' },
    { kind: 'cell', row: 6, field: 'price', value: '' },
  ];

  test('fix a cell, fix all alike, and exclude a row whose item is then not missing', async () => {
    const { rows, set, ignored } = await read(content, feedSpec(), { corrections });
    expect(rows.map((row) => row[2])).toEqual(['1.00', '0.00', '3.00', null]);
    expect([ignored, [...set.withheldIdentities]]).toEqual([{ 'excluded: ask the supplier': 1 }, ['D']]);
  });

  test('hold for one import only, and apply to rows that the cache knows', async () => {
    const fixed = await read(content, feedSpec(), { corrections });
    expect((await read(content, feedSpec(), { previous: fixed.accepted })).counts.rejected).toBe(5);
    const { accepted: previous } = await read(csv('A,x,5'));
    expect((await read(csv('A,x,5'), feedSpec(), { previous, corrections })).rows).toEqual([
      ['A', 'x', '1.00'],
    ]);
  });

  test('a field that the file does not fill is refused', async () => {
    const { places } = await read(content, feedSpec(), {
      corrections: [{ ...corrections[0], field: 'colour' }],
    });
    expect(places).toEqual([['correction.unknown_field', null]]);
  });
});

describe('an accepted set', () => {
  test('finds records by key and by line, and compares itself with an earlier one', async () => {
    const monday = await read(csv('A,x,1', 'B,x,1', 'C,x,1', 'D,x,bad', 'G,x,1'), skipping());
    const { set } = await read(csv('Ü,a\tb,1', 'B,x,2', 'G,x,bad', 'A,x,1.0'), skipping(), {
      previous: monday.accepted,
    });
    expect(['Ü', 'A', 'G', 'U', ''].map((key) => set.indexOf(key))).toEqual([0, 2, -1, -1, -1]);
    expect([set.identityAt(0), set.rowNumberAt(2)]).toEqual(['Ü', 5]);
    const lines = ['1.0', '1.00'].map((price) => `${encodeLine(['Ü', 'a\tb', price])}\n`).join('');
    expect(set.indexesOfLines(Buffer.from(lines))).toEqual({
      indexes: Int32Array.of(-1, 0),
      starts: Int32Array.of(0, 12, 25),
    });
    expect(await set.changesSince(monday.accepted)).toEqual({
      differs: Uint8Array.of(1, 1, 0),
      gone: ['C', 'G', 'D'],
    });
  });

  test('has a content hash that ignores order and spelling', async () => {
    const hashOf = async (content) => (await read(content)).set.contentHash;
    const hash = await hashOf(csv('A,x,1', 'B,y,2'));
    expect(await hashOf('price;sku;title\n2,0;B;y\n1;A;"x"')).toBe(hash);
    expect(await hashOf(csv('A,x,2', 'B,y,1'))).not.toBe(hash);
  });

  test('outlives the import whose file it repeats', async () => {
    const content = csv('A,x,1', 'B,y,2');
    const monday = await read(content);
    const { blobs, accepted, rows } = await read(content, feedSpec(), { previous: monday.accepted });
    await rm(monday.folder, { recursive: true });
    expect(await valuesOf(await openAcceptedSet(blobs, accepted))).toEqual(rows);
  });

  test('inherits no record that was read under another notation', async () => {
    const spec = feedSpec({}, { fields: { sku: { type: 'text' }, price: { type: 'decimal' } } });
    let last;
    for (const rows of [
      ['A;1,234', 'B;0,5', 'K;1'],
      ['B;0.5', 'K;1'],
      ['A;1,234', 'B;0.5', 'K;1'],
    ])
      last = await read(['sku;price', ...rows].join('\n'), spec, { previous: last?.accepted });
    expect(last.rows[0]).toEqual(['A', '1234']);
  });
});

describe('a large rejected file', () => {
  const { read } = useReading({ retainedProblems: 25_000 });
  let result;
  beforeAll(async () => {
    const title = 'long '.repeat(20);
    result = await read(numbered(30_000, (n) => `${n % 10_000 === 7 ? 'twin' : n},"${title}\n${n}",free`));
  });

  test('has all its problems counted, and those retained in pages by row', async () => {
    const rows = [];
    for (let after = 0; after !== null;) {
      const page = await readProblems(result.blobs, result.report, { after, limit: 7_000, field: 'price' });
      rows.push(...page.problems.map(({ row }) => row));
      after = page.next;
    }
    expect(result.total).toBe(30_003);
    expect(rows).toEqual(Array.from({ length: 24_997 }, (_, n) => n + 2));
    const twins = await readProblems(result.blobs, result.report, { limit: 3, code: 'key.duplicate' });
    expect([twins.next, twins.problems.map(({ line }) => line)]).toEqual([null, [16, 20_016, 40_016]]);
  });

  test('gives any of its rows in the original columns', async () => {
    const rows = await sourceRows(result, [1, 2, 129, 130, 20_000, 30_001, 30_002]);
    expect(rows.map(({ rowNumber, cells }) => [rowNumber, cells[0], cells[2]])).toEqual([
      [1, 'sku', 'price'],
      ...[2, 129, 130, 20_000, 30_001].map((row) => [row, String(row - 2), 'free']),
    ]);
  });
});

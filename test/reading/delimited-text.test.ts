import { gzipSync } from 'node:zlib';
import { feedSpec, useReading } from '@feedwright/testing/reading';

const { read } = useReading();
const SKIP = feedSpec({ onInvalid: 'skip' });
const CLEAN = [
  ['A', 'Cable', '1.50'],
  ['B', 'Lámpara €', '2.00'],
];
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe('a file as people save it reads like a clean one', () => {
  const plain = 'sku,title,price\nA,Cable,1.5\nB,Lámpara €,2\n';
  test.each([
    ['plain', plain],
    ['no last line break', plain.trim()],
    ['a byte order mark before a quote', `\ufeff"sku"${plain.slice(3)}`],
    ['UTF-16 with tabs', utf16(plain.replaceAll(',', '\t'))],
    ['big-endian UTF-16', utf16(plain).swap16()],
    ['gz', gzipSync(plain)],
    ['mixed line endings', 'sku,title,price\rA,Cable,1.5\r\nB,Lámpara €,2\n'],
    ['semicolons and decimal commas', 'sku;title;price\nA;Cable;1,5\nB;Lámpara €;2'],
    ['a sep line', 'sep=^\nsku^title^price\nA^Cable^1.5\nB^Lámpara €^2'],
    ['title rows', 'Prices; March\n\nsku\n,,\nsku,title,price\nA,Cable,1.5\nB,Lámpara €,2'],
    ['empty rows', 'sku,title,price\n\n,,\n  \nA,Cable,1.5\r\r\nB,Lámpara €,2\n,,,,\n\n'],
    ['empty columns', 'sku,title,price,,\nA,Cable,1.5,,\nB,Lámpara €,2,,'],
    ['a delimiter after some rows', 'sku,title,price\nA,Cable,1.5,,\nB,Lámpara €,2'],
    ['notes in an unnamed column', 'sku,title,price,\nA,Cable,1.5,new!\nB,Lámpara €,2,'],
    ['spaces before quotes', 'sku, title, price\nA, "Cable", 1.5\nB, "Lámpara €", 2'],
    ['other order, case, spacing and form', '"Pri\nce", ＳＫＵ ,TITLE\n1.5,A,Cable\n2,B,Lámpara €'],
    ['an old end-of-file mark', `${plain}\x1a`],
    ['the header again', 'sku,title,price\nA,Cable,1.5\nsku,title,price\nB,Lámpara €,2'],
  ])('%s', async (_, content) => {
    expect(await read(content)).toMatchObject({ rows: CLEAN, problems: [] });
  });

  test("in the feed's encoding", async () => {
    const content = Buffer.from(plain.replace('€', '\x80'), 'latin1');
    expect((await read(content, feedSpec({ file: { encoding: 'windows-1252' } }))).rows).toEqual(CLEAN);
  });

  test('with no header, by column letters', async () => {
    const spec = feedSpec({
      file: { headerRow: 0 },
      columns: { sku: { at: 'B' }, title: { at: 'A' }, price: { at: 'C' } },
    });
    expect((await read('Cable;A;1.5\nLámpara €;B;2', spec)).rows).toEqual(CLEAN);
  });
});

test('with no header to show the delimiter, two that both fit are refused', async () => {
  const columns = { sku: { at: 'A' }, price: { at: 'B' } };
  const content = 'A;1,50\nB;2,00';
  expect((await read(content, feedSpec({ columns, file: { headerRow: 0 } }))).places).toEqual([
    ['file.ambiguous_delimiter', null],
  ]);
  expect(
    (await read(content, feedSpec({ columns, file: { headerRow: 0, delimiter: ';' } }))).rows[0],
  ).toEqual(['A', '1.50']);
});

test('inch marks, quoted line breaks and doubled quotes are text', async () => {
  const { rows } = await read('sku,title,price\nA,TV 32",1\nB,"""two""\r\nlines, 5""",2\nC,"Best" cable,3');
  expect(rows.map((row) => row[1])).toEqual(['TV 32"', '"two"\nlines, 5"', '"Best" cable']);
});

test('the report says how the file was read', async () => {
  const spec = feedSpec({
    columns: { sku: ['Code', 'Article'], title: { optional: true }, price: 'Net price' },
  });
  const { reading, set } = await read('Acme\nArticle;Colour;Net  price\nA;red;1,50', spec);
  expect(set.fields).toEqual(['sku', 'price']);
  expect(reading).toEqual({
    format: 'csv',
    encoding: 'utf-8',
    delimiter: ';',
    headerRow: 2,
    ignoredSheets: [],
    headers: ['Article', 'Colour', 'Net price'],
    columns: { sku: 'Article', price: 'Net price' },
    places: { sku: 0, price: 2 },
    ignoredColumns: ['Colour'],
    absentColumns: ['title'],
    notes: ['price: decimal comma, as row 3 shows'],
  });
});

test('a problem has the row that a spreadsheet shows and the physical line', async () => {
  const { problems } = await read('sep=,\nsku,title,price\nA,"one\ntwo",1\n\nB,x,free');
  expect(problems).toMatchObject([{ row: 4, line: 6, column: 'price', field: 'price' }]);
});

test('a header with no records is an empty set, and a file with no header is refused', async () => {
  expect(await read('sku,title,price')).toMatchObject({ rows: [], counts: { records: 0 } });
  expect((await read('')).places).toEqual([['file.empty', null]]);
  expect((await read('\n,,\n')).places).toEqual([['file.empty', null]]);
  expect((await read('sku,title,price', feedSpec({ file: { headerRow: 3 } }))).places).toEqual([
    ['header.not_found', 3],
  ]);
});

describe('a fault in the header stops the file', () => {
  test('a missing column names the nearest header', async () => {
    const { problems, counts } = await read('sku,title,colour,prices\nA,x,red,1');
    expect(counts.records).toBe(0);
    expect(problems).toMatchObject([
      {
        code: 'column.missing',
        field: 'price',
        message: expect.stringContaining('nearest header is "prices"'),
      },
    ]);
  });

  test('a doubled column, unless no field reads it', async () => {
    expect((await read('sku,title,price,PRICE\nA,x,1,2')).places).toEqual([['column.doubled', 1]]);
    expect((await read('sku,title,price,x,x\nA,x,1,2,3')).rows).toHaveLength(1);
  });

  test('two alternatives at once', async () => {
    const spec = feedSpec({ columns: { sku: ['Code', 'Article'] } });
    expect((await read('Code,Article\nA,B', spec)).places).toEqual([['column.ambiguous', 1]]);
  });

  test('another header at the letter', async () => {
    const spec = feedSpec({ columns: { sku: 'sku', price: { from: 'price', at: 'C' } } });
    expect((await read('sku,price,price\nA,1,2', spec)).rows).toEqual([['A', '2.00']]);
    expect((await read('sku,price,stock\nA,1,2', spec)).places).toEqual([['column.missing', 1]]);
  });
});

describe('bad bytes stop the file with their place', () => {
  const rows = Array.from({ length: 5000 }, (_, n) => `A${n},Cable,1\n`).join('');
  test.each([
    ['in the header', Buffer.from('sku,title,price,Gr\xf6\xdfe\n', 'latin1'), 1],
    ['near the top', Buffer.from('sku,title,price\nA,x,1\nB,wei\xdf,1\n', 'latin1'), 3],
    ['far down', Buffer.from(`sku,title,price\n${rows}B,wei\xdf,1\n`, 'latin1'), 5002],
    ['in UTF-16', utf16('sku,title,price\nA,x,1\nB,\ud800x,1\n'), 3],
  ])('%s', async (_, content, line) => {
    const { problems } = await read(content, SKIP);
    expect(problems).toMatchObject([
      { code: 'file.bad_encoding', line, hint: expect.stringContaining('file.encoding') },
    ]);
  });
});

describe('a row is never shifted', () => {
  test.each([
    ['extra cells', 'sku,title,price\nA,x,1\nB,Cable,2,5', 'row.extra_cells'],
    ['a slip that ends in an empty cell', 'sku,title,price\nA,x,\nB,Cable,2,', 'row.extra_cells'],
    ['a slip into an unnamed column', 'sku,title,price,note,\nA,x,1,y,\nB,Cable,2,5,y,', 'row.extra_cells'],
    ['a short row', 'sku,title,price\nA,x,1\nB,Cable', 'row.short'],
  ])('%s', async (_, content, code) => {
    const { places, set } = await read(content, SKIP);
    expect(places).toEqual([[code, 3]]);
    expect([set.counts.accepted, [...set.withheldIdentities], set.unreadableKeys.count]).toEqual([
      1,
      ['B'],
      0,
    ]);
  });

  test.each([
    ['empty', 'sku,title,price\nA,x,1\n,x,1'],
    ['perhaps cut off', 'sku,title,price\nA,x,1\nB-1'],
    ['behind cells that slipped', 'title,sku,price\nx,A,1\nCable, black,B,1'],
    ['one of two in joined rows', 'sku,title,price\nA,x,1\nB,x,1C,y,2'],
  ])('a key that is %s cannot be trusted', async (_, content) => {
    expect((await read(content, SKIP)).set.unreadableKeys).toEqual({ count: 1, firstRows: [3] });
  });
});

describe('stray quotes', () => {
  test.each([
    ['to the end', 'A,"Monitor,10\nB,Cable,5\n'],
    ["to another row's quoted cell", 'A,"Monitor,10\nB,"Cable",5\n'],
  ])('a quote that stays open %s rejects the file, even under skip', async (_, rows) => {
    const { places, set } = await read(`sku,title,price\nZ,x,1\n${rows}`, SKIP);
    expect([places, set]).toEqual([[['file.unclosed_quote', 3]], undefined]);
  });

  test('the rows that a valid multi-line record swallowed are known, also the next day', async () => {
    const content = 'sku,title,price\nA,"Monitor,10\nB,Cable,5\nC,TV 32",7\nD,"one\ntwo",1\n';
    const monday = await read(content);
    const tuesday = await read(`${content}E,x,1`, feedSpec(), { previous: monday.accepted });
    for (const { set } of [monday, tuesday])
      expect(['B', 'C', 'Z'].map((key) => set.rowThatMayHide(key))).toEqual([2, 2, undefined]);
  });

  test('also where the key is not the first column', async () => {
    const { set } = await read('title,sku,price\n"Monitor,A,10\nCable,B,5\nTV 32",C,7\n');
    expect(['A', 'B'].map((key) => set.rowThatMayHide(key))).toEqual([2, 2]);
  });

  test('with quoting off they are text', async () => {
    const { rows } = await read('sku,title,price\nA,"Monitor,10\n', feedSpec({ file: { quote: '' } }));
    expect(rows).toEqual([['A', '"Monitor', '10.00']]);
  });
});

import { buffer } from 'node:stream/consumers';
import { checkDefinition, draftDefinition, parseDefinition } from '@feedwright/api/definitions/index';
import { writeCsv, writeXlsx } from '@feedwright/api/spreadsheets/index';
import { sampleFile } from '@feedwright/parser';
import { feedSpec, useReading } from '@feedwright/testing/reading';
import * as XLSX from 'xlsx';

const { read, pool, upload } = useReading();
const lines = (...rows) => `${rows.flat().join('\n')}\n`;
const numbered = (count, row) => Array.from({ length: count }, (_, n) => row(n + 1));

function workbook(bookType, rows, merges) {
  const sheet = { ...XLSX.utils.aoa_to_sheet(rows), '!merges': merges.map(XLSX.utils.decode_range) };
  return XLSX.write(XLSX.utils.book_new(sheet, 'Prices'), { type: 'buffer', bookType });
}

/** Drafts a definition, and reads the file with it. */
async function drafted(content, settings = {}) {
  const sample = await sampleFile(pool, { file: await upload(content), settings, rows: 1_000 });
  const { yaml: text } = draftDefinition(sample, { fileName: 'acme' });
  const definition = parseDefinition(text);
  expect(checkDefinition(definition)).toEqual([]);
  const [catalog, feed] = [definition.catalogs.products, definition.feeds.acme];
  const { rows, problems } = await read(content, { catalog, feed, basis: text });
  expect(problems).toEqual([]);
  return { text, catalog, feed, rows };
}

describe('a header over several rows', () => {
  const columns = { sku: 'SKU', title: 'Name', price: 'Price / Gross' };
  const spec = feedSpec({ columns, file: { headerRows: 2 } });
  const items = ['A1,Bolt,1.00,1.20', 'A2,Nut,2.00,2.40'];
  const ITEMS = [
    ['A1', 'Bolt', '1.20'],
    ['A2', 'Nut', '2.40'],
  ];
  const cells = [
    ['SKU', 'Name', 'Price'],
    [null, null, 'Net', 'Gross'],
    ['A1', 'Bolt', 1, 1.2],
    ['A2', 'Nut', 2, 2.4],
  ];

  test.each([
    ['text', lines('SKU,Name,Price,', ',,Net,Gross', items)],
    ['text below a title', lines('Acme,March', 'SKU,Name,Price', ',,Net,Gross', items)],
    ['text with each merged cell filled', lines('SKU,Name,Price,Price', 'SKU,Name,Net,Gross', items)],
    ['pages', lines(items.map((item) => `SKU,Name,Price,\n,,Net,Gross\n${item}`))],
    ...['xlsx', 'xls', 'ods', 'html'].map((type) => [
      type,
      workbook(type, cells, ['A1:A2', 'B1:B2', 'C1:D1']),
    ]),
  ])('is read and drafted in %s', async (_, content) => {
    const { rows, reading } = await read(content, spec);
    expect([rows, reading.headerRows]).toEqual([ITEMS, 2]);
    const draft = await drafted(content);
    expect(Object.keys(draft.catalog.fields)).toEqual(['sku', 'name', 'price_net', 'price_gross']);
    expect([draft.feed.file.headerRows, draft.rows.length]).toEqual([2, 2]);
  });

  test.each(['xlsx', 'ods', 'html'])('has a heading end where its merge does, in %s', async (type) => {
    const rows = [
      ['SKU', 'Price'],
      [null, 'Net', 'Gross', 'Stock'],
      ['A1', 1, 2, 3],
      ['A2', 1, 2, 3],
    ];
    const { catalog } = await drafted(workbook(type, rows, ['A1:A2', 'B1:C1']));
    expect(Object.keys(catalog.fields)).toEqual(['sku', 'price_net', 'price_gross', 'stock']);
  });

  test('may have three rows, and a heading reaches only as far as the one above it', async () => {
    const { feed } = await drafted(
      lines('SKU,Retail,,,,Stock', ',EUR,,USD,,', ',Net,Gross,Net,Gross,', 'A1,1,2,3,4,5', 'A2,1,2,3,4,5'),
    );
    expect(Object.values(feed.columns).flatMap(({ from }) => from)).toEqual([
      'SKU',
      'Retail / EUR / Net',
      'Retail / EUR / Gross',
      'Retail / USD / Net',
      'Retail / USD / Gross',
      'Stock',
    ]);
  });

  test('of another height than the feed says stops the file, and names the setting', async () => {
    const tall = await read(lines('SKU,Name,Price,', ',,Net,Gross', items), feedSpec({ columns }));
    expect(tall.problems).toMatchObject([
      { code: 'column.missing', hint: expect.stringContaining('headerRows to 2') },
    ]);
    const flat = await read(
      lines('sku,title,price', 'A1,Bolt,1', 'A2,Nut,2'),
      feedSpec({ file: { headerRows: 2 } }),
    );
    expect(flat.problems[0].hint).toContain('headerRows to 1');
  });

  test.each([
    ['a title', lines('Acme,March,,', 'sku,name,net,gross', items)],
    ['a column with no name', lines('sku,name,net,', items)],
    ['a heading', lines('sku,name,net,', 'Small parts,,,', items)],
  ])('is not drafted for %s', async (_, content) => {
    const { feed, rows } = await drafted(content);
    expect([feed.file.headerRows, rows.length]).toEqual([undefined, 2]);
  });
});

describe('a backslash before a quote', () => {
  const spec = feedSpec({ file: { escape: '\\' } });

  test.each([
    [String.raw`"Pipe 3\" long"`, 'Pipe 3" long', 'file.escaped_quote'],
    [String.raw`"Pipe 3\""`, 'Pipe 3"', 'file.escaped_quote'],
    [String.raw`"3\", long"`, '3", long', 'row.extra_cells'],
    ['"\\"Big\\"\npipe"', '"Big"\npipe', 'file.escaped_quote'],
  ])('in %s is read with file.escape, which the problem names otherwise', async (cell, title, code) => {
    for (const next of ['', 'B,"Cap",2']) {
      const content = lines('sku,title,price', `A,${cell},1`, next);
      expect((await read(content, spec)).rows[0]).toEqual(['A', title, '1.00']);
      const { problems } = await read(content);
      expect(problems).toMatchObject([{ code, row: 2, hint: expect.stringContaining('file.escape') }]);
    }
  });

  test('leaves other backslashes and doubled quotes as they are meant', async () => {
    const { rows } = await read(
      lines('sku,title,price', String.raw`A,"C:\temp\\",1`, 'B,"3"" pipe",1'),
      spec,
    );
    expect(rows.map(([, title]) => title)).toEqual(['C:\\temp\\', '3" pipe']);
  });

  test('is no problem where the standard allows it', async () => {
    const { rows } = await read(
      lines('sku,title,price', String.raw`A,"C:\",1`, String.raw`B,"""3\"" pipe""",1`),
    );
    expect(rows.map(([, title]) => title)).toEqual(['C:\\', String.raw`"3\" pipe"`]);
  });
});

test.each([writeCsv, writeXlsx])(
  'a report is written so that a feed with these settings reads it',
  async (write) => {
    const spec = feedSpec({
      columns: { price: 'Price / Net', title: 'title' },
      file: { headerRows: 2, escape: '\\' },
    });
    const rows = [['A', String.raw`\\host\"x"\ `.trim(), '1.00']];
    const content = await buffer(write(['sku', 'title', 'Price / Net'], [rows], spec.feed.file));
    expect((await read(content, spec)).rows).toEqual(rows);
  },
);

test.each(['cp850', 'IBM437'])('the DOS code page %s is read', async (encoding) => {
  const texts = ['sku;title;price\nA;Gr\x94\xe1e;1\n', '[{"sku":"A","title":"Gr\x94\xe1e","price":1}]'];
  for (const text of texts) {
    const { rows } = await read(Buffer.from(text, 'latin1'), feedSpec({ file: { encoding } }));
    expect(rows).toEqual([['A', 'Größe', '1.00']]);
  }
});

describe('records of several kinds', () => {
  const spec = feedSpec({
    file: { headerRow: 0 },
    ignoreRows: { matching: { A: '^[^A]' } },
    columns: { sku: { at: 'C' }, title: { at: 'D' }, price: { at: 'F' } },
  });
  const file = (texts, ...items) =>
    lines(
      'V;050;EUR',
      numbered(texts, (n) => `T;N;T${n};Text ${n}`),
      items,
    );
  const items = ['A;N;1001;Lamp;pc;1,50;x', 'A;N;1002;Fuse;pc;2,50;y'];

  test.each([5, 5_000])('take their length from the items, below %i other rows', async (texts) => {
    expect((await read(file(texts, ...items), spec)).rows).toEqual([
      ['1001', 'Lamp', '1.50'],
      ['1002', 'Fuse', '2.50'],
    ]);
    const { places } = await read(file(texts, ...items, 'A;N;1003;Cord;red;pc;3,50;z'), spec);
    expect(places).toEqual([['row.extra_cells', texts + 4]]);
  });

  test('are drafted as the items alone', async () => {
    const { catalog, rows } = await drafted(file(20, ...items));
    expect([catalog.key, rows.length]).toEqual([['column_c'], 2]);
  });
});

describe('a header with one more cell than the rows', () => {
  const content = lines('sku;title;price;v2', 'A;Bolt;1,5', 'B;Nut;2');

  test('is read, noted and drafted without it', async () => {
    const { rows, reading } = await read(content);
    expect([rows.length, reading.notes[0]]).toEqual([2, expect.stringContaining('"v2"')]);
    expect(Object.keys((await drafted(content)).catalog.fields)).toEqual(['sku', 'title', 'price']);
  });

  test.each([
    ['the feed reads that cell', 'sku;title;v2;price\nA;Bolt;1\nB;Nut;2', 2],
    ['one row has it', `${content}C;Pin;3;x`, 2],
    ['the only row may be cut off', 'sku;title;price;v2\nA;Bolt;1', 1],
    ['two are lacking', 'sku;title;price;a;b\nA;Bolt;1\nB;Nut;2', 2],
  ])('leaves the rows short if %s', async (_, text, short) => {
    expect((await read(text)).problems.map(({ code }) => code)).toEqual(Array(short).fill('row.short'));
  });
});

test('a header may have spaces or hyphens where the field has underscores, and an exact one comes first', async () => {
  const spec = feedSpec({}, { fields: { sku: { type: 'text' }, valid_from: { type: 'text' } } });
  for (const header of ['Valid From', 'valid-from', 'validFrom'])
    expect((await read(`sku,${header}\nA,x`, spec)).rows).toEqual([['A', 'x']]);
  expect((await read('[{"sku":"A","validFrom":"x"}]', spec)).rows).toEqual([['A', 'x']]);
  expect((await read('sku,Valid From,valid_from\nA,x,y', spec)).rows).toEqual([['A', 'y']]);
  expect((await read('sku,Valid From,valid-from\nA,x,y', spec)).places).toEqual([['column.ambiguous', 1]]);
});

describe('a draft', () => {
  const items = numbered(30, (n) => `A${n};Bolt ${n};${n},50`);

  test.each([
    ['a delimiter after the header', lines('sku;name;price;', items), undefined],
    ['no header', lines(items), 0],
    ['a title and no header', lines('Acme price list', items), 0],
    ['no header, and as many commas as semicolons', lines(numbered(30, (n) => `A${n};${n},50;2,50`)), 0],
    [
      'no header, in a workbook',
      workbook(
        'xlsx',
        numbered(30, (n) => [`A${n}`, 'Bolt', n + 0.5]),
        [],
      ),
      0,
    ],
    [
      'years for headers',
      lines(
        'Name;2026;2027',
        numbered(30, (n) => `${'x'.repeat(n)};1;2`),
      ),
      undefined,
    ],
    [
      'quantities for headers',
      lines(
        'Code;1;10',
        numbered(30, (n) => `A${n};1;2`),
      ),
      undefined,
    ],
    ['the header on each page', lines('sku;name;price', items.toSpliced(9, 0, 'sku;name;price')), undefined],
  ])('reads every item of a file with %s', async (_, content, headerRow) => {
    const { feed, rows } = await drafted(content);
    expect([feed.file.headerRow, rows.length, rows[0].length]).toEqual([headerRow, 30, 3]);
  });

  test('says so where the first row may be a header or an item', async () => {
    expect((await drafted(lines('A0;Pin;Call', items))).text).toContain('"A0" looks like a key');
    expect((await drafted(lines('sku1;name;price', items))).text).not.toContain('looks like a key');
  });

  test('keeps the escape and an unusual delimiter that the file was sampled with', async () => {
    const { rows } = await drafted('sku^name\nA1^"3\\" pipe"\n', { escape: '\\', delimiter: '^' });
    expect(rows).toEqual([['A1', '3" pipe']]);
  });
});

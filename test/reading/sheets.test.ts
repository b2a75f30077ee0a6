import { readFileRows } from '@feedwright/api/commands/imports/file-rows';
import { sampleFile } from '@feedwright/parser';
import { feedSpec, useReading } from '@feedwright/testing/reading';
import * as XLSX from 'xlsx';

const { pool, read, upload } = useReading();
const HEADER = ['sku', 'title', 'price'];
const PRICES = [
  ['Acme prices'],
  [],
  HEADER,
  ['A', 'Cable', 1.5],
  [],
  [277, 'two\nlines'],
  ['C', 'x', 'free', 'note'],
];
const SKIP = feedSpec({ onInvalid: 'skip' });

function workbook(sheets, hidden = []) {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), name);
  book.Workbook = { Sheets: book.SheetNames.map((name) => ({ Hidden: Number(hidden.includes(name)) })) };
  return XLSX.write(book, { type: 'buffer', bookType: 'xlsx' });
}

test("an xls file's texts are read from all of their records", async () => {
  const rows = Array.from({ length: 600 }, (_, index) => [
    `K${index}`,
    `Кабель ${index} ${'x'.repeat(index % 90)}.`,
    1,
  ]);
  const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet([HEADER, ...rows]));
  const found = await read(XLSX.write(book, { type: 'buffer', bookType: 'xls', bookSST: true }));
  expect(found.rows).toEqual(rows.map(([sku, title]) => [sku, title, '1.00']));
});

test("the feed's columns find the sheet and the header, and rows keep their numbers", async () => {
  const content = workbook(
    { Notes: [['sku'], ['is the code']], Old: [HEADER, ['Z', 'x', 1]], Prices: PRICES },
    ['Old'],
  );
  const { rows, reading, problems, blobs, report } = await read(content, SKIP);
  expect(rows).toEqual([
    ['A', 'Cable', '1.50'],
    ['277', 'two\nlines', null],
  ]);
  expect(reading).toMatchObject({
    format: 'xlsx',
    sheet: 'Prices',
    headerRow: 3,
    ignoredSheets: ['Notes', 'Old'],
  });
  expect(problems).toMatchObject([{ row: 7, line: null, column: 'price' }]);
  const source = [];
  for await (const batch of readFileRows(blobs, report, [1, 4, 7]))
    source.push(...batch.map(({ cells }) => cells));
  expect(source).toEqual([['Acme prices'], ['A', 'Cable', '1.5'], ['C', 'x', 'free', 'note']]);
});

test('of two sheets that both fit, the feed must name one', async () => {
  const content = workbook({ May: [HEADER, ['A', 'x', 1]], June: [HEADER, ['A', 'x', 2]] });
  expect((await read(content)).problems).toMatchObject([
    { code: 'sheet.ambiguous', hint: expect.stringContaining('file.sheet') },
  ]);
  expect((await read(content, feedSpec({ file: { sheet: 'june' } }))).rows).toEqual([['A', 'x', '2.00']]);
  expect((await read(content, feedSpec({ file: { sheet: 'July' } }))).places).toEqual([
    ['sheet.not_found', null],
  ]);
});

test('a workbook is read alike after the same file, a similar one or none', async () => {
  const content = workbook({ Prices: PRICES });
  const { rows, counts, problems } = await read(content, SKIP);
  for (const earlier of [content, workbook({ Prices: PRICES.slice(0, 4) })]) {
    const { accepted: previous } = await read(earlier, SKIP);
    expect(await read(content, SKIP, { previous })).toMatchObject({ rows, counts, problems });
  }
});

test('a number is shown so that it reads back the same, and can be corrected as it was shown', async () => {
  const spec = feedSpec({ file: { decimal: ',' } });
  const content = workbook({ Prices: [HEADER, ['A', 'x', 1.234]] });
  const { blobs, report } = await read(content, spec);
  const shown = [];
  for await (const [{ cells }] of readFileRows(blobs, report, [2])) shown.push(cells[2]);
  expect(shown).toEqual(['1,2340']);
  const corrections = [{ kind: 'alike', field: 'price', from: shown[0], value: '1,23' }];
  expect((await read(content, spec, { corrections })).rows).toEqual([['A', 'x', '1.23']]);
});

test('the paths of a document match like headers', async () => {
  const { rows, set } = await read(
    '{"items": [{"SKU": "A", "title": "x", "price": 1.5}, {"SKU": "B", "price": 2}]}',
  );
  expect([rows[0], set.rowNumberAt(1)]).toEqual([['A', 'x', '1.50'], 2]);
});

describe('with no feed, a sample', () => {
  const sample = async (content, rows, settings = {}) =>
    sampleFile(pool, { file: await upload(content), settings, rows });

  test('finds the delimiter and the header below a title', async () => {
    const content = 'Acme, Inc.\n\nCode;Name;Price\nA;x;1,50\nB;y;2,50\n';
    expect(await sample(content, 1)).toMatchObject({
      format: 'csv',
      delimiter: ';',
      headerRow: 3,
      headers: ['Code', 'Name', 'Price'],
      above: [{ rowNumber: 1, cells: ['Acme, Inc.'] }],
      records: [['A', 'x', '1,50']],
      whole: false,
    });
    expect((await sample(content, 2)).whole).toBe(true);
    expect((await sample(content, 2, { headerRow: 4 })).headers).toEqual(['A', 'x', '1,50']);
  });

  test('finds the sheet with the table', async () => {
    expect(await sample(workbook({ Notes: [['Read me'], ['first']], Prices: PRICES }), 1)).toMatchObject({
      sheet: 'Prices',
      sheets: ['Notes', 'Prices'],
      headerRow: 3,
      records: [['A', 'Cable', { type: 'number', value: '1.5' }]],
    });
  });

  test('refuses bad bytes', async () => {
    await expect(sample(Buffer.from('a,b\nwei\xdf,1\n', 'latin1'), 5)).rejects.toThrow('not valid UTF-8');
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cellText } from '@feedwright/contracts';
import type { Cell } from '@feedwright/contracts';
import { readCells, readRecords, readWorkbook, refusalOf } from '@feedwright/testing/read-workbook';
import { utils } from 'xlsx';

const corpus = process.env.FEEDWRIGHT_CORPUS;
const file = (path: string) => readFileSync(join(corpus!, path));
const date = (value: string) => ({ type: 'date', value });

interface StoredCell {
  ref: string;
  type: string;
  value: string | null;
}
interface StoredSheet {
  name: string;
  state?: string;
  kind?: string;
  cells: StoredCell[];
  cellCount: number;
}

const dumps = (corpus ? readdirSync(join(corpus, 'workbooks')) : [])
  .filter((name) => name.endsWith('.expected.json'))
  .map((name) => ({
    name: name.replace('.expected.json', ''),
    sheets: JSON.parse(file(`workbooks/${name}`).toString()).sheets as StoredSheet[] | undefined,
  }));

/** What the stored numbers and durations that are formatted as dates in these files mean. */
const DATES: Record<string, string> = {
  '42735': '2021-01-01',
  '42736': '2021-01-02',
  '45000': '2023-03-15',
  '10.632060185185185': '255:10:10',
  '10.6320601851852': '255:10:10',
  PT10H10M10S: '10:10:10',
  'PT10H10M10.123456S': '10:10:10.123',
};

function expectedCell({ type, value }: StoredCell) {
  if (value === null) return { type: 'error', value: '' };
  if (type === 'text') return value;
  if (type === 'error') return { type, value };
  if (type !== 'number' || DATES[value]) return date(DATES[value] ?? value);
  return { type: 'number', value: Number(Number(value).toPrecision(15)) };
}

const comparable = (cell: Cell | undefined) =>
  typeof cell === 'object'
    ? { type: cell.type, value: cell.type === 'number' ? Number(cell.value) : cell.value }
    : cell;

(corpus ? describe : describe.skip)('the public corpus', () => {
  test('only two workbooks come without a dump of their cells, and each has a test below', () => {
    const names = dumps.filter(({ sheets }) => !sheets).map(({ name }) => name);
    expect(names).toEqual(['date.xlsb', 'pass_protected.xlsx']);
  });

  // The corpus names these cases, so without it one line stands for them.
  if (!corpus) {
    test.skip('each workbook gives its stored cells and no others', () => {});
    test.skip('each xlsx workbook streams to the cells that SheetJS finds in it', () => {});
  }

  for (const { name, sheets: stored } of dumps.filter(({ sheets }) => sheets)) {
    test(`${name} gives its stored cells and no others`, async () => {
      const { sheets } = await readWorkbook(file(`workbooks/${name}`));
      const worksheets = stored!.filter(({ kind }) => kind !== 'chartsheet');
      expect(sheets.map(({ name, hidden }) => [name, hidden])).toEqual(
        worksheets.map(({ name, state = 'visible' }) => [name, state !== 'visible']),
      );
      worksheets.forEach(({ cells, cellCount }, index) => {
        const found = new Map(
          sheets[index]!.rows.flatMap(({ rowNumber, cells }) =>
            cells.flatMap((cell, column) =>
              cell === '' ? [] : [[utils.encode_col(column) + rowNumber, cell]],
            ),
          ),
        );
        expect(cells.map(({ ref }) => [ref, comparable(found.get(ref) ?? '')])).toEqual(
          cells.map((cell) => [cell.ref, expectedCell(cell)]),
        );
        expect(found.size).toBe(cellCount - cells.filter(({ value }) => value === '').length);
      });
    });
  }

  // SheetJS drops a formula with no value from the first, and part of a text from the second.
  const MISREAD_BY_SHEETJS = /missing-v-node|richtext-after-plain/;
  const bothWays = [
    ...dumps
      .filter(({ name, sheets }) => sheets && name.endsWith('.xlsx'))
      .map(({ name }) => `workbooks/${name}`),
    'catalogs/foodsoft-articles.xlsx',
    'catalogs/swissmedic-packages.xlsx',
  ];
  for (const path of bothWays.filter((path) => !MISREAD_BY_SHEETJS.test(path))) {
    test(`${path} streams to the cells that SheetJS finds in it`, async () => {
      const filled = (sheets: { name: string; rows: unknown[] }[]) =>
        sheets.filter(({ rows }) => rows.length > 0).map(({ name, rows }) => ({ name, rows }));
      const streamed = await readWorkbook(file(path));
      // The xlsb reader hands any zipped workbook to SheetJS.
      const loaded = await readWorkbook(file(path), { as: 'xlsb' });
      expect(filled(streamed.sheets)).toEqual(filled(loaded.sheets));
    });
  }

  test('date.xlsb gives a date and a duration', async () => {
    const rows = await readCells(file('workbooks/date.xlsb'));
    expect([rows[0]![0], rows[2]![0]].map(comparable)).toEqual([date('2021-01-01'), date('255:10:10')]);
  });

  test('a workbook with a password gets its own message', async () => {
    expect(await refusalOf(file('workbooks/pass_protected.xlsx'))).toMatchObject({ code: 'file.password' });
  });

  test('a currency that only the format shows comes with the number', async () => {
    const rows = await readCells(file('workbooks/currency-formats-xlsx.xlsx'));
    expect(rows.slice(1).map((cells) => cells[3])).toEqual([
      { type: 'number', value: '0.5', currency: 'EUR' },
      { type: 'number', value: '10000', currency: 'CHF' },
    ]);
  });

  test('the Swissmedic list has 43 records below row 6, with the zeros that its codes show', async () => {
    const { name, rows } = (await readWorkbook(file('catalogs/swissmedic-packages.xlsx'))).sheets[0]!;
    const records = rows.filter(({ rowNumber }) => rowNumber > 6);
    expect([name, records.length]).toEqual(['Zugelassene Packungen', 43]);
    const keys = records.map(({ cells }) => [0, 1, 10].map((column) => cellText(cells[column]!)).join());
    expect(keys.slice(0, 2)).toEqual(['277,01,001', '277,01,002']);
    // One package is listed twice, and only one of its rows has the format that shows dosage 1 as 01.
    expect(keys.filter((key) => /^15219,0?1,068$/.test(key))).toEqual(['15219,1,068', '15219,01,068']);
  });

  test('the Odoo template has 7 records and a second sheet', async () => {
    const { format, sheets } = await readWorkbook(file('catalogs/odoo-product_customerinfo.xls'));
    expect([format, sheets.length, sheets[0]!.name, sheets[0]!.rows.length]).toEqual([
      'xls',
      2,
      'Template',
      8,
    ]);
    expect(sheets[0]!.rows[0]!.cells).toContain('Customer Product Code');
  });

  test('the Foodsoft list is the same as xlsx and as ods', async () => {
    const rows = await readCells(file('catalogs/foodsoft-articles.xlsx'));
    expect(rows).toHaveLength(5);
    expect(await readCells(file('catalogs/foodsoft-articles.ods'))).toEqual(rows);
  });

  test('the Yandex catalog has 5 offers', async () => {
    const records = await readRecords(file('catalogs/yandex-yml.xml'));
    expect(new Set(records.map((record) => record['@id'])).size).toBe(5);
    expect(records[0]).toMatchObject({
      '@id': '12395',
      price: '3970',
      'picture[2]': expect.stringMatching(/3858_big_2.jpg$/),
    });
  });
});

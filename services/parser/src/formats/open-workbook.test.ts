import { cellText } from '@feedwright/contracts';
import { readCells, readWorkbook, refusalOf } from '@feedwright/testing/read-workbook';
import { excelXmlFile, odsFile, writtenBySheetJs } from '@feedwright/testing/workbook-files';
import { utils } from 'xlsx';

const number = (value: string, more = {}) => ({ type: 'number', value, ...more });
const date = (value: string) => ({ type: 'date', value });
const NO_RESULT = { type: 'error', value: '' };

describe.each(['xlsx', 'xls', 'xlsb'] as const)('%s', (format) => {
  const sheet = utils.aoa_to_sheet([
    [
      'Кабель 32"',
      { t: 'n', v: 133.79999999999998 },
      { t: 'n', v: 277, z: '00000' },
      { t: 'n', v: 44283.104166666664, z: 'yyyy-mm-dd hh:mm' },
      null,
      true,
      { t: 'e', v: 0x2a },
    ],
  ]);

  test('gives the same cells as every other workbook format', async () => {
    const file = writtenBySheetJs(format, sheet);
    expect((await readWorkbook(file)).format).toBe(format);
    expect(await readCells(file)).toEqual([
      [
        'Кабель 32"',
        number('133.8'),
        number('277', { shown: '00277' }),
        date('2021-03-28T02:30:00'),
        '',
        true,
        { type: 'error', value: '#N/A' },
      ],
    ]);
  });

  test('is held to the limits on sheets and columns', async () => {
    const file = writtenBySheetJs(format, sheet, sheet);
    expect((await refusalOf(file, { limits: { sheets: 1 } })).message).toContain('limit: sheets');
    expect((await refusalOf(file, { limits: { columns: 6 } })).message).toContain('limit: columns');
  });

  test('is refused wherever it is cut, and never gives fewer rows', async () => {
    const rows = Array.from({ length: 300 }, (_, index) => [`item ${index}`, index]);
    const file = writtenBySheetJs(format, utils.aoa_to_sheet(rows));
    for (let length = 512; length < file.length - 512; length += 512) {
      expect((await refusalOf(file.subarray(0, length))).code).toBe('file.damaged');
    }
  });
});

describe('ods', () => {
  const table = (rows: string, attributes = '') =>
    `<table:table table:name="A"${attributes}>${rows}</table:table>`;
  const row = (cells: string, repeats = 1) =>
    `<table:table-row table:number-rows-repeated="${repeats}">${cells}</table:table-row>`;
  const cell = (attributes: string, content = '') =>
    `<table:table-cell ${attributes}>${content}</table:table-cell>`;
  const text = (content: string, attributes = '') => cell(attributes, `<text:p>${content}</text:p>`);

  test('codes, currencies, formulas and comments', async () => {
    const cells = [
      text('00277', 'office:value-type="float" office:value="277"'),
      text('2,50 €', 'office:value-type="currency" office:currency="EUR" office:value="2.5"'),
      text('#N/A', 'table:formula="of:=NA()" office:value-type="string" office:string-value=""'),
      cell('table:formula="of:=1"'),
      cell(
        '',
        '<office:annotation><text:p>note</text:p></office:annotation><text:p>a<text:span>b</text:span></text:p>',
      ),
    ];
    expect(await readCells(await odsFile(table(row(cells.join('')))))).toEqual([
      [
        number('277', { shown: '00277' }),
        number('2.5', { currency: 'EUR' }),
        { type: 'error', value: '#N/A' },
        NO_RESULT,
        'ab',
      ],
    ]);
  });

  test('a hidden sheet is marked', async () => {
    const styles =
      '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>';
    const { sheets } = await readWorkbook(
      await odsFile(table('', ' table:style-name="h"') + table(''), { styles }),
    );
    expect(sheets.map(({ hidden }) => hidden)).toEqual([true, false]);
  });

  test('empty repeats cost nothing, and filled ones are held to the limits', async () => {
    const endless = 'table:number-columns-repeated="999999999"';
    expect(await readCells(await odsFile(table(row(text('a')) + row(cell(endless), 999_999_999))))).toEqual([
      ['a'],
    ]);
    for (const [limit, rows] of [
      ['rows', row(text('a'), 999_999_999)],
      ['columns', row(text('a', endless))],
      ['cellCharacters', row(text('<text:s text:c="999999999"/>'))],
    ]) {
      expect((await refusalOf(await odsFile(table(rows!)))).message).toContain(`limit: ${limit}`);
    }
  });

  test('a password gets its own message', async () => {
    const file = await odsFile('', { manifest: '<manifest:encryption-data/>' });
    expect((await refusalOf(file)).code).toBe('file.password');
  });
});

describe('an HTML table', () => {
  test('cells stay text as a browser shows it, under the columns that merged cells leave', async () => {
    const page = `<html><head><style>td { color: red }</style></head><body><TABLE>
      <tr><th colspan=2>Item<th>Price
      <tr><td rowspan=2>00123<td>Nuts &amp;\n   <b>bolts</b><br> M8<td>1,50
      <tr><td>&nbsp;<td>1E5</TABLE></body></html>`;
    expect(await readCells(page)).toEqual([
      ['Item', '', 'Price'],
      ['00123', 'Nuts & bolts\nM8', '1,50'],
      ['00123', '', '1E5'],
    ]);
  });

  test('a merged cell says how wide it is in each of its rows, and ends with its group of rows', async () => {
    const { sheets } = await readWorkbook(`<table><thead><tr><th rowspan=9>Code<th colspan=2>Price
      <tbody><tr><td>A<td colspan=2 rowspan=0>5<tr style="display: none"><td>B<tfoot><tr><td>C<td>6</table>`);
    expect(sheets[0]!.rows).toEqual([
      { rowNumber: 1, cells: ['Code', 'Price'], spans: [[1, 2]] },
      { rowNumber: 2, cells: ['A', '5'], spans: [[1, 2]] },
      { rowNumber: 3, cells: ['B', '5'], spans: [[1, 2]], hidden: true },
      { rowNumber: 4, cells: ['C', '6'] },
    ]);
  });

  test('paragraphs in a cell are lines', async () => {
    expect(await readCells('<table><tr><td><div><p>a</p> <p>b</p></div>c</table>')).toEqual([['a\nb\nc']]);
  });

  test('a table inside a layout table is a sheet of its own', async () => {
    const { sheets } = await readWorkbook(
      '<table><tr><td>menu<td><table><tr><td>a<tr><td>b</table></td></tr></table>',
    );
    expect(sheets.map(({ rows }) => rows.map(({ cells }) => cells.map(cellText)))).toEqual([
      [['menu']],
      [['a'], ['b']],
    ]);
  });

  test('thousands of cells that never close their font tag are no nesting', async () => {
    expect(await readCells(`<table>${'<tr><td><font size=2>a'.repeat(2000)}</table>`)).toHaveLength(2000);
  });

  test('its declared encoding is used', async () => {
    const meta = '<meta http-equiv="Content-Type" content="text/html; charset=windows-1252">';
    expect(await readCells(Buffer.from(`<html>${meta}<table><tr><td>\x80</table>`, 'latin1'))).toEqual([
      ['€'],
    ]);
  });

  test('one that is cut short is refused', async () => {
    expect((await refusalOf('<table><tr><td>a</td></tr>')).code).toBe('file.damaged');
  });
});

describe('Excel 2003 XML', () => {
  const data = (type: string, value: string, attributes = '') =>
    `<Cell ${attributes}><Data ss:Type="${type}">${value}</Data></Cell>`;
  const workbook = (rows: string) =>
    excelXmlFile(`<Styles><Style ss:ID="z"><NumberFormat ss:Format="00000"/></Style></Styles>
      <Worksheet ss:Name="A"><Table>${rows}</Table></Worksheet>`);

  test('positions, merged cells, formats and formulas', async () => {
    const file = workbook(`<Row ss:Index="3">
      ${data('String', '<B>a</B> b', 'ss:MergeAcross="1"')}${data('Number', '277', 'ss:StyleID="z"')}
      ${data('DateTime', '2021-01-01T00:00:00.000', 'ss:Index="5"')}
      <Cell ss:Formula="=1"><Comment><ss:Data>note</ss:Data></Comment></Cell></Row>`);
    expect((await readWorkbook(file)).sheets[0]!.rows).toEqual([
      {
        rowNumber: 3,
        spans: [[0, 1]],
        cells: ['a b', '', number('277', { shown: '00277' }), '', date('2021-01-01'), NO_RESULT],
      },
    ]);
  });

  test('a huge row index and a missing end are refused', async () => {
    const file = workbook(`<Row ss:Index="4000000000">${data('String', 'a')}</Row>`);
    expect((await refusalOf(file)).message).toContain('limit: rows');
    expect((await refusalOf(workbook('').slice(0, -11))).message).toContain('cut short');
  });
});

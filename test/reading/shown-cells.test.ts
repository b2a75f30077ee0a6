import { feedSpec, useReading } from '@feedwright/testing/reading';
import { readWorkbook } from '@feedwright/testing/read-workbook';
import { excelXmlFile, odsFile, writtenBySheetJs, xlsxFile } from '@feedwright/testing/workbook-files';
import { escapeUTF8 } from 'entities/escape';
import { utils } from 'xlsx';

const { read } = useReading();

/** A stored number, its format, and the text that a German LibreOffice writes beside it. */
type Formatted = [value: number, format: string, shown: string, odsType?: string];
type Grid = (string | Formatted)[][];
interface Marks {
  merges?: string[];
  /** Row numbers. */
  hidden?: number[];
}

function merged({ merges = [] }: Marks, r: number, c: number) {
  const range = merges
    .map(utils.decode_range)
    .find(({ s, e }) => s.r <= r && r <= e.r && s.c <= c && c <= e.c);
  const covered = range !== undefined && (range.s.r !== r || range.s.c !== c);
  return { covered, down: range ? range.e.r - r : 0, across: range ? range.e.c - c : 0 };
}

function sheetOf(grid: Grid, { merges = [], hidden = [] }: Marks) {
  const sheet = utils.aoa_to_sheet(
    grid.map((row) =>
      row.map((cell) => (typeof cell === 'string' ? cell || null : { t: 'n', v: cell[0], z: cell[1] })),
    ),
  );
  sheet['!merges'] = merges.map(utils.decode_range);
  sheet['!rows'] = [];
  for (const row of hidden) sheet['!rows'][row - 1] = { hidden: true };
  return sheet;
}

function ods(grid: Grid, marks: Marks) {
  const cellXml = (cell: Grid[0][0], r: number, c: number) => {
    const { covered, down, across } = merged(marks, r, c);
    const name = covered ? 'table:covered-table-cell' : 'table:table-cell';
    const span = covered
      ? ''
      : ` table:number-rows-spanned="${down + 1}" table:number-columns-spanned="${across + 1}"`;
    if (typeof cell === 'string') return `<${name}${span}><text:p>${cell}</text:p></${name}>`;
    const [value, , shown, type = 'float'] = cell;
    const day = new Date(Date.UTC(1899, 11, 30 + Math.min(value, 99_999))).toISOString().slice(0, 10);
    const stored = type === 'date' ? `office:date-value="${day}"` : `office:value="${value}"`;
    return `<${name}${span} office:value-type="${type}" ${stored}><text:p>${shown}</text:p></${name}>`;
  };
  const rows = grid.map(
    (row, r) =>
      `<table:table-row${marks.hidden?.includes(r + 1) ? ' table:visibility="collapse"' : ''}>${row.map((cell, c) => cellXml(cell, r, c)).join('')}</table:table-row>`,
  );
  return odsFile(`<table:table table:name="A">${rows.join('')}</table:table>`);
}

function excelXml(grid: Grid, marks: Marks) {
  let styles = '';
  const cellXml = (cell: Grid[0][0], r: number, c: number) => {
    const { covered, down, across } = merged(marks, r, c);
    if (covered) return '';
    const start = `<Cell ss:Index="${c + 1}" ss:MergeDown="${down}" ss:MergeAcross="${across}"`;
    if (typeof cell === 'string') return `${start}><Data ss:Type="String">${cell}</Data></Cell>`;
    styles += `<Style ss:ID="s${r}_${c}"><NumberFormat ss:Format="${escapeUTF8(cell[1])}"/></Style>`;
    return `${start} ss:StyleID="s${r}_${c}"><Data ss:Type="Number">${cell[0]}</Data></Cell>`;
  };
  const rows = grid.map(
    (row, r) =>
      `<Row ss:Hidden="${Number(marks.hidden?.includes(r + 1) ?? 0)}">${row.map((cell, c) => cellXml(cell, r, c)).join('')}</Row>`,
  );
  return excelXmlFile(
    `<Styles>${styles}</Styles><Worksheet ss:Name="A"><Table>${rows.join('')}</Table></Worksheet>`,
  );
}

const bySheetJs = (format: 'xlsx' | 'xls' | 'xlsb') => (grid: Grid, marks: Marks) =>
  writtenBySheetJs(format, sheetOf(grid, marks));
const WRITERS = { xlsx: bySheetJs('xlsx'), xls: bySheetJs('xls'), xlsb: bySheetJs('xlsb'), ods, excelXml };

const specOf = (value: object, rules = {}) =>
  feedSpec({ onInvalid: 'skip', columns: { value: rules } }, { fields: { sku: { type: 'text' }, value } });
const money = { type: 'decimal', scale: 2 };
const plain = (value: number): Formatted => [value, 'General', String(value).replace('.', ',')];

describe.each(Object.entries(WRITERS))('%s', (format, writer) => {
  async function column(cells: Grid[0], field: object, rules = {}) {
    const file = await writer([['sku', 'value'], ...cells.map((cell, row) => [`K${row}`, cell])], {});
    const { rows, problems } = await read(file, specOf(field, rules));
    return [...rows!.map(([, value]) => value), ...problems.map(({ code }) => code)];
  }

  test('text is what the sheet shows, ungrouped and never rounded', async () => {
    const cases: [Formatted, string][] = [
      [[815, '"ZX-"00000', 'ZX-00815'], 'ZX-00815'],
      [[47.3, '000.00', '047,30'], '047.30'],
      [[47.3, '0.00', '47,30'], '47.30'],
      [[7654321, '00\\.000\\.00', '76.543.21'], '76.543.21'],
      [[7654321, '#,##0', '7.654.321'], '7654321'],
      [[7654.5, '#,##0.00', '7.654,50'], '7654.50'],
      [[1.239, '0.00', '1,24'], '1.239'],
      [[4006381333931, '0.00E+00', '4,01E+12'], '4006381333931'],
      [[1.75, '# ?/?', '1 3/4'], '1 3/4'],
      [[0.05, '0%', '5%', 'percentage'], '5%'],
      [[46151, 'd-mmm', '9-May', 'date'], '9-May'],
      [plain(2.5), '2.5'],
    ];
    expect(
      await column(
        cases.map(([cell]) => cell),
        { type: 'text' },
      ),
    ).toEqual(cases.map(([, text]) => text));
  });

  test('amounts and dates are what the sheet stores', async () => {
    expect(
      await column(
        [
          [2.5, '0.0" kg"', '2,5 kg'],
          [0.75, '# ?/?', '3/4'],
        ],
        money,
      ),
    ).toEqual(['2.50', '0.75']);
    expect(await column([[46151, 'd-mmm', '9-May', 'date']], { type: 'date' })).toEqual(['2026-05-09']);
  });

  test('a percentage needs the setting, and then has one value however it is written', async () => {
    const cells: Grid[0] = [[0.07, '0%', '7%', 'percentage'], [7, '0"%"', '7%'], '7 %'];
    expect(await column(cells, money)).toEqual(Array(3).fill('cell.percent'));
    expect(await column(cells, { type: 'integer' }, { percent: 'points' })).toEqual(['7', '7', '7']);
    expect(await column(cells, money, { percent: 'fraction' })).toEqual(['0.07', '0.07', '0.07']);
  });

  test('an amount that is shown in cents is a problem, unless its digits are asked for', async () => {
    const cells: Grid[0] = [[45, '0"¢"', '45¢'], '45¢'];
    expect(await column(cells, money)).toEqual(['cell.minor_unit', 'cell.minor_unit']);
    expect(await column(cells, { type: 'integer' }, { extract: '^(\\d+)¢$' })).toEqual(['45', '45']);
  });

  test('a heading names each column under it, and an amount fills each that it covers', async () => {
    const grid: Grid = [
      ['sku', 'Price', '', ''],
      ['', 'Net', 'Gross', 'Note'],
      ['Boots', '', '', ''],
      ['A', plain(30), '', 'new'],
    ];
    const spec = feedSpec(
      {
        file: { headerRows: 2 },
        ignoreRows: { empty: ['net'] },
        columns: { net: 'Price / Net', gross: 'Price / Gross', note: 'Note' },
      },
      { fields: { sku: { type: 'text' }, net: money, gross: money, note: { type: 'text' } } },
    );
    const { rows, counts } = await read(
      await writer(grid, { merges: ['A1:A2', 'B1:C1', 'A3:D3', 'B4:C4'] }),
      spec,
    );
    expect(rows).toEqual([['A', '30.00', '30.00', 'new']]);
    expect(counts.ignored).toBe(1);
  });

  // SheetJS writes no row settings into an xls file.
  if (format !== 'xls')
    test('hidden rows are read, and counted', async () => {
      const grid = [['note'], ['sku', 'value'], ['A', 'a'], ['B', 'b'], ['C', 'c']];
      const { rows, reading } = await read(
        await writer(grid, { hidden: [1, 3, 5] }),
        specOf({ type: 'text' }),
      );
      expect(rows).toHaveLength(3);
      expect(reading).toMatchObject({
        hiddenRows: 2,
        notes: ['2 hidden rows of the sheet, read like the others'],
      });
    });

  test('every row of a merge has its value, and nothing under it is read', async () => {
    const grid: Grid = [
      ['Spring list', '', ''],
      ['', '', ''],
      ['sku', 'title', 'price'],
      ['A', 'Boot', plain(30)],
      ['B', '', plain(99)],
      ['C', 'Clog', ''],
      ['D', 'Sock', ''],
      ['E', 'Lace', plain(2)],
      ['', '', ''],
    ];
    const merges = ['C4:C6', 'A1:C2', 'B4:B5', 'A8:A9', 'B8:B9', 'C8:C9'];
    const file = await writer(grid, { merges });
    expect((await read(file)).rows).toEqual([
      ['A', 'Boot', '30.00'],
      ['B', 'Boot', '30.00'],
      ['C', 'Clog', '30.00'],
      ['D', 'Sock', null],
      ['E', 'Lace', '2.00'],
    ]);
    expect((await readWorkbook(file)).sheets[0]!.rows[0]).toEqual({
      rowNumber: 1,
      cells: ['Spring list'],
      spans: [[0, 2]],
    });
  });
});

test('xlsx merges are found wherever a chunk of the sheet ends', async () => {
  const rows = Array.from({ length: 40_000 }, (_, row) => row + 1);
  const file = await xlsxFile({
    sheetData: rows
      .map((row) => `<row><c><v>${row}</v></c>${row % 2 ? `<c><v>${row}</v></c>` : ''}</row>`)
      .join(''),
    merges: rows.flatMap((row) => (row % 2 ? [`B${row}:B${row + 1}`, `C${row}:D${row}`] : [])).reverse(),
  });
  const found = (await readWorkbook(file)).sheets[0]!.rows;
  expect(found.filter(({ cells }) => cells.length === 2)).toHaveLength(rows.length);
});

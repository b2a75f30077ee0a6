import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cellText, DEFAULT_LIMITS } from '@feedwright/contracts';
import { generateXlsx } from '@feedwright/testing/generate-xlsx';
import { readCells, readWorkbook, refusalOf } from '@feedwright/testing/read-workbook';
import { xlsxFile } from '@feedwright/testing/workbook-files';
import { openXlsx } from './open-xlsx';

const NO_RESULT = { type: 'error', value: '' };
const number = (value: string) => ({ type: 'number', value });
const row = (cells: string, more = {}) => xlsxFile({ sheetData: `<row>${cells}</row>`, ...more });

test('a large sheet comes back whole, also after a reader has left it early', async () => {
  const scratchFolder = await mkdtemp(join(tmpdir(), 'feedwright-xlsx-'));
  const path = join(scratchFolder, 'large.xlsx');
  const rows = Array.from({ length: 5000 }, (_, index) => [
    `00${index}`,
    ` <Кабель> & 😀 ${index}`,
    index / 100,
    'MAR 3',
  ]);
  await generateXlsx(path, rows);
  const workbook = await openXlsx(path, { settings: {}, limits: DEFAULT_LIMITS, scratchFolder });
  try {
    for await (const batch of workbook.sheets[0]!.rows()) {
      expect(batch.length).toBeLessThan(1000);
      break;
    }
    const read = [];
    for await (const batch of workbook.sheets[0]!.rows())
      read.push(...batch.map(({ cells }) => cells.map(cellText)));
    expect(read).toEqual(rows.map((cells) => cells.map(String)));
    expect((await refusalOf((await readFile(path)).subarray(0, 50_000))).code).toBe('file.damaged');
  } finally {
    await workbook.close();
    await rm(scratchFolder, { recursive: true });
  }
});

test('a formula gives its cached value, and is a problem when it has none', async () => {
  const cells = '<c><f>1</f><v>0</v></c><c t="str"><f>""</f><v></v></c><c><f>1</f><v/></c><c><f>1</f></c>';
  expect(await readCells(await row(cells))).toEqual([[number('0'), '', NO_RESULT, NO_RESULT]]);
});

test('the 0 that stands in for a formula that was never calculated is not a value', async () => {
  const properties = '<calcPr fullCalcOnLoad="1"/>';
  const file = await row('<c><f>B1*2</f><v>0</v></c><c><v>0</v></c><c><f>B1+3</f><v>3</v></c>', {
    properties,
  });
  expect(await readCells(file)).toEqual([[NO_RESULT, number('0'), number('3')]]);
});

test('references, line endings and Office escapes in text are decoded once', async () => {
  const file = await row('<c t="inlineStr"><is><t>&#x1F600;&amp;lt;\r\n_x005F_x000D_</t></is></c>');
  expect(await readCells(file)).toEqual([['😀&lt;\n_x000D_']]);
});

test('a format that holds > is read wherever the pieces of the file happen to end', async () => {
  const formats = Array(9000).fill('[>0]00000;0');
  const file = await row('<c s="9000"><v>7</v></c>', { formats });
  expect(await readCells(file)).toEqual([[{ ...number('7'), shown: '00007' }]]);
});

test('formatting out to the last row and column is no content', async () => {
  const sheetData =
    '<row r="3"><c r="B3"><v>1</v></c><c r="XFD3" s="0"/></row><row r="1048576"><c s="0"/></row>';
  const { sheets } = await readWorkbook(await xlsxFile({ sheetData }), { limits: { rows: 10 } });
  expect(sheets[0]!.rows).toEqual([{ rowNumber: 3, cells: ['', number('1')] }]);
});

test.each([
  ['limit: rows', '<row r="4000000000"><c><v>1</v></c></row>'],
  ['limit: columns', '<row><c r="ZZZZZZZ1"><v>1</v></c></row>'],
  ['limit: cellCharacters', `<row><c t="inlineStr"><is><t>${'x'.repeat(101)}</t></is></c></row>`],
  ['limit: cellCharacters', `<!--${'x'.repeat(2 ** 21)}`],
  ['limit: nestingDepth', '<x>'.repeat(100)],
  ['out of order', '<row r="2"/><row r="2"/>'],
  ['no place of its own', '<row><c r="A1"><v>1</v></c><c r="A1"><v>2</v></c></row>'],
  ['text that is missing', '<row><c t="s"><v>0</v></c></row>'],
  ['closing tag mismatch', '<row><c><v>1</v></c>'],
])('a sheet is refused with "%s"', async (words, sheetData) => {
  const { message } = await refusalOf(await xlsxFile({ sheetData }), { limits: { cellCharacters: 100 } });
  expect(message).toContain(words);
});

test('shared texts that would not fit in memory are refused by that limit', async () => {
  const file = await row('<c t="s"><v>0</v></c>', {
    sharedStrings: `<si><t>${'x'.repeat(999)}</t></si>`.repeat(999),
  });
  expect((await refusalOf(file, { limits: { readerMemoryMb: 1 } })).message).toContain('readerMemoryMb');
});

import { readdirSync } from 'node:fs';
import { readFileRows } from '@feedwright/api/commands/imports/file-rows';
import { feedSpec, useReading } from '@feedwright/testing/reading';
import { xlsxFile } from '@feedwright/testing/workbook-files';

const { read } = useReading();
const SKIP = feedSpec({ onInvalid: 'skip' });
const LAST_ROW = 3_000;
const BAD_ROWS = [700, 1_901, 2_998];

/** Some rows are longer than a block, which makes a segment's reader look past its end. */
const titleOf = (row) => `${row} `.padEnd(row % 50 === 1 ? 30_000 : 2_000, row % 50 === 1 ? '語' : 'x');
const notesOf = (row) => (row % 50 === 1 ? [titleOf(row)] : []);
const rowXml = (row, cells) =>
  `<row r="${row}">${cells.map((text) => `<c t="str"><v>${text}</v></c>`).join('')}</row>`;

/** Several segments of text. Every seventh row is empty. */
const ROWS = Array.from({ length: LAST_ROW - 1 }, (_, index) => index + 2).filter((row) => row % 7 !== 3);
const workbook = (priceOf, tail = '') =>
  xlsxFile({
    sheetData:
      rowXml(1, ['sku', 'title', 'price', 'notes']) +
      ROWS.map((row) => rowXml(row, [`S${row}`, titleOf(row), priceOf(row), ...notesOf(row)])).join('') +
      tail,
  });

test('a workbook that is validated while it is read keeps its rows, their order and their numbers', async () => {
  const first = await read(await workbook((row) => (BAD_ROWS.includes(row) ? 'free' : row)), SKIP);
  expect(first.problems.map(({ row }) => row)).toEqual(BAD_ROWS);
  const expected = ROWS.map((row) => [`S${row}`, titleOf(row), `${row}.00`]);
  expect(first.rows).toEqual(expected.filter((_, index) => !BAD_ROWS.includes(ROWS[index])));
  const quoted = [];
  for await (const batch of readFileRows(first.blobs, first.report, BAD_ROWS))
    quoted.push(...batch.map(({ cells }) => cells.slice(0, 3)));
  expect(quoted).toEqual(BAD_ROWS.map((row) => [`S${row}`, titleOf(row), 'free']));

  const next = await read(await workbook((row) => row), SKIP, { previous: first.accepted });
  expect(next.rows).toEqual(expected);
});

test('damage at the end of a sheet refuses it, though its first segments were read', async () => {
  const { accepted, places, folder } = await read(await workbook((row) => row, '<row r="2"/>'), SKIP);
  expect([accepted, places]).toEqual([undefined, [['file.damaged', null]]]);
  expect(readdirSync(`${folder}parser`).filter((name) => name.startsWith('text'))).toEqual([]);
});

import { createReadStream, createWriteStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { escapeUTF8 } from 'entities/escape';
import { utils, write, type BookType } from 'xlsx';
import { feedRows, HEADERS, mapRows, type Row } from '../feed';
import { csvFeed, input, textInput, xlsxFeed } from '../inputs';
import { printTable, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig } from '../rig';

const XLS_ROWS_MAX = 65_535;
/** SheetJS takes 16 KB a cell to write one. */
const XLSB_ROWS_MAX = 25_000;

const workbook = (bookType: BookType) => (rows: number) =>
  input(`rows-${rows}.${bookType}`, (path) => {
    const sheet = utils.aoa_to_sheet([HEADERS, ...feedRows({ rows })], { dense: true });
    return writeFile(
      path,
      write(utils.book_new(sheet, 'Catalog'), { type: 'buffer', bookType, compression: true, bookSST: true }),
    );
  });

function document(extension: string, [opening, separator, closing]: string[], record: (row: Row) => string) {
  return (rows: number) =>
    textInput(`rows-${rows}.${extension}`, function* () {
      yield opening!;
      yield* mapRows(feedRows({ rows }), (row, index) => (index > 0 ? separator : '') + record(row));
      yield closing!;
    });
}
const json = (row: Row) =>
  JSON.stringify(Object.fromEntries(HEADERS.map((name, index) => [name, row[index]])));
const element = (name: string, content: string) => `<${name}>${content}</${name}>`;
const elements = (row: Row, nameOf: (index: number) => string) =>
  row.map((cell, index) => element(nameOf(index), escapeUTF8(String(cell)))).join('');

const FORMATS: { name: string; make(rows: number): Promise<string>; streams?: boolean; rowsMax?: number }[] =
  [
    { name: 'CSV', make: (rows) => csvFeed({ rows }), streams: true },
    {
      name: 'CSV in gz',
      make: (rows) =>
        input(`rows-${rows}.csv.gz`, async (path) =>
          pipeline(createReadStream(await csvFeed({ rows })), createGzip(), createWriteStream(path)),
        ),
      streams: true,
    },
    { name: 'xlsx', make: (rows) => xlsxFeed({ rows }), streams: true },
    { name: 'xlsb', make: workbook('xlsb'), rowsMax: XLSB_ROWS_MAX },
    { name: 'xls', make: workbook('xls'), rowsMax: XLS_ROWS_MAX },
    { name: 'ods', make: workbook('ods') },
    {
      name: 'HTML table',
      make: document(
        'html',
        [
          `<html><table>${element(
            'tr',
            elements(HEADERS, () => 'th'),
          )}`,
          '\n',
          '</table></html>',
        ],
        (row) =>
          element(
            'tr',
            elements(row, () => 'td'),
          ),
      ),
    },
    {
      name: 'XML',
      make: document('xml', ['<items>', '\n', '</items>'], (row) =>
        element(
          'item',
          elements(row, (index) => HEADERS[index]!),
        ),
      ),
      streams: true,
    },
    { name: 'JSON', make: document('json', ['[', ',\n', ']'], json), streams: true },
    { name: 'JSON Lines', make: document('jsonl', ['', '\n', '\n'], json), streams: true },
  ];

/** A first load in each format. One run each. */
export async function formats({ rows: large }: BenchOptions) {
  const sizes = [large / 100, large / 10, large];
  const results: string[][] = [];
  for (const { name, make, streams, rowsMax = Infinity } of FORMATS) {
    const cells = [name];
    for (const size of streams ? sizes : sizes.slice(0, 2)) {
      const rows = Math.min(size, rowsMax);
      const file = await make(rows);
      const { seconds, megabytes, counts } = await withRig(openRig('command'), (rig) => rig.import(file));
      if (counts.added !== rows) throw new Error(`${name} added ${counts.added} of ${rows} rows.`);
      cells.push(`${time(seconds)}, ${whole(megabytes)} MB${rows < size ? ` (${whole(rows)} rows)` : ''}`);
    }
    results.push(cells);
  }
  printTable('Formats, first load', ['Format', ...sizes.map((rows) => `${whole(rows)} rows`)], results);
}

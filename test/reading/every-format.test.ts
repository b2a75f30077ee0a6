import { feedSpec, useReading } from '@feedwright/testing/reading';
import { odsFile, xlsxFile } from '@feedwright/testing/workbook-files';
import { escapeUTF8 as escape } from 'entities/escape';
import fc from 'fast-check';

const { read } = useReading();

/** A cell as a person sees it, the value that it means, and how a workbook stores it if that is not as text. */
interface Shown {
  text: string;
  value: string | null;
  stored?: { number: number; format: string; ods: string };
  /** The rows that it is merged over; 0 if a cell above covers it. */
  span?: number;
}

const HEADERS = ['sku', 'title', 'price', 'vat', 'since'];
const spec = feedSpec(
  {
    columns: { title: 'title', price: 'price', vat: { percent: 'points' }, since: 'since' },
    file: { decimal: '.' },
  },
  {
    fields: {
      sku: { type: 'text' },
      title: { type: 'text' },
      price: { type: 'decimal', scale: 2 },
      vat: { type: 'decimal', scale: 1 },
      since: { type: 'date' },
    },
  },
);

const plain = (text: string): Shown => ({ text, value: text || null });
const number = (text: string, value: string, number: number, format: string, type = 'float'): Shown => ({
  text,
  value,
  stored: { number, format, ods: `office:value-type="${type}" office:value="${number}"` },
});

const padded = (n: number) => String(n).padStart(5, '0');
const CODES = [
  (n) => plain(`a/${n}`),
  (n) => number(`${n}`, `${n}`, n, 'General'),
  (n) => number(padded(n), padded(n), n, '00000'),
  (n) => number(`AB-${padded(n)}`, `AB-${padded(n)}`, n, '"AB-"00000'),
  (n) => number(`${padded(n)}.10`, `${padded(n)}.10`, n + 0.1, '00000.00'),
];
const words = fc.array(fc.constantFrom('Tea', 'Tür', '茶', '3"', '<b>', 'a&b', 'x,y;z', "l'eau", '12'), {
  minLength: 1,
  maxLength: 3,
});
const title = fc
  .array(words, { minLength: 1, maxLength: 2 })
  .map((lines) => plain(lines.map((line) => line.join(' ')).join('\n')));
const price = fc.tuple(fc.nat(99_999_999), fc.nat(3)).map(([cents, style]) => {
  const [amount, value] = [cents / 100, (cents / 100).toFixed(2)];
  const grouped = amount.toLocaleString('en-US', { minimumFractionDigits: 2 });
  const [text, format] = [
    [`${amount}`, 'General'],
    [value, '0.00'],
    [grouped, '#,##0.00'],
    [`${grouped} €`, '#,##0.00 "€"'],
  ][style];
  return number(text, value, amount, format);
});
const vat = fc
  .nat(999)
  .map((n) => number(`${(n / 10).toFixed(1)}%`, (n / 10).toFixed(1), n / 1000, '0.0%', 'percentage'));
const since = fc.integer({ min: 30_000, max: 60_000 }).map((serial): Shown => {
  const day = new Date(Date.UTC(1899, 11, 30 + serial)).toISOString().slice(0, 10);
  const ods = `office:value-type="date" office:date-value="${day}"`;
  return { ...plain(day), stored: { number: serial, format: 'yyyy-mm-dd', ods } };
});

/** A cell, an empty one, or null for one that is merged with the cell above. */
const anyOf = (cell: fc.Arbitrary<Shown>) =>
  fc.oneof(cell, cell, cell, fc.constant(null), fc.constant(plain('')));
const tables = fc
  .array(fc.tuple(fc.constantFrom(...CODES), ...[title, price, vat, since].map(anyOf)), {
    minLength: 15,
    maxLength: 40,
  })
  .map((drawn) => {
    const tops: Shown[] = [];
    return drawn.map(([code, ...rest], row) =>
      [code(row + 1), ...rest].map((cell, column): Shown => {
        if (cell || row === 0) return (tops[column] = { ...(cell ?? plain('')), span: 1 });
        tops[column].span++;
        return { ...tops[column], span: 0 };
      }),
    );
  });

const withHeader = (rows: Shown[][]) => [HEADERS.map((header) => ({ ...plain(header), span: 1 })), ...rows];
const each = <T>(items: T[], write: (item: T, index: number) => string) => items.map(write).join('');
const withBreaks = (text: string) => escape(text).replaceAll('\n', '<br/>');
const objects = (rows: Shown[][]) =>
  rows.map((row) => Object.fromEntries(row.map(({ text }, column) => [HEADERS[column], text || null])));

const WRITERS: Record<string, (rows: Shown[][]) => string | Promise<Buffer>> = {
  csv: (rows) =>
    each(withHeader(rows), (row) => `${row.map(({ text }) => `"${text.replaceAll('"', '""')}"`).join()}\n`),
  xlsx(rows) {
    const formats = [...new Set(rows.flat().flatMap(({ stored }) => stored?.format ?? []))];
    const merges: string[] = [];
    const sheetData = each(withHeader(rows), (row, index) => {
      const cells = each(row, ({ text, stored, span }, column) => {
        const at = (rowIndex: number) => 'ABCDE'[column] + (rowIndex + 1);
        if (span > 1) merges.push(`${at(index)}:${at(index + span - 1)}`);
        if (span === 0 || text === '') return '';
        return stored
          ? `<c r="${at(index)}" s="${formats.indexOf(stored.format) + 1}"><v>${stored.number}</v></c>`
          : `<c r="${at(index)}" t="inlineStr"><is><t>${escape(text)}</t></is></c>`;
      });
      return `<row r="${index + 1}">${cells}</row>`;
    });
    return xlsxFile({ sheetData, formats, merges });
  },
  ods(rows) {
    const cell = ({ text, stored, span }: Shown) =>
      span === 0
        ? '<table:covered-table-cell><text:p>unseen</text:p></table:covered-table-cell>'
        : `<table:table-cell table:number-rows-spanned="${span}" ${stored?.ods ?? ''}>${each(text.split('\n'), (line) => `<text:p>${escape(line)}</text:p>`)}</table:table-cell>`;
    const body = each(withHeader(rows), (row) => `<table:table-row>${each(row, cell)}</table:table-row>`);
    return odsFile(`<table:table table:name="Items">${body}</table:table>`);
  },
  html: (rows) =>
    `<table>${each(withHeader(rows), (row) => `<tr>${each(row, ({ text, span }) => (span ? `<td rowspan=${span}>${withBreaks(text)}` : ''))}`)}</table>`,
  xml: (rows) =>
    `<all>${each(rows, (row) => `<item>${each(row, ({ text }, column) => `<${HEADERS[column]}>${withBreaks(text)}</${HEADERS[column]}>`)}</item>`)}</all>`,
  json: (rows) => JSON.stringify({ items: objects(rows) }),
  jsonl: (rows) => each(objects(rows), (item) => `${JSON.stringify(item)}\n`),
};

test.each(Object.keys(WRITERS))(
  'a table with number formats and merges gives the same items as %s',
  (format) =>
    fc.assert(
      fc.asyncProperty(tables, async (table) => {
        const { problems, rows, reading } = await read(await WRITERS[format](table), spec);
        expect(problems).toEqual([]);
        expect(reading.format).toBe(format);
        expect(rows).toEqual(table.map((row) => row.map(({ value }) => value)));
      }),
      { seed: 15, numRuns: 12, endOnFailure: true },
    ),
);

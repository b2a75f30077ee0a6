import { buffer } from 'node:stream/consumers';
import { catalogSchema, feedSchema } from '@feedwright/contracts';
import { until } from '@feedwright/testing/until';
import * as XLSX from 'xlsx';
import { rowXml } from './sheet-xml';
import { writeCsv } from './write-csv';
import { writeTemplate } from './write-template';
import { writeXlsx } from './write-xlsx';

async function* batches(...all) {
  yield* all;
}
const specOf = (fields, feed = {}) => ({
  catalog: catalogSchema.parse({ key: ['sku'], fields: { sku: { type: 'text' }, ...fields } }),
  feed: feedSchema.parse({ catalog: 'products', mode: 'snapshot', ...feed }),
  basis: '',
});
const rowsOf = (sheet) => XLSX.utils.sheet_to_json(sheet, { header: 1, defval: '', range: 0 });

test('CSV has a byte order mark, and no cell or header starts a formula', async () => {
  const rows = [
    ['+1+1', ' =1'],
    ['@SUM(A1)', '-2+3'],
    ['-2.5', null],
  ];
  expect((await buffer(writeCsv(['=A', 'b'], batches(rows)))).toString()).toBe(
    "\ufeff'=A,b\r\n'+1+1,' =1\r\n'@SUM(A1),'-2+3\r\n-2.5,\r\n",
  );
});

test('workbook cells are text, whatever they look like', async () => {
  const bytes = await buffer(writeXlsx(['a'], batches([['=1+1'], ['00123']], [], [['_x0041_']])));
  const { A2, A3, A4 } = XLSX.read(bytes, { cellNF: true }).Sheets.Sheet1;
  expect([A2, A3, A4].map(({ t, v, z, f }) => [t, v, z, f])).toEqual(
    ['=1+1', '00123', '_x0041_'].map((text) => ['s', text, '@', undefined]),
  );
});

test('what a workbook cannot hold is refused', async () => {
  expect(rowXml(['a'], 1_048_576)).toContain('A1048576');
  expect(() => rowXml(['a'], 1_048_577)).toThrow('at most 1048576 rows');
  await expect(buffer(writeXlsx(['a'], batches([['x'.repeat(32_768)]])))).rejects.toMatchObject({
    code: 'request.invalid',
    message: expect.stringContaining('A2'),
  });
});

test('a workbook is written while rows arrive, and lets go of them when its reader leaves', async () => {
  let released = false;
  async function* endless() {
    try {
      for (let n = 0; ; n++) yield Array.from({ length: 100 }, (_, at) => [String(n * 100 + at)]);
    } finally {
      released = true;
    }
  }
  let bytes = 0;
  for await (const chunk of writeXlsx(['n'], endless())) if ((bytes += chunk.length) > 100_000) break;
  await until(() => released, 'the rows to be released');
  expect(released).toBe(true);
});

test("a template has the feed's headers where the feed looks for them, with lists and a version", async () => {
  const spec = specOf(
    {
      price: { type: 'decimal', scale: 2, description: 'Without VAT' },
      unit: { type: 'enum', values: ['kg', 'box, small'] },
      currency: { type: 'text' },
      notes: { type: 'text', owner: 'shop' },
    },
    {
      columns: {
        sku: ['Article', 'SKU'],
        price: { from: 'Net', at: 'D' },
        unit: 'Unit',
        currency: { value: 'EUR' },
      },
      file: { sheet: 'Prices & more', headerRow: 2 },
    },
  );
  const book = XLSX.read(await writeTemplate(spec, { feed: 'acme', version: 7 }), { bookFiles: true });
  const [items, guide] = book.SheetNames.map((name) => rowsOf(book.Sheets[name]));
  const lists = book.Sheets['Template lists'];
  expect(book.SheetNames[0]).toBe('Prices & more');
  expect(items[1]).toEqual(['Article', 'Unit', '', 'Net']);
  expect(guide[0]).toEqual(['Template for the feed acme, version 7']);
  expect(guide.at(-1)).toEqual(['Column D, Net: a number; at most 2 decimals; Without VAT']);
  expect([lists.B1.v, lists.B2.v]).toEqual(['kg', 'box, small']);
  const xml = Buffer.from(book.files['xl/worksheets/sheet1.xml'].content).toString();
  expect(xml).toMatch(/<col min="1"[^>]*style="1"/);
  expect(xml).toContain(`sqref="B3:B1048576"><formula1>'Template lists'!$B$1:$B$2<`);
});

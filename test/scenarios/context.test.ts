import { buffer } from 'node:stream/consumers';
import { useInstallation } from '@feedwright/testing/installation';
import * as XLSX from 'xlsx';

const installation = useInstallation();

const text = { type: 'text' };
const definition = (feed = {}) => ({
  catalogs: {
    products: {
      key: ['sku'],
      fields: { sku: text, title: text, brand: text, category: text, price: { type: 'decimal', scale: 2 } },
    },
  },
  feeds: {
    acme: {
      catalog: 'products',
      mode: 'partial',
      file: { sheet: '*' },
      columns: {
        title: { from: 'Title', fillDown: true },
        price: 'Price',
        brand: '$sheet',
        category: '$heading',
      },
      guards: { maxJump: { price: '50%' }, maxRejected: '100%' },
      ...feed,
    },
  },
});

function workbook(sheets) {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), name);
  return XLSX.write(book, { type: 'buffer', bookType: 'xlsx' });
}
const list = (price, ...more) =>
  workbook({
    Cover: [['Spring list']],
    Bosch: [['SKU', 'Title', 'Price'], ['Drills'], ['B1', 'Drill', 10], ['B2', '', 20]],
    Makita: [['Makita'], ['Price', 'SKU', 'Title'], ['Saws'], [30, 'M1', 'Saw'], [price, 'M2', ''], ...more],
  });

test('problems, corrections, the preview, holds and history name the sheet and its own row', async () => {
  const shop = await installation.shop(definition());
  const twice = await shop.send('acme', list(40, [1, 'B2', 'x']));
  expect(twice.problems).toMatchObject([
    { sheet: 'Bosch', row: 4, message: 'The key "B2" is also in row 6 of sheet "Makita".' },
    { sheet: 'Makita', row: 6 },
  ]);

  const { id, problems } = await shop.send('acme', list('free'));
  expect(problems).toMatchObject([{ sheet: 'Makita', row: 5, column: 'Price' }]);
  expect(await shop.api.call('GET /v1/imports/{id}/problems', { id })).toMatchObject({
    headers: ['SKU', 'Title', 'Price'],
    items: [{ sheet: 'Makita', row: 5, cells: ['M2', 'Saw', 'free'] }],
  });

  const fix = { kind: 'cell', row: 5, field: 'price', value: '40' };
  const correct = (correction) =>
    shop.api.call('POST /v1/imports/{id}/corrections', { id, corrections: [correction] });
  await expect(correct(fix)).rejects.toThrow('row 5, but no sheet. The sheets are "Bosch", "Makita".');
  const planned = await shop.settled(correct({ ...fix, sheet: 'Makita' }));
  const { items } = await shop.api.call('GET /v1/imports/{id}/changes', { id: planned.id });
  expect(items.map(({ sheet, row }) => `${sheet} ${row}`)).toEqual([
    'Bosch 3',
    'Bosch 4',
    'Makita 4',
    'Makita 5',
  ]);
  expect((await shop.approve(planned)).status).toBe('reconciled');
  const history = await shop.api.call('GET /v1/catalogs/{catalog}/history', {
    catalog: 'products',
    supplier: 'acme',
    key: ['M2'],
  });
  expect(history.items).toMatchObject([{ sheet: 'Makita', row: 5 }]);

  const { details } = await shop.send('acme', list(90));
  expect(details.holds[0].examples).toEqual([expect.stringContaining('M2 (row 5 of sheet "Makita")')]);
});

test.each(['csv', 'xlsx'])(
  'a report of bad rows as %s is imported with the context that its rows had',
  async (format) => {
    const shop = await installation.shop(definition({ file: { sheet: ['Bosch', 'Makita'] } }));
    const { id } = await shop.send('acme', list('free', ['Sanders'], ['free', 'M3', '']));
    const report = await buffer(
      (await shop.api.download('GET /v1/imports/{id}/report', { id, format })).body,
    );
    const book = XLSX.read(report, { raw: true });
    const rows = XLSX.utils.sheet_to_json(book.Sheets[book.SheetNames[0]], { header: 1, defval: '' });
    expect(rows.map((row) => row.slice(0, 6))).toEqual([
      ['SKU', 'Title', 'Price', '_sheet', '_heading', '_row'],
      ['M2', 'Saw', 'free', 'Makita', 'Saws', '5'],
      ['M3', '', 'free', 'Makita', 'Sanders', '7'],
    ]);

    const mended = rows.map((row) => row.map((cell) => (cell === 'free' ? '7' : cell)));
    await shop.import(
      'acme',
      format === 'csv'
        ? report.toString().replaceAll('free', '7')
        : workbook({ [book.SheetNames[0]]: mended }),
    );
    expect(await shop.items()).toMatchObject([
      { sku: 'M2', title: 'Saw', brand: 'Makita', category: 'Saws' },
      { sku: 'M3', title: null, brand: 'Makita', category: 'Sanders' },
    ]);
  },
);

describe('a draft', () => {
  async function importDrafted(content) {
    const shop = await installation.shop();
    const { yaml, definition } = await shop.api.call('POST /v1/drafts', { file: content, fileName: 'acme' });
    await shop.define(definition);
    expect(await shop.import('acme', content)).toMatchObject({ status: 'reconciled', holds: [] });
    return { yaml, items: await shop.items() };
  }
  const HEADER = ['SKU', 'Title', 'Price'];

  test('reads all sheets that hold different items, and takes their headings', async () => {
    const { yaml, items } = await importDrafted(
      workbook({
        Terms: [
          ['Title', 'Text'],
          ['Freight', 'Free'],
        ],
        Bosch: [
          HEADER,
          ['Power drills'],
          ['B1', 'Drill', 10.5],
          ['B2', 'Driver', 20.5],
          ['B3', 'Hammer', 2.5],
        ],
        Makita: [['Makita'], HEADER.toReversed(), ['', '', 'Power saws'], [30.5, 'Saw', 'M1']],
      }),
    );
    expect(yaml).toContain('sheet: ["*", "!Terms"]');
    expect(items.at(-1)).toMatchObject({ sku: 'M1', sheet: 'Makita', category: 'Power saws' });
  });

  test('reads one of the sheets that hold the same items', async () => {
    const rows = [HEADER, ['A1', 'Drill', 1.5], ['A2', 'Saw', 2.5]];
    expect((await importDrafted(workbook({ May: rows, June: rows }))).yaml).toContain('sheet: May');
  });

  test.each([
    ['empty', ''],
    ['repeated', '$1'],
  ])("fills down a product's title where its model is %s", async (_, model) => {
    const groups = ['T1,Shirt,S,1.50', 'T2,Cap,S,2.50', 'T3,Sock,S,3.50'].map((row) =>
      row.replace(/^(T\d).*/, `$&\n${model},,M,4.50`),
    );
    const { yaml, items } = await importDrafted(
      Buffer.from(`Model,Title,Size,Price\n${groups.join('\n')}\n`),
    );
    expect(yaml).toContain('title: { from: Title, fillDown: Model }');
    expect(items.map(({ model, title }) => `${model} ${title}`).sort()).toEqual([
      'T1 Shirt',
      'T1 Shirt',
      'T2 Cap',
      'T2 Cap',
      'T3 Sock',
      'T3 Sock',
    ]);
  });
});

import { openInLibreOffice } from '@feedwright/testing/libre-office';
import { until } from '@feedwright/testing/until';
import type { Page } from 'playwright-core';
import { approved, imported, previewed } from '../api/serve';
import {
  approve,
  button,
  choose,
  DEFINITION,
  download,
  downloadBytes,
  expectAccessible,
  linesOf,
  MONDAY,
  priceList,
  sees,
  useSite,
} from './site';

const site = useSite();

const WITH_BOLT = `${DEFINITION}  bolt:
    catalog: products
    mode: snapshot
    columns: { sku: Article, title: Name, price: Net price, unit: Unit }
    file: { decimal: ',' }
`;

async function expectFound(page: Page, search: string, keys: string[]) {
  await Promise.all([
    page.waitForResponse((response) => new URL(response.url()).searchParams.get('search') === search),
    page.getByRole('searchbox').fill(search),
  ]);
  await page.locator('.paged[aria-busy=false]').waitFor();
  expect([search, await page.getByRole('rowheader').getByRole('link').allInnerTexts()]).toEqual([
    search,
    keys,
  ]);
}

test('a search takes words in any order and without accents, and puts the exact code first', async () => {
  const shop = await site.shop();
  const more = [
    'A-1;Assam, second flush, 250 g;9,00;tin',
    'A-2;Crème brûlée, like T-1;9,00;tin',
    'T-1;Tin;1,00;tin',
  ];
  const { id } = await imported(shop.api, priceList(...MONDAY, ...more));
  const page = await shop.open('viewer', '/catalogs');
  await expectFound(page, '250 assam', ['A-1']);
  await expectFound(page, 'creme', ['A-2']);
  await expectFound(page, 't-1', ['T-1', 'A-2']);

  // The search of an address starts before the console has loaded, and is not made again.
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  for (const [path, table] of [
    ['/catalogs/products?', 'Items'],
    [`/imports/${id}?tab=changes&group=added&`, 'Added items'],
  ] as const) {
    await page.goto(new URL(`${path}search=250+assam`, page.url()).href);
    expect(await linesOf(page, table)).toEqual([expect.stringMatching(/^A-1 /)]);
    expect(requests.splice(0).filter((url) => /\/v1\/.*search=|whoami/.test(url))).toEqual([
      expect.stringContaining('search='),
      expect.stringContaining('whoami'),
    ]);
  }
});

test('a code of two fields is found as the list shows it, and opens after its pattern was tightened', async () => {
  const sizes = (rule: string) => `
catalogs: { sizes: { key: [sku, size], fields: { sku: { type: text, ${rule} }, size: { type: text }, title: { type: text } } } }
feeds: { sizes: { catalog: sizes, mode: partial } }`;
  const shop = await site.shop();
  await shop.api.call('POST /v1/definition', { text: sizes('') });
  await imported(
    shop.api,
    Buffer.from('sku,size,title\nA1,L,Shirt\nA1,XL,Shirt\nA1,S,Shirt\nA,L1,Like A1\n'),
    'sizes',
  );
  await shop.api.call('POST /v1/definition', { text: sizes(`pattern: '^[0-9]+$'`) });
  const page = await shop.open('viewer', '/catalogs/sizes');
  await expectFound(page, 'A1 / XL', ['A1 / XL']);
  await expectFound(page, 'A1 / L', ['A1 / L', 'A / L1', 'A1 / XL']);
  await page.getByRole('link', { name: 'A1 / XL' }).click();
  await sees(page, 'Added by upload, row 3');
});

test('an export holds what the screen shows, and in LibreOffice its codes and a report’s keep their zeros', async () => {
  const shop = await site.shop(WITH_BOLT);
  await imported(shop.api, priceList('0070;Assam gold;20,00;tin', '0071;Mint;3,00;tin'), 'bolt');
  const page = await shop.open('viewer', '/catalogs');
  await choose(page, 'Supplier', 'bolt');
  await until(async () => (await linesOf(page, 'Items')).length === 2, 'the filter');
  expect(await download(page, 'Export as CSV')).toMatch(/^[^\n]*\n0070,.*,bolt,.*\r\n0071,.*,bolt,.*\r\n$/);
  await expectFound(page, 'assam', ['0070']);
  await expectAccessible(page);
  const workbooks = { 'export.xlsx': await downloadBytes(page, 'Export for Excel') };
  const texts = { 'export.csv': await downloadBytes(page, 'Export as CSV') };

  const { id } = await previewed(shop.api, priceList('0042;Oolong;free;tin'));
  await page.goto(new URL(`/imports/${id}`, page.url()).href);
  workbooks['report.xlsx'] = await downloadBytes(page, 'Excel report');
  texts['report.csv'] = await downloadBytes(page, 'CSV');
  const opened = await Promise.all([
    openInLibreOffice(workbooks),
    openInLibreOffice(texts, { textColumn: 1 }),
  ]);
  const rows = opened
    .flatMap(Object.entries)
    .map(([name, [, ...cells]]) => [name, ...cells.map((row) => row.slice(0, 2).join())]);
  expect(rows).toEqual([
    ['export.xlsx', '0070,Assam gold'],
    ['report.xlsx', '0042,Oolong'],
    ['export.csv', '0070,Assam gold'],
    ['report.csv', '0042,Oolong'],
  ]);
});

test('an item names the file and row behind each value, and its history can be of one field', async () => {
  const shop = await site.shop();
  const file = priceList(...MONDAY.slice(1), '001;Assam;8,20;tin');
  await approved(
    shop.api,
    await shop.api.call('POST /v1/feeds/{feed}/imports', { feed: 'acme', fileName: 'tuesday.csv', file }),
  );
  const page = await shop.open('viewer', '/catalogs/products/item?supplier=acme&key=001');
  await sees(page, 'From tuesday.csv');
  expect((await linesOf(page, 'Values')).map((line) => /From (.*) ·/.exec(line)?.[1])).toEqual([
    'upload, row 2',
    'tuesday.csv, row 7',
    'upload, row 2',
    undefined,
  ]);
  await choose(page, 'History of', 'unit');
  await page.getByText('Changed by').waitFor({ state: 'detached' });
  expect(await linesOf(page, 'Change 1')).toEqual([expect.stringMatching(/^unit .*tin$/)]);
  await expectAccessible(page);
});

test('all edits that a supplier has contradicted are kept at once', async () => {
  const shop = await site.shop();
  for (const key of ['001', '002', '003']) {
    const edit = { catalog: 'products', supplier: 'acme', key: [key], field: 'title', value: `Our ${key}` };
    await approved(shop.api, await shop.api.call('POST /v1/catalogs/{catalog}/overrides', edit));
  }
  await imported(
    shop.api,
    priceList(...MONDAY.map((row, place) => (place < 2 ? row.replace(';', ';Fine ') : row))),
  );
  const page = await shop.open('approver');
  await page.getByRole('link', { name: '2 edits to review' }).click();
  await button(page, 'Keep all yours for acme').click();
  expect(await linesOf(page, 'Changes')).toEqual([
    expect.stringContaining('Our 001 Fine Assam Your edit stays'),
    expect.stringContaining('Our 002 Fine Darjeeling'),
  ]);
  await approve(page);
  await page.getByRole('link', { name: 'Feeds' }).click();
  await sees(page, 'Nothing needs you right now');
  expect((await shop.onSale()).filter((item) => item.includes('Our'))).toHaveLength(3);
});

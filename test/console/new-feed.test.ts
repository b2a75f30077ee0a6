import { parse } from 'yaml';
import * as XLSX from 'xlsx';
import { button, choose, download, expectAccessible, linesOf, sees, sendFile, tick, useSite } from './site';

const site = useSite();

function workbook(sheets: Record<string, unknown[][]>): Buffer {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), name);
  return XLSX.write(book, { type: 'buffer', bookType: 'xlsx' });
}

test('the first sign-in link leads from an empty installation to a filled catalog', async () => {
  const page = await site.open(`/#token=${site.firstToken()}`);
  await sees(page, 'No feeds yet');
  expect(page.url()).not.toContain('token');
  await page.getByRole('link', { name: 'New feed' }).click();
  await sendFile(page, 'empty.csv', Buffer.from(''));
  await sees(page, 'This file could not be read');

  const file = workbook({
    Contacts: [
      ['Office', 'Phone', 'City'],
      ['Sales', '555 0100', 'Hamburg'],
      ['Returns', '555 0101', 'Bremen'],
      ['Export', '555 0102', 'Kiel'],
    ],
    Range: [
      ['Spring', 'range', '2027'],
      ['Code', 'Name', 'Price'],
      ['007', 'Teapot', 24.5],
      ['008', 'Cup', 4.25],
    ],
  });
  await sendFile(page, 'Teaware.xlsx', file);
  await choose(page, 'Sheet', 'Range');
  await sees(page, 'from “Range”');
  await choose(page, 'Headings are in', 'Row 2');
  await sees(page, 'The headings are in row 2');
  await choose(page, 'Headings take', 'Two rows');
  await sees(page, 'Name / Teapot');
  await choose(page, 'Headings take', 'One row');
  await page.getByText('Name / Teapot').first().waitFor({ state: 'detached' });
  expect(await linesOf(page, 'The first rows')).toEqual(['007 Teapot 24.5', '008 Cup 4.25']);
  await button(page, 'Continue').click();

  await page.getByRole('textbox', { name: 'Field name for Name' }).fill('price');
  await sees(page, 'Several fields are named price');
  expect(await button(page, 'Continue').isDisabled()).toBe(true);
  await expectAccessible(page);
  await page.getByRole('textbox', { name: 'Field name for Name' }).fill('title');
  await button(page, 'Continue').click();

  // What a file lists is never guessed.
  await button(page, 'Save the feed').click();
  await page.locator('[role=radiogroup][aria-invalid=true]').waitFor();
  await tick(page.getByRole('radio', { name: 'whole range' }));
  await expectAccessible(page);
  await button(page, 'Save the feed').click();
  expect(parse(await download(page, 'Download the definition'))).toMatchObject({
    catalogs: {
      products: { key: ['code'], fields: { title: { type: 'text' }, price: { type: 'decimal' } } },
    },
    feeds: {
      teaware: {
        mode: 'snapshot',
        file: { sheet: 'Range', headerRow: 2 },
        guards: { maxJump: { price: '50%' } },
      },
    },
  });

  await button(page, 'Import this file').click();
  await button(page, 'Approve and apply').click();
  await sees(page, 'Applied and verified');
  await page.getByRole('link', { name: 'Catalog' }).click();
  expect(await linesOf(page, 'Items')).toEqual(['007 teaware Teapot 24.50', '008 teaware Cup 4.25']);
});

test('a suggestion writes nothing until it is taken, and conflicts must be resolved', async () => {
  const shop = await site.shop();
  const page = await shop.open('admin', '/new-feed');
  await sendFile(page, 'acme.csv', Buffer.from('SKU,Bezeichnung,Price,Notes\nX1,Matcha,19.90,buy more\n'));
  const next = button(page, 'Continue');
  await next.click();
  await sees(page, 'Choose a column for sku');
  await sees(page, 'Shown in the shop');
  await button(page, 'Use “Price”').waitFor();
  expect(await button(page, 'Column for notes').count()).toBe(0);
  await expectAccessible(page);

  await button(page, 'Use “SKU”').click();
  await sees(page, 'Choose a column for title');
  await choose(page, 'Column for title', 'SKU');
  await sees(page, '“SKU” fills sku and title');
  expect(await next.isDisabled()).toBe(true);
  await choose(page, 'Column for title', 'Bezeichnung');
  await choose(page, 'Column for unit', 'The same value for every row');
  await page.getByRole('textbox', { name: 'Value for unit' }).fill('tin');
  await next.click();

  await tick(page.getByRole('radio', { name: 'Only some items' }));
  await button(page, 'Save the feed').click();
  await sees(page, 'That name is taken');
  await page.getByRole('textbox', { name: 'Name of the feed' }).fill('bolt');
  await page.keyboard.press('Tab');
  await button(page, 'Save the feed').click();
  const { columns } = parse(await download(page, 'Download the definition')).feeds.bolt;
  expect(columns).toEqual({
    sku: { from: ['SKU'] },
    title: { from: ['Bezeichnung'] },
    unit: { value: 'tin' },
  });
});

test("a shop's export makes a catalog for its variants and one for its images, unless one catalog is wanted", async () => {
  const shop = await site.shop();
  const file = Buffer.from(
    [
      'Handle,Title,Option1 Value,Variant SKU,Variant Price,Image Src',
      'shirt,Shirt,S,S-1,39.00,a.jpg',
      'shirt,,M,S-2,42.00,',
    ].join('\n'),
  );
  async function toColumns() {
    const page = await shop.open('admin', '/new-feed');
    await choose(page, 'Catalog to fill', 'A new catalog, shaped like the file');
    await sendFile(page, 'export.csv', file);
    await button(page, 'Continue').click();
    return page;
  }
  const flat = await toColumns();
  await button(flat, 'Make one catalog instead').click();
  await flat.getByRole('textbox', { name: 'Field name for Variant SKU' }).waitFor();

  const page = await toColumns();
  expect(await linesOf(page, 'Catalogs')).toEqual([
    'products handle title',
    'variants sku product, option1_value, price',
    'images product and url',
  ]);
  await expectAccessible(page);
  await button(page, 'Continue').click();
  await page.getByRole('textbox', { name: 'Name of the catalog' }).fill('wear');
  await tick(page.getByRole('radio', { name: 'whole range' }));
  await button(page, 'Save the feed').click();
  await button(page, 'Import this file').click();
  await sees(page, '1 added; wear_images: 1 added; wear_variants: 2 added');
});

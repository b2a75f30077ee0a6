import type { Page } from 'playwright-core';
import { parse } from 'yaml';
import {
  button,
  choose,
  download,
  expectAccessible,
  linesOf,
  MONDAY,
  press,
  priceList,
  sees,
  sendFile,
  tick,
  useSite,
  workbook,
} from './site';

const site = useSite();

async function goOn(page: Page, step: string) {
  await press(page, 'Continue');
  await page.locator('[aria-current=step]', { hasText: step }).waitFor();
}
const fieldName = (page: Page, name: string) =>
  page.getByRole('textbox', { name: `Name of the field ${name}` });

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
  await goOn(page, 'Columns');

  await fieldName(page, 'name').fill('price');
  await sees(page, 'Another field is named price');
  await expectAccessible(page);
  await fieldName(page, 'name').fill('title');
  await choose(page, 'Column for price', 'A formula');
  await page.getByRole('textbox', { name: 'Formula for price' }).fill('price_in_file * 2');
  await sees(page, '49.00');
  await page.getByRole('textbox', { name: 'Formula for price' }).fill('price_in_file');
  await goOn(page, 'Rules');

  // What a file lists is never guessed.
  await press(page, 'Continue');
  await page.locator('[role=radiogroup][aria-invalid=true]').waitFor();
  expect(await page.getByRole('main').innerText()).not.toContain('snapshot');
  await tick(page.getByRole('radio', { name: 'whole range' }));
  await expectAccessible(page);
  await goOn(page, 'Trial');
  expect(await linesOf(page, 'The first items for products')).toEqual(['007 Teapot 24.50', '008 Cup 4.25']);
  await expectAccessible(page);
  await press(page, 'Save the feed');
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
  await sendFile(
    page,
    'acme.csv',
    Buffer.from('Article,Bezeichnung,Price,Notes\nX1,Matcha,19.90,buy more\n'),
  );
  const next = button(page, 'Continue');
  await goOn(page, 'Columns');
  await sees(page, 'Choose a column for sku');
  await sees(page, 'Shown in the shop');
  await button(page, 'Use “Price”').waitFor();
  expect(await button(page, 'Column for notes').count()).toBe(0);
  await expectAccessible(page);

  await button(page, 'Use “Article”').click();
  await sees(page, 'Choose a column for title');
  await choose(page, 'Column for title', 'Article');
  await sees(page, '“Article” fills sku and title');
  expect(await next.isDisabled()).toBe(true);
  await choose(page, 'Column for title', 'Bezeichnung');
  await choose(page, 'Column for unit', 'The same value for every row');
  await page.getByRole('textbox', { name: 'Value for unit' }).fill('tin');
  await goOn(page, 'Rules');

  await tick(page.getByRole('radio', { name: 'Only some items' }));
  await sees(page, 'That name is taken');
  await page.getByRole('textbox', { name: 'Name of the feed' }).fill('bolt');
  await goOn(page, 'Trial');
  await sees(page, 'acme.csv would be accepted');

  // A colleague takes the name first, and keeps their feed.
  const theirs = { catalog: 'products', mode: 'partial', operation: 'update' };
  await shop.api.call('POST /v1/definition', { text: JSON.stringify({ feeds: { bolt: theirs } }) });
  await press(page, 'Save the feed');
  await sees(page, 'There is already a feed named bolt');
  await page.goBack();
  await page.getByRole('textbox', { name: 'Name of the feed' }).fill('bolt-2');
  await goOn(page, 'Trial');
  await press(page, 'Save the feed');
  const { columns } = parse(await download(page, 'Download the definition')).feeds['bolt-2'];
  expect(columns).toEqual({
    sku: { from: ['Article'] },
    title: { from: ['Bezeichnung'] },
    unit: { value: 'tin' },
  });
  const { items } = await shop.api.call('GET /v1/feeds', {});
  expect(items.find(({ name }) => name === 'bolt')).toMatchObject({ version: 1, definition: theirs });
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
    await goOn(page, 'Columns');
    return page;
  }
  const flat = await toColumns();
  await button(flat, 'Make one catalog instead').click();
  await sees(flat, 'Choose the catalog’s fields');

  const page = await toColumns();
  await fieldName(page, 'products_2_variants.price').waitFor();
  await expectAccessible(page);
  await goOn(page, 'Rules');
  await page.getByRole('textbox', { name: 'Name of the catalog' }).fill('wear');
  await tick(page.getByRole('radio', { name: 'whole range' }));
  await goOn(page, 'Trial');
  await press(page, 'Save the feed');
  await button(page, 'Import this file').click();
  await sees(page, '1 added; wear_images: 1 added; wear_variants: 2 added');
});

test('the wizard shows its doubts, guards a price once its numbers are settled, and keeps its work', async () => {
  const shop = await site.shop();
  const page = await shop.open('admin', '/new-feed');
  await choose(page, 'Catalog to fill', 'A new catalog, shaped like the file');
  const rows = [
    'A1;Vase;1,250',
    'A2;Bowl;2,500',
    'A2;Bowl;2,500',
    ';Vase;1,250',
    'A3;Bowl;2,500',
    'A3;Vase;2,500',
    'A3;Bowl;1,250',
  ];
  await sendFile(page, 'pots.csv', Buffer.from(['SKU;Name;Level B', ...rows].join('\n')));
  await sees(page, 'The numbers in "Level B" can be read in two ways');
  await expectAccessible(page);
  await goOn(page, 'Columns');
  await sees(page, "is empty or unreadable in 1 row and repeats an earlier row's in 3 rows");
  await fieldName(page, 'level_b').fill('amount');
  await goOn(page, 'Rules');
  await tick(page.getByRole('radio', { name: 'Only some items' }));
  await goOn(page, 'Trial');
  await sees(page, 'can be read in two ways');

  await page.evaluate('history.go(-3)');
  await choose(page, 'Numbers are written', '1.234,56');
  await page.getByText('can be read in two ways').waitFor({ state: 'detached' });
  await page.getByRole('link', { name: 'Imports' }).click();
  await page.goBack();
  await press(page, 'Back');
  await press(page, 'Go on with pots.csv');
  await goOn(page, 'Columns');
  expect(await button(page, 'What amount holds').innerText()).toBe('Decimal number');
  await goOn(page, 'Rules');
  expect(await page.getByRole('textbox', { name: 'Jump in amount' }).inputValue()).toBe('50');
  await goOn(page, 'Trial');
  await sees(page, 'pots.csv would be rejected');
  await sees(page, 'Item appears more than once');
  await expectAccessible(page);
  await press(page, 'Save the feed');
  await page.locator('input[type=checkbox][aria-invalid=true]').waitFor();
  expect((await shop.api.call('GET /v1/feeds', {})).items).toHaveLength(1);
});

test('a second feed that would add every item again is warned of', async () => {
  const shop = await site.shop();
  const page = await shop.open('admin', '/new-feed');
  await sendFile(page, 'acme-new.csv', priceList(...MONDAY));
  await goOn(page, 'Columns');
  await press(page, 'Take 4 suggestions');
  await goOn(page, 'Rules');
  await tick(page.getByRole('radio', { name: 'Only some items' }));
  await goOn(page, 'Trial');
  await sees(page, 'This would put the items into products twice');
  await page.getByRole('link', { name: 'Change the feed acme instead' }).waitFor();
  await expectAccessible(page);
  await press(page, 'Save the feed');
  await page.locator('input[type=checkbox][aria-invalid=true]').waitFor();
  await press(page, 'Use the supplier “acme”');
  await sees(page, '6 unchanged');
  await press(page, 'Save the feed');
  await sees(page, 'The feed acme-new is saved');
});

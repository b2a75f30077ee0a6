import { text } from 'node:stream/consumers';
import { until } from '@feedwright/testing/until';
import type { Page } from 'playwright-core';
import * as XLSX from 'xlsx';
import { imported, previewed } from '../api/serve';
import { button, choose, DEFINITION, expectAccessible, MONDAY, priceList, sees, tick, useSite } from './site';

const site = useSite();

async function correct(page: Page, cell: string, label: string, value: string, ...ticks: string[]) {
  await button(page, cell).click();
  await page.getByRole('textbox', { name: label }).fill(value);
  for (const name of ticks) await tick(page.getByRole('checkbox', { name }));
  await page.getByRole('button', { name: 'Correct', exact: true }).click();
}

test('one round lists every cell to mend, and a checked correction can be changed or taken back', async () => {
  const shop = await site.shop();
  const file = priceList(
    '001;Assam;7.95;tin',
    '002;Darjeeling;11.55;tin',
    '003;Ceylon;6.45;pouch',
    '004;Earl; Grey;6,99;pouch',
    ...MONDAY.slice(4),
  );
  const page = await shop.open('approver', `/imports/${(await previewed(shop.api, file)).id}`);
  await sees(page, 'Problems were found in 4 rows');
  expect(await page.locator('main').innerText()).not.toContain('file.decimal');
  await correct(page, 'correct Net price in row 2', 'Net price', '7,59');

  // "Select all" spares the row that was just corrected.
  await tick(page.getByRole('checkbox', { name: 'Select all' }));
  await button(page, 'Leave out 2 rows').click();
  await page.getByRole('textbox', { name: 'Reason' }).fill('Asked Acme');
  await page.keyboard.press('Enter');

  await page.getByRole('option', { name: 'Row has too many cells' }).click();
  await button(page, 'correct Name in row 5').click();
  for (const [name, value] of Object.entries({ Name: 'Earl; Grey', 'Net price': '6,99', Unit: 'pouch' }))
    await page.getByRole('textbox', { name }).fill(value);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await button(page, 'Check the file again').click();
  const decision = page.getByRole('complementary', { name: 'Your decision' });
  await sees(decision, '2 rows left out: Asked Acme');

  await page.getByRole('tab', { name: 'Corrections' }).click();
  await button(page, 'Change: Row 2: price becomes “7,59”').click();
  await page.getByRole('textbox', { name: 'price' }).fill('7,95');
  await page.keyboard.press('Enter');
  await button(page, 'Take back: 2 rows left out').click();
  await expectAccessible(page);
  expect(await button(page, 'Approve and apply').isDisabled()).toBe(true);
  await button(page, 'Check the file again').click();

  await sees(page, 'Problems were found in 2 rows');
  await correct(page, 'correct Net price in row 3', 'Net price', '11,55');
  await correct(page, 'correct Net price in row 4', 'Net price', '6,45');
  await button(page, 'Check the file again').click();
  await button(page, 'Approve and apply').click();
  await sees(page, 'Applied and verified');
  expect((await shop.onSale()).slice(0, 4)).toEqual([
    '001 Assam 7.95 tin',
    '002 Darjeeling 11.55 tin',
    '003 Ceylon 6.45 pouch',
    '004 Earl; Grey 6.99 pouch',
  ]);
});

test("a workbook's number and error cells are remembered, all of them or none", async () => {
  const shop = await site.shop(DEFINITION.replace('guards: { maxJump: { price: 50% } }', ''));
  const sheet = XLSX.utils.aoa_to_sheet([
    ['Article', 'Name', 'Net price', 'Unit'],
    ['001', 'Assam', 7.905, 'tin'],
    ['002', 'Darjeeling', { t: 'e', v: 0x2a }, 'tin'],
    ...MONDAY.slice(2).map((row) => row.split(';')),
  ]);
  const workbook = XLSX.write(XLSX.utils.book_new(sheet), { type: 'buffer', bookType: 'xlsx' });
  const definition = async () => text((await shop.api.download('GET /v1/definition', {})).body);
  const before = await definition();
  const page = await shop.open('admin', `/imports/${(await previewed(shop.api, workbook)).id}`);
  const forGood = ['Fix every row', 'Remember this'];

  await correct(page, 'correct Net price in row 2', 'Net price', '7,91', ...forGood);
  await page.getByRole('option', { name: 'Spreadsheet error' }).click();
  await correct(page, 'correct Net price in row 3', 'Net price', 'soon', ...forGood);
  await button(page, 'Check the file again').click();
  await sees(page, 'The corrections were not sent');
  expect(await definition()).toEqual(before);

  // With this supplier's decimal comma, the point groups thousands.
  await button(page, /Drop: .*soon/).click();
  await correct(page, 'correct Net price in row 3', 'Net price', '1.150', ...forGood);
  await button(page, 'Check the file again').click();
  await sees(page, 'Your decision');
  await imported(shop.api, workbook);
  expect((await shop.onSale()).slice(0, 2)).toEqual(['001 Assam 7.91 tin', '002 Darjeeling 1150.00 tin']);
});

test('a yes or no is edited with a choice, and a double click makes one import', async () => {
  const shop = await site.shop(DEFINITION.replace('notes: { type: text', 'featured: { type: boolean'));
  const page = await shop.open('approver', '/catalogs/products/item?supplier=acme&key=001');
  await button(page, 'Edit featured').click();
  await choose(page, 'Your value', 'Yes');
  await button(page, 'Preview the edit').evaluate((node: HTMLElement) => (node.click(), node.click()));
  await sees(page, 'Your decision');
  const { items } = await shop.api.call('GET /v1/imports', {});
  expect(items.map(({ kind }) => kind)).toEqual(['override', 'file']);
  const { items: changes } = await shop.api.call('GET /v1/imports/{id}/changes', { id: items[0].id });
  expect(changes).toMatchObject([{ fields: [{ field: 'featured', new: 'true' }] }]);
});

test('a file that is dropped while another is on its way is sent after it', async () => {
  const shop = await site.shop();
  const page = await shop.open('approver', '/feeds/acme');
  const waiting: (() => Promise<void>)[] = [];
  await page.route('**/v1/feeds/acme/imports*', (route) => void waiting.push(() => route.continue()), {
    times: 1,
  });
  await site.dropFile(page, 'first.csv', priceList(...MONDAY));
  await until(() => waiting.length > 0, 'the first upload');
  await site.dropFile(page, 'second.csv', priceList(...MONDAY.slice(1)));
  await sees(page, '1 more file is waiting');
  await waiting[0]();
  await sees(page, 'first.csv was received');
  await sees(page, 'second.csv was received');
  const { items } = await shop.api.call('GET /v1/imports', {});
  expect(items.slice(0, 2).map(({ fileName }) => fileName)).toEqual(['second.csv', 'first.csv']);
});

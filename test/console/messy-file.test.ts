import { until } from '@feedwright/testing/until';
import type { Locator, Page } from 'playwright-core';
import { previewed } from '../api/serve';
import {
  button,
  choose,
  download,
  expectAccessible,
  linesOf,
  priceList,
  sees,
  sendFile,
  tick,
  useSite,
} from './site';

const site = useSite();

// A title above the header, a word for a price, a unit of the supplier's own, a row without a name,
// a price that is ten times too high, and no 006.
const MESSY = Buffer.concat([
  Buffer.from('\ufeffAcme price list\r\n\r\n'),
  priceList(
    '001;Assam;on request;tin',
    '002;Darjeeling;115,00;tin',
    '003;Ceylon;6,40;bag',
    '004;Earl Grey;7,25;bag',
    '005;;9,50;tin',
    '007;Jasmine;12,00;tin',
  ),
]);

const CORRECTED = [
  '001 Assam 8.10 tin',
  '002 Darjeeling 115.00 tin',
  '003 Ceylon 6.40 pouch',
  '004 Earl Grey 7.25 pouch',
  '005 Sencha 9.00 tin',
  '007 Jasmine 12.00 tin',
];

const hold = (page: Page, name: string) => page.getByRole('checkbox', { name });
const cause = (page: Page, name: string) => page.getByRole('option', { name });

test('a messy file goes from upload through correction, holds and approval to undo', async () => {
  const shop = await site.shop();
  const before = await shop.onSale();
  const page = await shop.open('admin');
  await sees(page, 'Nothing needs you right now');
  await page.getByRole('link', { name: 'acme' }).click();
  await expectAccessible(page);
  await site.dropFile(page, 'tuesday.csv', MESSY);
  await sees(page, 'Problems were found in 4 rows');
  expect(await download(page, 'CSV')).toContain('001,Assam,on request,tin,4,price');

  await cause(page, 'Not one of the allowed values').click();
  await button(page, 'correct Unit in row 6').click();
  await choose(page, 'Choose… Unit', 'pouch');
  await tick(page.getByRole('checkbox', { name: 'Fix every row' }));
  await tick(page.getByRole('checkbox', { name: 'Remember this' }));
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Correct', exact: true }).click();
  await button(page, 'pouch: correct Unit in row 7').waitFor();

  await cause(page, 'Not a number').click();
  await button(page, 'correct Net price in row 4').click();
  await page.getByRole('textbox', { name: 'Net price' }).fill('8,1O');
  await page.keyboard.press('Enter');

  await cause(page, 'Value is missing').click();
  await tick(page.getByRole('row', { name: '8' }).getByRole('checkbox'));
  await button(page, 'Leave out 1 row').click();
  await page.getByRole('textbox', { name: 'Reason' }).fill('Asked Acme for the name');
  await page.keyboard.press('Enter');
  await sees(page, '3 corrections to check');
  await page.reload();
  await sees(page, 'Left out: Asked Acme for the name');
  await expectAccessible(page);

  // The server checks corrections like any other cell, and finds the letter O.
  await button(page, 'Check the file again').click();
  await sees(page, 'Problems were found in 1 row');
  await button(page, '8,1O: correct Net price in row 4').click();
  await page.getByRole('textbox', { name: 'Net price' }).fill('8,10');
  await page.keyboard.press('Enter');
  await button(page, 'Check the file again').click();

  await sees(page, '1 added, 3 changed and 1 missing');
  expect(await linesOf(page, 'Changes')).toEqual([
    '001 Assam 4 price 7.90 8.10 +2.5%',
    '002 Darjeeling 5 price 11.50 115.00 +900%',
    '004 Earl Grey 7 price 6.95 7.25 +4.3%',
  ]);
  for (const bar of ['0% to +5%: 2', 'over +50%: 1']) await button(page, bar).waitFor();
  await expectAccessible(page);
  await page.getByRole('searchbox').fill('115');
  await until(async () => (await linesOf(page, 'Changes')).length === 1, 'the search');

  const approve = button(page, 'Approve and apply');
  await tick(hold(page, 'These new values are right'));
  expect(await approve.isDisabled()).toBe(true);
  await tick(hold(page, 'These items really are gone'));
  expect(await shop.onSale()).toEqual(before);
  await approve.click();
  await sees(page, 'Applied and verified');
  await sees(page, 'Left out: Asked Acme for the name');
  expect(await shop.onSale()).toEqual(CORRECTED);
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await sees(page, /Approved by admin, who confirmed .*These new values are right/);

  await button(page, 'Preview an undo').click();
  await approve.click();
  await sees(page, 'The undo is applied and verified');
  expect(await shop.onSale()).toEqual(before);
  await page.getByRole('link', { name: 'an earlier import' }).click();
  await page.getByRole('link', { name: 'Open the undo' }).waitFor();

  const next = await previewed(shop.api, priceList('003;Ceylon;6,40;bag'));
  expect(next.counts).toMatchObject({ rejected: 0, unchanged: 1 });
});

test('the same can be done by keyboard alone', async () => {
  const shop = await site.shop();
  const before = await shop.onSale();
  const page = await shop.open('approver');
  const { keyboard } = page;

  async function reach(target: Locator, key = 'Tab') {
    const element = await target.elementHandle();
    for (let presses = 0; !(await element!.evaluate((node) => node.matches(':focus'))); presses++) {
      if (presses === 40) throw new Error(`${key} never reaches ${target}`);
      await keyboard.press(key);
    }
  }
  async function press(target: Locator, key = 'Enter') {
    await reach(target);
    await keyboard.press(key);
  }
  async function goToCause(name: string) {
    await reach(page.getByRole('option', { selected: true }), 'Shift+Tab');
    await keyboard.press('Home');
    await reach(cause(page, name), 'ArrowDown');
  }
  const dialog = page.getByRole('dialog');
  const firstRow = page.getByRole('grid').getByRole('row').nth(1);
  async function correct(cell: string, value: string) {
    await reach(firstRow);
    await reach(button(page, cell), 'ArrowRight');
    await keyboard.press('Enter');
    await dialog.waitFor();
    await keyboard.type(value);
  }
  const focusReturnsTo = (cell: string) => button(page, cell).and(page.locator(':focus')).waitFor();

  await press(page.getByRole('link', { name: 'acme' }));
  await reach(button(page, 'Choose a file'));
  await sendFile(page, 'tuesday.csv', MESSY, () => keyboard.press('Enter'));

  await correct('correct Unit in row 6', 'pouch');
  await press(page.getByRole('checkbox', { name: 'Fix every row' }), 'Space');
  await press(button(dialog, 'Correct'));
  await focusReturnsTo('pouch: correct Unit in row 6');
  await keyboard.press('ArrowDown');
  await focusReturnsTo('pouch: correct Unit in row 7');

  await goToCause('Not a number');
  await correct('correct Net price in row 4', '8,10');
  await keyboard.press('Enter');
  await focusReturnsTo('8,10: correct Net price in row 4');

  await goToCause('Value is missing');
  await press(firstRow, 'Space');
  await reach(button(page, 'Leave out 1 row'), 'Shift+Tab');
  await keyboard.press('Enter');
  await dialog.waitFor();
  await keyboard.type('No name\n');
  await dialog.waitFor({ state: 'detached' });
  await press(button(page, 'Check the file again'));

  await press(hold(page, 'These items really are gone'), 'Space');
  await press(hold(page, 'These new values are right'), 'Space');
  await press(button(page, 'Approve and apply'));
  await sees(page, 'Applied and verified');
  expect(await shop.onSale()).toEqual(CORRECTED);

  await press(button(page, 'Preview an undo'));
  await press(button(page, 'Approve and apply'));
  await sees(page, 'The undo is applied and verified');
  expect(await shop.onSale()).toEqual(before);
});

test('the grid draws only the rows in sight, and "select all" covers those that were never loaded', async () => {
  const shop = await site.shop();
  const bad = Array.from({ length: 1_000 }, (_, index) => `B${index};Tea;free;tin`);
  const { id } = await previewed(shop.api, priceList('001;Assam;7,90;tin', ...bad));
  const page = await shop.open('approver', `/imports/${id}`);
  const grid = page.getByRole('grid');
  await sees(grid, 'B0');
  await until(async () => {
    await grid.evaluate((node) => node.scrollTo(0, 150 * 38));
    return (await grid.getByText('B155').count()) > 0;
  }, 'the second page');
  expect(await grid.getByRole('row').count()).toBeLessThan(40);

  await button(grid, 'B155').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await button(page, 'Leave out 1,000 rows').click();
  await page.getByRole('textbox', { name: 'Reason' }).fill('Samples');
  await page.keyboard.press('Enter');
  await button(page, 'Check the file again').click();
  await sees(page, 'Your decision');
  const [corrected] = (await shop.api.call('GET /v1/imports', {})).items;
  expect(corrected).toMatchObject({ of: id, counts: { accepted: 1, rejected: 0, ignored: 1_000 } });
});

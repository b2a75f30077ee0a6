import type { Page } from 'playwright-core';
import { approved } from '../api/serve';
import {
  button,
  choose,
  DEFINITION,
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

const box = (page: Page, name: string) => page.getByRole('textbox', { name });
const openTab = (page: Page, name: string) => page.getByRole('tab', { name }).click();

async function approve(page: Page) {
  await press(page, 'Approve and apply');
  await sees(page, 'Applied and verified');
}

test('one feed is kept running through weeks of changes to its file, with no terminal', async () => {
  const shop = await site.shop();
  const page = await shop.open('admin', '/new-feed');
  const stored = async () =>
    (await shop.api.call('GET /v1/catalogs/{catalog}/items', { catalog: 'pots' })).items.map(({ values }) =>
      Object.values(values).map(String).join(' '),
    );
  const range = (sheet: string, titles: string[], amount: string, amounts: unknown[]) =>
    workbook({
      Terms: [['Payable in 30 days']],
      [sheet]: [
        ...titles.map((title) => [title]),
        ['Code', 'Name', amount],
        ...['Teapot', 'Cup', 'Jug'].map((name, at) => [`00${at + 1}`, name, amounts[at]]),
      ],
    });
  async function send(name: string, file: Buffer) {
    await page.getByRole('link', { name: 'kiln', exact: true }).click();
    await sendFile(page, name, file);
  }
  async function saveAndReread(verdict: string) {
    await sees(page.getByRole('dialog'), verdict);
    await expectAccessible(page);
    await press(page, 'Save and read again');
  }

  // The first file has round amounts, under a heading that does not sound like a price.
  await choose(page, 'Catalog to fill', 'A new catalog, shaped like the file');
  await sendFile(page, 'kiln.xlsx', range('Spring', ['Kiln & Co'], 'Level B', [24, 4, 12]));
  await choose(page, 'Headings are in', 'Row 2');
  await press(page, 'Continue');
  await box(page, 'Name of the field level_b').fill('amount');
  await press(page, 'Continue');
  await box(page, 'Name of the catalog').fill('pots');
  await tick(page.getByRole('radio', { name: 'whole range' }));
  await press(page, 'Continue');
  await press(page, 'Save the feed');
  await press(page, 'Import this file');
  await approve(page);

  await send('week2.xlsx', range('Spring', ['Kiln & Co'], 'Trade', [25, 4, 12]));
  await press(page, 'Say where the column is now');
  await choose(page, 'Column for amount', 'Trade');
  await saveAndReread('week2.xlsx would be accepted');
  await page.getByRole('heading', { name: 'week2.xlsx, read again' }).waitFor();
  await approve(page);

  await send('week3.xlsx', range('Summer', ['Kiln & Co'], 'Trade', [26, 4, 12]));
  await press(page, 'Change how the file is read');
  await choose(page, 'Sheet', 'Summer');
  await saveAndReread('week3.xlsx would be accepted');
  await approve(page);

  await send('week4.xlsx', range('Summer', ['Kiln & Co', 'Valid from June'], 'Trade', [27, 4, 12]));
  await press(page, 'Say where the column is now');
  await choose(page, 'Headings are in', 'Whichever row has them');
  await saveAndReread('week4.xlsx would be accepted');
  await approve(page);

  await send('week5.xlsx', range('Summer', [], 'Trade', [27.5, 4, 12]));
  await press(page, 'Change the settings of amount');
  await choose(page, 'What amount holds', 'Decimal number');
  await saveAndReread('week5.xlsx would be accepted');
  await approve(page);
  expect(await stored()).toEqual(['001 Teapot 27.5', '002 Cup 4', '003 Jug 12']);

  // The column's first name still works.
  await send('week6.xlsx', range('Summer', [], 'Level B', [27.5, null, 12]));
  await press(page, 'Say what an empty cell means');
  await choose(page, 'An empty cell for amount', 'Clears the stored value');
  await saveAndReread('week6.xlsx would be accepted');
  await approve(page);
  expect(await stored()).toEqual(['001 Teapot 27.5', '002 Cup null', '003 Jug 12']);

  // A shop price is worked out from the amount.
  await page.getByRole('link', { name: 'kiln', exact: true }).click();
  await page.getByRole('link', { name: 'Settings' }).click();
  await choose(page, 'Column for amount', 'A formula');
  await box(page, 'Formula for amount').fill('amount_in_file * mark_up');
  await sees(page, '1 mistake, first at amount · Formula');
  await expectAccessible(page);
  await box(page, 'Formula for amount').fill('ending(amount_in_file * 2, 0.99)');
  await sees(page, '55.99');
  expect(await linesOf(page, 'Results for amount')).toEqual([
    '2 001 27.5 55.99',
    '3 002 empty empty',
    '4 003 12 24.99',
  ]);
  await press(page, 'More about amount');
  await expectAccessible(page);
  await press(page, 'Try and save');
  await saveAndReread('001: amount from 27.5 to 55.99');
  await approve(page);
  expect(await stored()).toEqual(['001 Teapot 55.99', '002 Cup null', '003 Jug 24.99']);

  await openTab(page, 'Changes');
  await page.getByRole('link', { name: '001' }).click();
  const refusals: string[] = [];
  page.on('response', (response) => response.ok() || refusals.push(response.url()));
  await press(page, 'Allow edits of name');
  await choose(page, 'Who writes it', 'Follows the supplier until you edit it');
  await expectAccessible(page);
  await press(page, 'Save');
  await button(page, 'Edit name').waitFor();
  // It did not start from the settings as they were before the last save.
  expect(refusals).toEqual([]);

  await page.getByRole('link', { name: 'Feeds' }).click();
  await page.getByRole('link', { name: 'kiln', exact: true }).first().click();
  await press(page, 'Pause');
  await sees(page, 'This feed is paused');
  await expectAccessible(page);
  await press(page, 'Resume');
  await button(page, 'Choose a file').waitFor();

  await page.getByRole('link', { name: 'Settings' }).click();
  await sees(page, 'Version 8, shown with week6.xlsx');
  await openTab(page, 'Versions');
  await sees(page, /Feed kiln, version 3 changed by admin/);
  await sees(page, 'Sheet: Spring Summer');
  await sees(page, 'amount · Holds: Whole number Decimal number');
  await expectAccessible(page);
  await press(page, 'Remove the feed');
  await sees(page, 'The items of "kiln" stay in pots');
  await expectAccessible(page);
  await press(page, 'Yes, remove it');
  await page.getByRole('link', { name: 'New feed' }).waitFor();
  expect((await shop.api.call('GET /v1/feeds', {})).items.map(({ name }) => name)).toEqual(['acme']);
  expect(await stored()).toHaveLength(3);
}, 120_000);

test('settings without a control survive a save, and a colleague’s change is never overwritten', async () => {
  const rare = `${DEFINITION}
    lookups: { fx: { values: { EUR: '1.10' } } }
    ignoreRows: { matching: { Article: '^Total' } }
    missing: { afterFiles: 2, set: { price: '0' } }
    frozenAfter: 7
`;
  const shop = await site.shop(rare);
  const acme = async () => (await shop.api.call('GET /v1/feeds', {})).items[0].definition;
  const before = await acme();
  const page = await shop.open('admin', '/feeds/acme/settings?tab=rules');
  await box(page, 'Jump in price').fill('a lot');
  await sees(page, 'Write a percentage, such as 50%, or off');
  await expectAccessible(page);
  await box(page, 'Jump in price').fill('30');
  page.once('dialog', (asked) => void asked.accept());
  await page.reload();

  await press(page, 'Edit as text');
  const text = await box(page, 'Definition').inputValue();
  await box(page, 'Definition').fill(text.replace('frozenAfter: 7', 'frozenAfer: 9'));
  await press(page, 'Use this text');
  await sees(page, 'Did you mean "frozenAfter"?');
  await button(page, /^Line \d+/).click();
  await expectAccessible(page);
  await page.keyboard.insertText('    frozenAfter: 9');
  await press(page, 'Use this text');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await openTab(page, 'Reading');
  await expectAccessible(page);
  await press(page, 'Try and save');
  await sees(page, '6 unchanged');
  await tick(page.getByRole('checkbox', { name: 'as a new import' }));
  await shop.api.call('POST /v1/definition', { text: `${rare}    onInvalid: skip\n` });
  await press(page, 'Save');
  await sees(page, 'Rows with problems: Stop the whole file Leave them out');
  expect(await acme()).toEqual({ ...before, onInvalid: 'skip' });
  await expectAccessible(page);
  await press(page, 'Put my changes on top');
  await press(page, 'Save');
  await page.getByRole('link', { name: 'Settings' }).waitFor();
  expect(await acme()).toEqual({
    ...before,
    onInvalid: 'skip',
    frozenAfter: 9,
    guards: { ...before.guards, maxJump: { price: '30%' } },
  });
});

test('what would end an edit must be ticked, and a renamed feed keeps its items', async () => {
  const shop = await site.shop();
  const item = { catalog: 'products', supplier: 'acme', key: ['001'] };
  await approved(
    shop.api,
    await shop.api.call('POST /v1/catalogs/{catalog}/overrides', { ...item, field: 'title', value: 'Ours' }),
  );
  const page = await shop.open('admin', '/feeds/acme/settings');
  await press(page, 'More about title');
  await choose(page, 'Who writes it', 'Follows the supplier');
  await openTab(page, 'Rules');
  await box(page, 'Name of the feed').fill('acme-tea');
  await press(page, 'Try and save');
  await sees(page, 'Name: acme acme-tea');
  await tick(page.getByRole('checkbox', { name: 'as a new import' }));
  await press(page, 'Save');
  const loss = page.getByRole('checkbox', { name: 'may overwrite' });
  await loss.and(page.locator('[aria-invalid=true]')).waitFor();
  await expectAccessible(page);
  await tick(loss);
  await press(page, 'Save');
  await page.getByRole('heading', { name: 'acme-tea', exact: true }).waitFor();
  expect((await shop.api.call('GET /v1/feeds', {})).items).toMatchObject([
    { name: 'acme-tea', supplier: 'acme' },
  ]);
  expect(await shop.api.call('GET /v1/catalogs/{catalog}/item', item)).toMatchObject({ overrides: [] });
});

test('a catalog is set to switch, and an import says how it was written', async () => {
  const shop = await site.shop();
  const page = await shop.open('admin', '/feeds/acme/settings?tab=rules');
  await choose(page, 'When most items change', 'Build a new table, and switch to it');
  await press(page, 'Try and save');
  await sees(page, '6 unchanged');
  await tick(page.getByRole('checkbox', { name: 'as a new import' }));
  await press(page, 'Save');
  await page.getByRole('link', { name: 'Settings' }).waitFor();
  await sendFile(page, 'tuesday.csv', priceList(...MONDAY.map((row) => row.replace(';', ';Organic '))));
  await approve(page);
  await sees(page, 'It was built aside, and switched in.');
});

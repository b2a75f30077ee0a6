import { PHONE } from '@feedwright/testing/browser';
import { FAMILIES } from '@feedwright/testing/families';
import type { Page } from 'playwright-core';
import { imported, previewed, settled } from '../api/serve';
import { button, choose, expectAccessible, linesOf, MONDAY, priceList, sees, tick, useSite } from './site';

const site = useSite();
const box = (page: Page, name: string) => page.getByRole('checkbox', { name });

async function lists(page: Page, codes: string[], table = 'Changes') {
  const rows = page.getByRole('table', { name: table }).getByRole('rowheader');
  await rows.nth(codes.length).waitFor({ state: 'detached' });
  for (const [place, code] of codes.entries()) await rows.nth(place).filter({ hasText: code }).waitFor();
}

test('wrong changes are found by size and by name, left out or corrected, and the rest is approved', async () => {
  const shop = await site.shop();
  const { id } = await previewed(
    shop.api,
    priceList(
      '001;Assam;8,00;tin',
      '002;Darjeeling;115,00;tin',
      '003;Ceylon;0,64;pouch',
      '004;Earl Grey;9,00;pouch',
      ...MONDAY.slice(4),
      '007;Chai;5,00;tin',
    ),
  );
  const page = await shop.open('approver', `/imports/${id}`);
  await choose(page, 'Order', 'Largest move first');
  await lists(page, ['002', '003', '004', '001']);
  await button(page, '+20% to +50%: 1').click();
  await lists(page, ['004']);
  await button(page, /Drop the filter/).click();
  await page.getByRole('searchbox').fill('darjeel');
  await lists(page, ['002']);

  await button(page, 'Correct 002').click();
  const price = page.getByRole('textbox', { name: 'Net price' });
  expect(await price.inputValue()).toBe('115,00');
  await price.fill('11,90');
  await expectAccessible(page);
  await button(page.getByRole('dialog'), 'Correct').click();
  await page.getByRole('searchbox').fill('');
  await tick(box(page, 'Leave out 003'));
  await tick(box(page, 'Leave out 004'));
  await page.reload();
  await sees(page, '2 items to leave out and 1 correction');
  await expectAccessible(page);
  await button(page, 'Update the preview').click();

  await page.getByRole('heading', { name: /corrected/ }).waitFor();
  await tick(page.getByRole('radio', { name: /Set aside/ }));
  await lists(page, ['003', '004']);
  await button(page, 'Put back 004').click();
  await sees(page, '1 added, 3 changed and 1 set aside');
  await button(page, 'Approve and apply').click();
  await sees(page, 'but for 1 item set aside');
  expect((await shop.onSale()).slice(1, 4)).toEqual([
    '002 Darjeeling 11.90 tin',
    '003 Ceylon 6.40 pouch',
    '004 Earl Grey 9.00 pouch',
  ]);
  expect(await shop.api.call('GET /v1/imports/{id}', { id })).toMatchObject({ status: 'superseded' });
});

test('a hold shows all its items and sets them aside, and the review list accepts and dismisses them', async () => {
  const shop = await site.shop();
  const inCents = MONDAY.map((row) => row.replace(',', ''));
  const { id } = await previewed(shop.api, priceList(...inCents, '007;Chai;5,00;tin'));
  const page = await shop.open('approver', `/imports/${id}`, { viewport: PHONE });
  await button(page, 'Show all 6 items').click();
  await lists(page, ['001', '002', '003', '004', '005', '006']);
  await expectAccessible(page);
  await button(page, 'Set these 6 items aside').click();
  await button(page, 'Put them back').waitFor();
  await button(page, 'Approve and apply').click();
  await page.getByRole('link', { name: 'Review the items' }).click();

  expect((await linesOf(page, 'Items to review'))[0]).toBe(
    '001 Assam A value jumps · just now price 7.90 790.00 +9900%',
  );
  await expectAccessible(page);
  await tick(box(page, 'Choose 001'));
  await button(page, 'Accept 1 item').click();
  await button(page, 'Approve and apply').click();
  await sees(page, 'Applied and verified');
  await page.getByRole('link', { name: 'acme' }).click();
  await lists(page, ['002', '003', '004', '005', '006'], 'Items to review');
  await tick(box(page, 'Choose 002'));
  await button(page, 'Dismiss 1 item').click();
  await button(page.getByRole('dialog'), 'Dismiss').click();
  await lists(page, ['002'], 'Dismissed values');
  await expectAccessible(page);

  await imported(shop.api, priceList(...inCents.slice(0, 2), ...MONDAY.slice(2), '007;Chai;5,00;tin'));
  await page.getByRole('heading', { name: 'Items to review' }).waitFor({ state: 'detached' });
  expect((await shop.onSale()).slice(0, 2)).toEqual(['001 Assam 790.00 tin', '002 Darjeeling 11.50 tin']);
});

test('missing items that are set aside are counted in the timeline and the list', async () => {
  const shop = await site.shop();
  const { id, plan } = await previewed(shop.api, priceList('001;Assam;8,00;tin'));
  await settled(
    shop.api,
    await shop.api.call('POST /v1/imports/{id}/set-aside', { id, plan: plan!, holds: ['mass-deactivation'] }),
  );
  const page = await shop.open('viewer', `/imports/${id}?tab=timeline`);
  await sees(page, 'Compared with the catalog: 1 changed and 5 set aside');
  await page.getByRole('link', { name: 'Imports' }).click();
  expect((await linesOf(page, 'Imports'))[0]).toContain('5 set aside');
});

test("a variant's cell is corrected from the family view, and leaving one member out leaves its family", async () => {
  const shop = await site.shop();
  await site.database().run(FAMILIES.sql);
  await shop.defineAsOperator(FAMILIES.definition);
  await imported(shop.api, FAMILIES.monday, 'north');
  const { id } = await previewed(shop.api, FAMILIES.tuesday, 'north');
  const page = await shop.open('approver', `/imports/${id}`);
  await button(page, 'Correct L-1').click();
  await page.getByRole('textbox', { name: 'price' }).fill('10.50');
  await button(page.getByRole('dialog'), 'Correct').click();
  await tick(box(page, 'Leave out L-4'));
  await button(page, 'Update the preview').click();
  await page.getByRole('heading', { name: /corrected/ }).waitFor();
  await button(page, 'Put back L-4').waitFor();
  await button(page, 'Approve and apply').click();
  await page.getByRole('link', { name: 'Review the items' }).click();
  expect(await linesOf(page, 'Items to review')).toContainEqual(
    expect.stringMatching(/^variants L-1 Waits with its family .* price 10.00 10.50/),
  );
  await expectAccessible(page);
});

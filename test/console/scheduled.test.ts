import { PHONE } from '@feedwright/testing/browser';
import { previewed } from '../api/serve';
import { button, DEFINITION, expectAccessible, linesOf, MONDAY, priceList, sees, useSite } from './site';

const site = useSite();
const dearer = priceList('001;Assam;8,90;tin', ...MONDAY.slice(1));

test("a plan is approved for a time on the approver's own clock, listed as scheduled, and applied early", async () => {
  const shop = await site.shop();
  const { id } = await previewed(shop.api, dearer);
  const page = await shop.open('approver', `/imports/${id}`, { timezoneId: 'Asia/Tokyo' });
  await button(page, 'Approve for later').click();
  await page.getByLabel('Date and time').fill('2020-02-01T00:00');
  await button(page, 'Approve for that time').click();
  await sees(page, 'Choose a time that is still to come');

  const soon = Math.ceil(Date.now() / 60_000 + 30) * 60_000;
  await page.getByLabel('Date and time').fill(new Date(soon + 9 * 3_600_000).toISOString().slice(0, 16));
  await expectAccessible(page);
  await button(page, 'Approve for that time').click();
  await sees(page, /^Scheduled for .* GMT\+9$/);
  expect(await shop.api.call('GET /v1/imports/{id}', { id })).toMatchObject({
    status: 'scheduled',
    effectiveAt: new Date(soon).toISOString(),
  });
  expect((await shop.onSale())[0]).toBe('001 Assam 7.90 tin');

  await page.getByRole('link', { name: 'Feeds', exact: true }).click();
  await sees(page, 'Nothing needs you right now');
  await page.getByRole('link', { name: /Takes effect on/ }).click();
  await button(page, 'Apply it now instead').click();
  await button(page, 'Yes, apply it now').click();
  await sees(page, 'Applied and verified');
  expect((await shop.onSale())[0]).toBe('001 Assam 8.90 tin');
});

test('on a phone, a file for a later time is approved for it and cancelled, and a rejected one is dismissed', async () => {
  const shop = await site.shop(DEFINITION.replace('snapshot', 'partial'));
  const send = (file: Buffer, more = {}) =>
    shop.api.call('POST /v1/feeds/{feed}/imports', { feed: 'acme', fileName: 'list.csv', file, ...more });
  const { id } = await send(dearer, { effective: new Date(Date.now() + 1_800_000).toISOString() });
  const page = await shop.open('approver', `/imports/${id}`, { viewport: PHONE });
  await button(page, /^Approve for \d/).click();
  await sees(page, /^Scheduled for/);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'acme' }).first().click();
  expect((await linesOf(page, 'Imports'))[0]).toMatch(/effective .* Scheduled/);
  await page.getByRole('link', { name: 'list.csv' }).first().click();
  await button(page, 'Cancel import').click();
  await button(page, 'Yes, cancel it').click();
  await sees(page, 'Cancelled');

  await send(priceList('002;Darjeeling;on request;tin'));
  await page.getByRole('link', { name: 'acme' }).first().click();
  await page.getByRole('link', { name: 'Open it' }).click();
  await button(page, 'Dismiss the alert').click();
  await button(page, 'Dismiss the alert').waitFor({ state: 'detached' });
  expect((await shop.api.call('GET /v1/status', {})).feeds[0].alerts).toEqual([]);
});

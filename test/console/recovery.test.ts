import { beginEra } from '@feedwright/outbox';
import { PHONE } from '@feedwright/testing/browser';
import { isBatchCommit } from '@feedwright/testing/proxy';
import { until } from '@feedwright/testing/until';
import type { Page } from 'playwright-core';
import { approved, imported, previewed, settled } from '../api/serve';
import {
  approve,
  button,
  DEFINITION,
  expectAccessible,
  linesOf,
  MONDAY,
  priceList,
  sees,
  tick,
  useSite,
} from './site';

const site = useSite({ throughProxy: true });

/** As when a person comes back to the tab, which spares the wait for the next refresh. */
const lookAgain = (page: Page) => page.evaluate(`dispatchEvent(new Event('visibilitychange'))`);

/** Cuts the page off from the server, and skips the pauses between its tries until it says so. */
async function cutOff(page: Page, ask: () => Promise<unknown>, ...texts: string[]) {
  await page.clock.install();
  await page.route('**/v1/**', (route) => route.abort());
  await ask();
  for (const text of texts)
    await until(() => page.clock.fastForward(1_000).then(() => page.getByText(text).count()), text);
}

test('a stale plan says so, shows the new one, and asks for its hold again', async () => {
  const shop = await site.shop();
  const { id } = await previewed(shop.api, priceList('001;Assam;79,00;tin', ...MONDAY.slice(1)));
  const page = await shop.open('approver', `/imports/${id}`, { viewport: PHONE, colorScheme: 'dark' });
  const hold = page.getByRole('checkbox', { name: 'These new values are right' });
  await tick(hold);
  await site.database().run(`UPDATE ${shop.table} SET price = 10 WHERE sku = '001'`);
  await button(page, 'Approve and apply').click();

  await sees(page, 'This preview is new');
  expect(await linesOf(page, 'Changes')).toEqual(['001 Assam price 10.00 79.00 +690% Replaces an edit']);
  expect(await hold.isChecked()).toBe(false);
  await expectAccessible(page);

  await button(page, 'Cancel import').click();
  await button(page, 'Yes, cancel it').click();
  await sees(page, 'The catalog has not changed');
  expect((await shop.onSale())[0]).toBe('001 Assam 10.00 tin');
});

test('a partly applied import lists its parts, and goes on when tried again', async () => {
  const shop = await site.shop(`${DEFINITION}    batchRows: 2\n`);
  const letTriggerRefuse = (title: string) =>
    site.database().run(`
      CREATE OR REPLACE FUNCTION picky() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN IF NEW.title = '${title}' THEN RAISE 'Not this one'; END IF; RETURN NEW; END $$`);
  await letTriggerRefuse('nothing');
  await site
    .database()
    .run(`CREATE TRIGGER picky BEFORE UPDATE ON ${shop.table} FOR EACH ROW EXECUTE FUNCTION picky()`);
  const { id } = await previewed(shop.api, priceList(...MONDAY.map((row) => row.replace(';', ';Fine '))));
  await letTriggerRefuse('Fine Ceylon');
  const page = await shop.open('approver', `/imports/${id}`);
  await button(page, 'Approve and apply').click();

  await sees(page, 'Only a part was applied');
  expect(await linesOf(page, 'Parts')).toEqual([
    '1 In the catalog 2 to 3 2',
    '2 Failed 4 to 5 2',
    '3 Not tried 6 to 7 2',
  ]);
  expect(await page.locator('.accounting-lines').innerText()).toMatch(/^Changed\s+2\s+Not written\s+4$/);
  await page.getByRole('link', { name: 'acme' }).click();
  expect((await linesOf(page, 'Imports'))[0]).toMatch(/Partly applied – 2 – –$/);
  await page.goBack();
  await letTriggerRefuse('nothing');
  await button(page, 'Try again').click();
  await sees(page, 'Applied and verified');
  expect((await shop.onSale()).filter((item) => item.includes('Fine'))).toHaveLength(6);
});

test('a difference that verifying finds is shown, and repaired', async () => {
  const shop = await site.shop();
  await site
    .database()
    .run(
      `SET LOCAL feedwright.applying = '${shop.tenant}/products'; UPDATE ${shop.table} SET price = 1 WHERE sku = '002'`,
    );
  const page = await shop.open('approver', `/imports/${shop.monday.id}`);
  await button(page, 'Verify again').click();
  expect(await linesOf(page, 'Differences')).toEqual(['002 price 11.50 1.00']);
  await button(page, 'Preview a repair').click();
  await button(page, 'Approve and apply').click();
  await sees(page, 'Applied and verified');
  expect((await shop.onSale())[1]).toBe('002 Darjeeling 11.50 tin');

  await page.getByRole('link', { name: 'an earlier import' }).click();
  await sees(page, 'This import was repaired');
  expect(await page.getByRole('table', { name: 'Differences' }).count()).toBe(0);
  await page.getByRole('link', { name: 'Feeds' }).click();
  await sees(page, 'Nothing needs you right now');
});

test('a file that lacks a column says which, and offers no row to correct', async () => {
  const shop = await site.shop();
  const { id } = await previewed(shop.api, Buffer.from('Article;Name;Price;Unit\n001;Assam;7,90;tin\n'));
  const page = await shop.open('approver', `/imports/${id}`);
  await sees(page.getByRole('tabpanel'), 'The file has no column "Net price"');
  await expectAccessible(page);
  expect(await page.getByRole('grid').count()).toBe(0);
});

test('a page that cannot reach the server says so, and recovers', async () => {
  const shop = await site.shop();
  const page = await shop.open('viewer');
  await sees(page, 'All feeds');
  await cutOff(
    page,
    () => page.getByRole('link', { name: 'Catalog' }).click(),
    'Feedwright cannot be reached',
  );
  await page.unrouteAll();
  await button(page, 'Try again').click();
  expect(await linesOf(page, 'Items')).toHaveLength(6);
});

test('the start page of a copy says what to do', async () => {
  const shop = await site.shop();
  await beginEra(site.database(), { isCopy: true });
  try {
    const page = await shop.open('approver', '/');
    await sees(page, 'This database is a copy');
    await sees(page, 'feedwright take-over');
    await expectAccessible(page);
  } finally {
    await beginEra(site.database(), { isCopy: false });
  }
});

test('a partial file says what it waits for, goes on by itself, and shows the newer value that stays', async () => {
  const shop = await site.shop(
    `${DEFINITION}  offers: { catalog: products, supplier: acme, mode: partial, columns: { price: price } }\n`,
  );
  const first = await previewed(shop.api, Buffer.from('sku,price\n002,12\n'), 'offers');
  const { id } = await shop.api.call('POST /v1/feeds/{feed}/imports', {
    feed: 'offers',
    file: Buffer.from('sku,price\n001,8\n'),
    asOf: '2020-01-01T00:00:00Z',
  });
  const page = await shop.open('approver', `/imports/${id}`);
  await sees(page, 'It waits for an earlier file');
  const link = page.getByRole('link', { name: 'Open the import that it waits for' });
  expect(await link.getAttribute('href')).toContain(first.id);
  await expectAccessible(page);

  await shop.api.call('POST /v1/imports/{id}/cancel', { id: first.id });
  await sees(page, 'Newer from acme; left alone');
});

test('an undone import says so until its undo is undone, and its feed lists both', async () => {
  const shop = await site.shop();
  const { id } = await imported(shop.api, priceList(...MONDAY.with(0, '001;Assam;8,20;tin')));
  const page = await shop.open('approver', `/imports/${id}`);
  await button(page, 'Preview an undo').click();
  await approve(page);
  await page.getByRole('link', { name: 'an earlier import' }).click();
  await sees(page, 'This import was undone');
  expect(await button(page, 'Preview an undo').count()).toBe(0);
  await expectAccessible(page);

  const { undoneBy } = await shop.api.call('GET /v1/imports/{id}', { id });
  await approved(shop.api, await shop.api.call('POST /v1/imports/{id}/undo', { id: undoneBy! }));
  await page.getByRole('link', { name: 'acme' }).click();
  const states = (await linesOf(page, 'Imports')).map((line) =>
    /^(\w+) .* (Done|Undone)/.exec(line)?.slice(1).join(),
  );
  expect(states).toEqual(['Undo,Done', 'Undo,Undone', 'upload,Done', 'upload,Done']);
  const ofSupplier = await (await shop.clientOf('supplier')).call('GET /v1/imports', {});
  expect(ofSupplier.items.map(({ kind }) => kind)).toEqual(['file', 'file']);
});

test('the start page stops saying that all is well when the server does not answer', async () => {
  const shop = await site.shop();
  const page = await shop.open('viewer');
  await sees(page, 'Nothing needs you right now');
  await cutOff(
    page,
    () => lookAgain(page),
    'Feedwright does not answer',
    'Could not load what needs a person',
  );
  expect(await page.getByText('Nothing needs you').count()).toBe(0);
  await expectAccessible(page);
  await page.unrouteAll();
  await lookAgain(page);
  await sees(page, 'Nothing needs you right now');
  await page.getByText('Feedwright does not answer').waitFor({ state: 'detached' });
});

test('the last file counts as rejected only while no correction and no later file waits', async () => {
  const shop = await site.shop();
  const { id } = await previewed(shop.api, priceList(...MONDAY.with(0, '001;Assam;free;tin')));
  const page = await shop.open('viewer');
  const corrections = [{ kind: 'exclude' as const, rows: [2], reason: 'No price' }];
  for (const send of [
    async () =>
      settled(shop.api, await shop.api.call('POST /v1/imports/{id}/corrections', { id, corrections })),
    () => previewed(shop.api, priceList(...MONDAY.with(0, '001;Assam;8,00;tin'))),
  ]) {
    await sees(page, 'The last file was rejected');
    const waiting = await send();
    await lookAgain(page);
    await page.locator(`a[href="/imports/${waiting.id}"]`).waitFor();
    expect(await page.getByText('rejected').count()).toBe(0);
    await shop.api.call('POST /v1/imports/{id}/cancel', { id: waiting.id });
    await lookAgain(page);
  }
});

test('a waiting preview warns that the catalog has changed, and can be compared again', async () => {
  const shop = await site.shop();
  const { id } = await previewed(shop.api, priceList(...MONDAY.with(0, '001;Assam;8,20;tin')));
  const page = await shop.open('approver', `/imports/${id}`, { viewport: PHONE });
  expect((await linesOf(page, 'Changes'))[0]).toContain('7.90 8.20');
  expect(await button(page, 'Compare again').count()).toBe(0);
  await site.database().run(`UPDATE ${shop.table} SET price = 8 WHERE sku = '001'`);
  await until(
    async () => (await shop.api.call('GET /v1/imports/{id}', { id })).isOutdated,
    'the write to show',
  );
  await lookAgain(page);
  await sees(page, 'The catalog has changed since this preview was made');
  await expectAccessible(page);
  await button(page, 'Compare again').click();
  await sees(page, 'This preview is new');
  await sees(page.getByRole('table', { name: 'Changes' }), '8.00');
});

test('an item that returns before it is taken off sale is no longer missing', async () => {
  const shop = await site.shop(`${DEFINITION}    missing: { afterFiles: 3 }\n`);
  await imported(shop.api, priceList(...MONDAY.slice(1)));
  await imported(shop.api, priceList(...MONDAY));
  const page = await shop.open('viewer', '/catalogs/products/item?supplier=acme&key=001');
  await sees(page, 'Found missing');
  expect(await page.locator('.history strong').allInnerTexts()).toEqual([
    'No longer missing',
    'Found missing',
    'Added',
  ]);
});

test('a commit whose answer is lost shows as not confirmed, and then as applied once', async () => {
  const shop = await site.shop();
  const { id } = await previewed(shop.api, priceList(...MONDAY, '007;Oolong;12,00;tin'));
  const page = await shop.open('approver', `/imports/${id}`);
  const committing = site.proxy().hold(isBatchCommit);
  await button(page, 'Approve and apply').click();
  const commit = await committing;
  commit.cutClient();
  try {
    await sees(page, 'The result is not confirmed yet');
    await sees(page, 'Do not send the file again');
    expect(await page.getByRole('main').innerText()).not.toMatch(
      /has not changed|Writing to|accounted for|Try again/,
    );
    await expectAccessible(page);
  } finally {
    commit.forward();
  }
  await sees(page, 'Applied and verified');
  await page.getByRole('link', { name: 'Catalog' }).click();
  await page.getByRole('link', { name: '007' }).click();
  await sees(page, 'Added by upload');
  expect(await page.locator('.history > li').count()).toBe(1);
});

test('an approval whose answer is lost is not called refused', async () => {
  const shop = await site.shop();
  const { id } = await previewed(shop.api, priceList(...MONDAY, '007;Oolong;12,00;tin'));
  const page = await shop.open('approver', `/imports/${id}`);
  await linesOf(page, 'Added items');
  await page.route('**/v1/**', async (route) => {
    if (route.request().method() === 'POST') await route.fetch();
    await route.abort();
  });
  await button(page, 'Approve and apply').click();
  await sees(page, 'It is not known whether your approval arrived');
  await page.unrouteAll();
  await sees(page, 'Applied and verified');
});

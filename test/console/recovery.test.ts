import { beginEra } from '@feedwright/outbox';
import { PHONE } from '@feedwright/testing/browser';
import { previewed } from '../api/serve';
import {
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

const site = useSite();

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
  await page.route('**/v1/**', (route) => route.abort());
  await page.getByRole('link', { name: 'Catalog' }).click();
  await sees(page, 'Feedwright cannot be reached');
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

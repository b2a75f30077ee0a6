import { PHONE } from '@feedwright/testing/browser';
import { FAMILIES } from '@feedwright/testing/families';
import { imported, previewed } from '../api/serve';
import { button, choose, expectAccessible, linesOf, sees, tick, useSite } from './site';

const site = useSite();

test('an approver sees what a file does in every catalog, by family, before saying yes', async () => {
  const shop = await site.shop();
  await site.database().run(FAMILIES.sql);
  await shop.defineAsOperator(FAMILIES.definition);
  await imported(shop.api, FAMILIES.monday, 'north');
  const { id } = await previewed(shop.api, FAMILIES.tuesday, 'north');

  const page = await shop.open('approver', `/imports/${id}`);
  const decision = page.getByRole('complementary', { name: 'Your decision' });
  await sees(decision, 'images: 2 deleted');
  await sees(decision, 'variants: 1 added, 1 changed and 2 missing');
  await sees(decision, 'In images: ');
  await sees(decision, 'In variants: ');
  await sees(page, 'This would add 1 row to public.sizes, for variants.size');
  expect(await linesOf(page, 'Changes by family')).toEqual([
    'lamp',
    'Changed variants L-1 price 10.00 11.00 +10%',
    'Added variants L-4 size XL price 16.00',
    'Taken off sale variants L-2',
    'Taken off sale variants L-3',
    'Deleted images b.jpg',
    'Deleted images c.jpg',
  ]);
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await expectAccessible(page);

  await choose(page, 'Changes to list', 'Only images');
  expect(await linesOf(page, 'Changes')).toEqual(['lamp / b.jpg Deleted', 'lamp / c.jpg Deleted']);
  await tick(decision.getByRole('checkbox'));
  await button(page, 'Approve and apply').click();
  await sees(page, 'Applied and verified');
  await page.getByRole('tab', { name: 'Result' }).click();
  await sees(page, '2 items for variants, accounted for');
  expect(await page.getByText('will stay on sale').count()).toBe(0);

  await sees(await shop.open('approver', '/feeds/gone'), 'renamed or removed');
  const items = await shop.open('approver', '/catalogs/images');
  await choose(items, 'Supplier', 'north');
  expect(await linesOf(items, 'Items')).toEqual([expect.stringContaining('a.jpg')]);
});

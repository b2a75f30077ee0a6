import { PHONE } from '@feedwright/testing/browser';
import { gtin } from '@feedwright/testing/offers';
import { until } from '@feedwright/testing/until';
import { settled } from '../api/serve';
import { button, DEFINITION, expectAccessible, linesOf, sees, useSite } from './site';

const site = useSite();
const TEA = gtin(1);

const OFFERS = `
catalogs:
  offers:
    key: [sku]
    fields: { sku: { type: text }, gtin: { type: gtin }, title: { type: text }, cost: { type: decimal, scale: 2 }, stock: { type: integer } }
  range:
    key: [gtin]
    fields: { gtin: { type: gtin }, title: { type: text }, price: { type: decimal, scale: 2 } }
feeds:
  north: { catalog: offers, mode: snapshot, approval: auto }
  south: { catalog: offers, mode: snapshot, approval: auto }
  best:
    catalog: range
    mode: snapshot
    approval: auto
    source: { catalog: offers }
    prefer: ['stock = 0', cost]
    guards: { maxJump: { price: 50% } }
    columns:
      gtin: gtin
      title: { prefer: "_supplier != 'north'" }
      price: { compute: 'round(cost * 1.3, 2)' }
`;

test('a product says why it has its price, while a held merge keeps later changes waiting', async () => {
  const { api, open, tenant } = await site.shop(DEFINITION);
  await api.call('POST /v1/definition', { text: OFFERS });
  async function send(feed: string, ...rows: string[]) {
    const file = Buffer.from(['sku,gtin,title,cost,stock', ...rows].join('\n'));
    await settled(
      api,
      await api.call('POST /v1/feeds/{feed}/imports', { feed, fileName: `${feed}.csv`, file }),
    );
  }
  const hasPrice = (price: string) =>
    until(
      () => site.database().first(`SELECT FROM feedwright_${tenant}.range WHERE price = ${price}`),
      `the price ${price}`,
    );
  await send('north', 'N0,,Loose tea,1,1', `N1,${TEA},Assam 250 g,10,5`);
  await send('south', `S1,0${TEA},ASSAM,9,2`);
  await hasPrice('11.70');

  const page = await open('approver', '/feeds/best');
  await sees(page, '1 offer with no key');
  expect(await linesOf(page, 'Offers with no key')).toEqual([expect.stringMatching(/^north N0 .*empty/)]);
  expect(await button(page, 'Choose a file').count()).toBe(0);
  await expectAccessible(page);

  await send('south', `S1,0${TEA},ASSAM,0.9,2`);
  const alerts = async () =>
    (await api.call('GET /v1/status', {})).feeds.find(({ feed }) => feed === 'best')!.alerts;
  const [held] = await until(async () => (await alerts()).length > 0 && alerts(), 'the alert');
  expect(held).toMatchObject({ alert: 'held' });
  await send('south', `S1,0${TEA},ASSAM,9.5,2`);

  await page.getByRole('link', { name: 'range' }).click();
  await page.getByRole('link', { name: TEA }).click();
  await sees(page, 'A merge is still to be applied');
  await api.call('POST /v1/imports/{id}/cancel', { id: held!.importId! });
  await hasPrice('12.35');
  await page.reload();
  expect((await linesOf(page, 'Offers')).map((line) => line.replace(/ · (just now|.*? ago)/g, ''))).toEqual([
    `S1 south Won 0${TEA} ASSAM 9.50 2 cost: south.csv, row 2 gtin, title, stock: south.csv, row 2`,
    `N1 north Lost; gives title ${TEA} Assam 250 g 10.00 5 gtin, title, cost, stock: north.csv, row 3`,
  ]);
  await sees(page, 'Changed by a merge of offers');
  await sees(page, 'Won by S1 of south');
  await sees(page, 'approved by the feed’s automatic approval');
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'north.csv, row 3' }).first().click();
  await page.getByRole('heading', { name: 'north.csv' }).waitFor();
});

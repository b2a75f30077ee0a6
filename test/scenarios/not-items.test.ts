import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const text = { type: 'text' };
const definition = (feed = {}, price = { type: 'decimal', scale: 2 }) => ({
  catalogs: { products: { key: ['sku'], fields: { sku: text, title: text, price, origin: text } } },
  feeds: {
    acme: {
      catalog: 'products',
      mode: 'partial',
      columns: { title: 'title', price: 'price', origin: { value: 'NL' } },
      ...feed,
    },
  },
});
const file = (...rows) => csv('sku,title,price', ...rows);
const ITEMS = ['A1,Bolt,1', 'A2,Nut,2', 'A3,Pin,3', 'A4,Rod,4'];
const examples = ({ details }) => details.holds.flatMap(({ name, examples }) => [name, ...examples]);

test('headings and totals hold a first load and a later one, until the feed ignores them', async () => {
  const shop = await installation.shop(definition());
  const content = file('Small parts,,', ...ITEMS, 'Total Small parts,,10', 'Summe,,10');
  const held = [
    'not-items',
    'row 2: "Small parts" looks like a heading',
    'row 7: "Total Small parts" looks like a total',
    'row 8: "Summe" looks like a total',
  ];
  async function expectHeld() {
    const planned = await shop.send('acme', content);
    expect(examples(planned)).toEqual(held);
    // The feed's next file would wait for this one.
    await shop.act('cancel', planned.id);
  }
  await expectHeld();
  await shop.import('acme', file(...ITEMS));
  await expectHeld();

  await shop.define(
    definition({ ignoreRows: { empty: ['title', 'price'], matching: { sku: '^(Total |Summe)' } } }),
  );
  expect((await shop.import('acme', content)).counts).toMatchObject({ ignored: 3, added: 0 });
});

test('a second header is held where no type refuses it, and only until it is confirmed', async () => {
  const shop = await installation.shop(definition({}, text));
  const content = file('Artikelnummer,Bezeichnung,Preis', ...ITEMS);
  const held = await shop.send('acme', content);
  expect(examples(held)).toEqual(['not-items', 'row 2: "Artikelnummer" looks like a second header']);
  await shop.approve(held, 'not-items');
  expect((await shop.send('acme', content + 'A5,Cap,5')).holds).toEqual([]);
});

test.each([
  ['codes', [...ITEMS, 'A5,,', 'B,,', 'GIFT,Gift card,', 'TOTAL-5W30,,', 'A 6,Cap,', 'A7,Total,9']],
  ['codes without digits', ['TEA,Tea,1', 'JAM,Jam,2', 'blue-cup,Cup,3', 'OIL,,', 'red-cup,,']],
  ['names', ['Colgate Total,Paste,2', 'Total Wash,Soap,3', 'Green tea,Box,', 'Phone 12,,', 'Black tea,,4']],
])('sparse items with %s for keys are not held', async (_, rows) => {
  const shop = await installation.shop(definition());
  expect(examples(await shop.send('acme', file(...rows)))).toEqual([]);
});

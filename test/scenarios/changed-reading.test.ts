import { csv, useInstallation, type Shop } from '@feedwright/testing/installation';
import { writtenBySheetJs } from '@feedwright/testing/workbook-files';
import { utils } from 'xlsx';

const installation = useInstallation();
const text = { type: 'text' };
const shopWith = (feed = {}, catalog = {}) =>
  installation.shop({
    catalogs: {
      products: { key: ['sku'], fields: { sku: text, price: { type: 'decimal', scale: 2 } }, ...catalog },
    },
    feeds: { acme: { catalog: 'products', mode: 'partial', guards: { maxMissing: '100%' }, ...feed } },
  });
const workbook = (...rows: unknown[][]) => writtenBySheetJs('xlsx', utils.aoa_to_sheet(rows));
const formatted = (v: number, z: string) => ({ t: 'n', v, z });

/** Cancels the plan, since a held partial file keeps the next one waiting. */
async function preview(shop: Shop, file: string | Buffer) {
  const planned = await shop.send('acme', file);
  await shop.act('cancel', planned.id);
  return planned;
}

describe('currency-change', () => {
  const columns = { sku: 'sku', price: ['price', 'Price (EUR)', 'price_chf'] };

  test('holds a new currency in the cells, their format or the header, but not another spelling', async () => {
    const shop = await shopWith({ columns });
    await shop.import('acme', csv('sku,price', 'A,10 EUR'));
    await shop.import('acme', csv('sku,price', 'A,€11'));
    await shop.import('acme', csv('sku,Price (EUR)', 'A,12'));
    for (const [file, currency] of [
      [csv('sku,price', 'A,$13'), 'USD'],
      [csv('sku,price_chf', 'A,13'), 'CHF'],
      [workbook(['sku', 'price'], ['A', formatted(13, '0.00\\ "zł"')]), 'PLN'],
    ] as const)
      expect((await preview(shop, file)).details?.holds).toMatchObject([
        { name: 'currency-change', examples: [`price was in EUR, and is now in ${currency}`] },
      ]);
  });

  test('is not hidden by a file that names none, or by rows that come from the cache', async () => {
    const shop = await shopWith();
    await shop.import('acme', csv('sku,price', 'A,£10'));
    await shop.import('acme', csv('sku,price', 'A,11'));
    const dollars = csv('sku,price', 'A,$12');
    for (const file of [dollars, dollars])
      expect((await preview(shop, file)).holds).toEqual(['currency-change']);
    await shop.approve(await shop.send('acme', `${dollars}B,5\n`), 'currency-change');
    await shop.import('acme', csv('sku,price', 'A,$13'));
    expect(await shop.column('price')).toEqual({ A: '13.00', B: '5.00' });
  });

  const priced = (header: string, ...cells: string[]) =>
    csv(header, ...cells.map((cell, at) => `A${at},${cell}`));
  const offer = (currency: string) => `<all><o><sku>A</sku><price currency="${currency}">5</price></o></all>`;
  test.each([
    [
      'a column that is not read',
      {},
      priced('sku,price,Währung', '5,€'),
      priced('sku,price,Währung', '5,usd'),
      'Währung',
    ],
    ['an attribute', { file: { records: 'o' } }, offer('EUR'), offer('USD'), 'price/@currency'],
    [
      'what extract strips',
      { columns: { sku: 'sku', price: { extract: '[\\d.]+' } } },
      priced('sku,price', '5 EUR/kg'),
      priced('sku,price', '$5 each'),
      'price',
    ],
  ])('holds a new currency in %s', async (_, feed, euros, dollars, name) => {
    const shop = await shopWith(feed);
    await shop.import('acme', euros);
    expect((await shop.send('acme', dollars)).details?.holds).toMatchObject([
      { name: 'currency-change', examples: [`${name} was in EUR, and is now in USD`] },
    ]);
  });

  test('lets a list in several currencies pass', async () => {
    const shop = await shopWith();
    await shop.import('acme', priced('sku,price,currency', '5,EUR', '6,GBP'));
    await shop.import('acme', priced('sku,price,currency', '5,EUR', '6,GBP', '7,USD'));
  });

  test('compares with a file whose plan, as in release 0.1.0, kept no currencies', async () => {
    const shop = await shopWith();
    await shop.import('acme', csv('sku,price', 'A,£10'));
    await shop.sql(`UPDATE feedwright.changesets SET plan = plan::jsonb #- '{details,currencies}'`);
    expect((await shop.send('acme', csv('sku,price', 'A,$12'))).holds).toEqual(['currency-change']);
  });
});

describe.each(['snapshot', 'partial'])('keys that release 0.1.0 spelled otherwise, in a %s feed', (mode) => {
  test('hold a workbook until they are renamed', async () => {
    const shop = await shopWith({ mode });
    await shop.import('acme', csv('sku,price', '815,1', '47.3,1', '0.5,1', '7,1', '9,1'));
    const file = workbook(
      ['sku', 'price'],
      [formatted(815, '"Z9-"00000'), 1],
      [formatted(47.3, '000.00'), 1],
      [formatted(0.5, '?/?'), 1],
      // These two are new: the file still lists 7, and this Z-9 was never a number.
      [formatted(7, '"Z-"0'), 1],
      ['Z-9', 1],
      [7, 1],
    );
    expect((await preview(shop, file)).details?.holds).toMatchObject([
      {
        name: 'lost-zeros',
        examples: ['Z9-00815 is new; 815 exists', '047.30 is new; 47.3 exists', '1/2 is new; 0.5 exists'],
      },
    ]);
    await shop.sql(
      `UPDATE ${shop.table} SET sku = new FROM (VALUES ('815', 'Z9-00815'), ('47.3', '047.30'), ('0.5', '1/2')) AS v (old, new) WHERE sku = old`,
    );
    expect((await shop.import('acme', file)).counts.added).toBe(2);
  });

  test('hold a text file, also when its rows come from the cache', async () => {
    const shop = await shopWith({ mode });
    await shop.import('acme', csv('sku,price', "''00815,1", `'="00816",1`));
    const file = csv('sku,price', "'00815,1", '="00816",1');
    for (const sent of [file, `${file}'00817,1\n`])
      expect((await preview(shop, sent)).details?.holds[0]?.examples).toEqual([
        "00815 is new; '00815 exists",
        '00816 is new; ="00816" exists',
      ]);
    await shop.sql(
      `UPDATE ${shop.table} SET sku = regexp_replace(sku, '^(''|=")|"$', '', 'g') WHERE sku ~ '^(''|=")'`,
    );
    expect((await shop.import('acme', file)).counts).toMatchObject({ added: 0, unchanged: 2 });
  });
});

test('percent is refused on a field that cannot hold it', async () => {
  await expect(shopWith({ columns: { sku: { percent: 'points' } } })).rejects.toThrow();
});

test('any part of a composite key may be respelled, a day in another time zone too', async () => {
  const shop = await shopWith(
    { file: { timeZone: 'Europe/Berlin' }, columns: { sku: 'sku', day: { round: 'down' } } },
    { key: ['sku', 'day'], fields: { sku: text, day: { type: 'date' } } },
  );
  await shop.import('acme', csv('sku,day', '007,2027-06-30'));
  const held = await shop.send(
    'acme',
    workbook(['sku', 'day'], [formatted(7, '000'), '2027-06-30T22:00:00Z']),
  );
  expect(held.details?.holds[0]?.examples).toEqual(['007 / 2027-07-01 is new; 007 / 2027-06-30 exists']);
});

import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const fields = {
  sku: { type: 'text' },
  title: { type: 'text' },
  price: { type: 'decimal', scale: 2 },
  stock: { type: 'integer' },
};
const definition = (feed = {}) => ({
  catalogs: { products: { key: ['sku'], fields } },
  feeds: { acme: { catalog: 'products', mode: 'snapshot', guards: { maxMissing: '100%' }, ...feed } },
});
const file = (...rows: string[]) => csv('sku,title,price,stock', ...rows);
const [A, B, C] = ['A,Monitor,1.10,5', 'B,Cable,5,5', 'C,TV,7,5'];

async function stocked(feed = {}, first = file(A, B, C)) {
  const shop = await installation.shop(definition(feed));
  await shop.import('acme', first);
  return shop;
}

test('value-jump holds a move past the limit, but not one of exactly the limit', async () => {
  const shop = await stocked({ guards: { maxJump: { price: '50%' } } });
  const { details } = await shop.send('acme', file('A,Monitor,1.65,5', 'B,Cable,500,5', 'C,TV,7,500'));
  expect(details?.holds).toEqual([
    {
      name: 'value-jump',
      message: '1 value would move further than allowed (price 50%).',
      examples: ['B (row 3): price 5.00 → 500.00 (+9900%)'],
      items: 1,
    },
  ]);
});

describe('with no maxJump', () => {
  const priced = (count: number, price: (index: number) => string, stock = 1) =>
    file(...Array.from({ length: count }, (_, index) => `S${index},Cable,${price(index)},${stock}`));
  const shifted = (items: number, price: string, count = 40) =>
    priced(count, (index) => (index < items ? price : '0.90'));

  test('value-jump holds a ninefold shift of a decimal in a tenth of the active items', async () => {
    const shop = await stocked({}, shifted(0, ''));
    const holdsOf = async (content: string) => (await shop.send('acme', content)).holds;
    for (const price of ['8.10', '0.10', '0'])
      expect(await holdsOf(shifted(4, price))).toEqual(['value-jump']);
    for (const price of ['8.09', '0.11']) expect(await holdsOf(shifted(40, price))).toEqual([]);
    expect(await holdsOf(shifted(3, '90'))).toEqual([]);
    expect(await holdsOf(priced(40, () => '0.90', 100))).toEqual([]);

    await shop.define(definition({ guards: { maxJump: { price: 'off' } } }));
    expect(await holdsOf(shifted(40, '90'))).toEqual([]);
    await shop.define(definition({ guards: { maxJump: { price: '10000%' } } }));
    expect(await holdsOf(shifted(40, '90'))).toEqual([]);
    await shop.define(definition({ guards: { maxJump: { stock: '50%' } } }));
    expect(
      (
        await shop.send(
          'acme',
          priced(40, () => '90', 2),
        )
      ).details?.holds,
    ).toMatchObject([
      { message: expect.stringMatching(/^40 values would move .* For 40 items, price would grow/) },
    ]);
  });

  test("a partial file is measured against all the supplier's active items, and it takes three", async () => {
    const shop = await stocked({ mode: 'partial' }, shifted(0, ''));
    async function holdsOf(items: number) {
      const { id, holds } = await shop.send('acme', shifted(items, '90', items));
      await shop.act('cancel', id);
      return holds;
    }
    expect([await holdsOf(3), await holdsOf(4)]).toEqual([[], ['value-jump']]);
    await shop.sql(`UPDATE ${shop.table} SET _active = false WHERE length(sku) > 2`);
    expect([await holdsOf(2), await holdsOf(3)]).toEqual([[], ['value-jump']]);
    await shop.sql(`UPDATE ${shop.table} SET _active = false WHERE sku = 'S0'`);
    expect(await holdsOf(3)).toEqual([]);
  });
});

test('an empty cell keeps a stored value, held unless it is text; zero and onEmpty: clear do write', async () => {
  const shop = await stocked();
  expect(await shop.import('acme', file('A,,1.10,0', B, C))).toMatchObject({
    holds: [],
    counts: { keptEmpty: 1, changed: 1 },
  });
  const held = await shop.send('acme', file('A,,,0', B, C));
  expect(held.details?.holds).toMatchObject([
    { name: 'empty-cells', examples: ['A (row 2): price is empty; stored is 1.10'] },
  ]);
  await shop.approve(held, 'empty-cells');
  expect((await shop.items())[0]).toMatchObject({ title: 'Monitor', price: '1.10', stock: 0 });
  expect((await shop.send('acme', file('A,,,0', B, C))).holds).toEqual(['empty-cells']);

  await shop.define(definition({ columns: { title: 'title', price: { onEmpty: 'clear' } } }));
  await shop.import('acme', file('A,,,9', B, C));
  expect((await shop.items())[0]).toMatchObject({ title: 'Monitor', price: null, stock: 0 });
});

test.each(['snapshot', 'partial'])(
  'lost-zeros holds a %s file whose keys went through a spreadsheet',
  async (mode) => {
    const shop = await stocked({ mode }, file('00123,a,1,1', '007,b,1,1'));
    const { details } = await shop.send('acme', file('123,a,1,1', '007,b,1,1', '7,other,1,1'));
    expect(details?.holds).toMatchObject([{ name: 'lost-zeros', examples: ['123 is new; 00123 exists'] }]);
  },
);

test('many-rejected holds a skipping feed, and a rejected row is never missing', async () => {
  const shop = await stocked({ onInvalid: 'skip' });
  const held = await shop.send('acme', file(A, 'B,Cable,free,5', C));
  expect(held).toMatchObject({ holds: ['many-rejected'], counts: { rejected: 1, missing: 0 } });
  expect(held.details?.holds[0]?.examples).toEqual([expect.stringMatching(/^row 3: .*free/)]);
  expect((await shop.approve(held, 'many-rejected')).status).toBe('reconciled');
  expect(await shop.column('_active')).toEqual({ A: true, B: true, C: true });
  expect((await shop.import('acme', file(A, C))).counts.deactivated).toBe(1);
});

test('unreadable-keys holds items that a stray quote swallowed, or that a row without a key may be', async () => {
  const shop = await stocked({ onInvalid: 'skip', guards: { maxMissing: '100%', maxRejected: '100%' } });
  const swallowed = await shop.send('acme', file('A,"Monitor,1.10,5', B, 'C,TV 32",7,5'));
  expect(swallowed.details?.holds).toMatchObject([
    {
      name: 'unreadable-keys',
      examples: [expect.stringMatching(/^B is inside row 2/), expect.stringMatching(/^C is inside row 2/)],
    },
  ]);
  expect((await shop.send('acme', file(A, ',Cable,5,5', C))).holds).toEqual(['unreadable-keys']);
  expect((await shop.send('acme', file(A, 'B,"Cable,5,5', C))).status).toBe('rejected');
});

test('older-file holds an earlier as-of time, and a replaced file that comes again in any order', async () => {
  const shop = await stocked();
  await shop.import('acme', file('A,Monitor,2,5', B, C));
  expect((await shop.send('acme', file('A,Monitor,3,5', B, C), { asOf: '2020-01-01' })).holds).toEqual([
    'older-file',
  ]);
  expect((await shop.send('acme', file(C, B, 'A,Monitor,1.1,5'))).holds).toEqual(['older-file']);
  expect((await shop.send('acme', file('A,Monitor,2,5', B, C))).holds).toEqual([]);
});

test('a newer snapshot supersedes a waiting one', async () => {
  const snapshots = await stocked();
  const monday = await snapshots.send('acme', file('A,Monitor,2,5', B, C));
  const tuesday = await snapshots.send('acme', file('A,Monitor,3,5', B, C));
  expect(await snapshots.show(monday.id)).toMatchObject({ status: 'superseded', supersededBy: tuesday.id });
  await expect(snapshots.approve(monday)).rejects.toMatchObject({ code: 'import.wrong_status' });
});

test('approval: auto applies a plan without holds as the policy, and leaves a held one waiting', async () => {
  const shop = await installation.shop(definition({ approval: 'auto', guards: {} }));
  expect(await shop.send('acme', file(A, B, C))).toMatchObject({
    status: 'reconciled',
    approvedBy: { kind: 'policy' },
  });
  expect(await shop.send('acme', file(A))).toMatchObject({ status: 'planned', holds: ['mass-deactivation'] });
  expect(await shop.send('acme', file())).toMatchObject({ status: 'planned', counts: { missing: 3 } });
});

test('an item is deactivated after missing.afterFiles files in a row, and gets missing.set', async () => {
  const shop = await stocked({ missing: { afterFiles: 2, set: { stock: 0 } } });
  const without = async (price: number, ...others: string[]) =>
    (await shop.import('acme', file(`A,Monitor,${price},5`, B, ...others))).counts;
  expect(await without(2)).toMatchObject({ missing: 1, deactivated: 0 });
  expect(await without(3, C)).toMatchObject({ missing: 0, changed: 1, unchanged: 2 });
  expect(await without(4)).toMatchObject({ missing: 1, deactivated: 0 });
  expect(await without(5)).toMatchObject({ missing: 1, deactivated: 1 });
  expect((await shop.items())[2]).toMatchObject({ stock: 0, _active: false, _version: 2 });
  expect(await without(6, C)).toMatchObject({ reactivated: 1 });
  expect((await shop.items())[2]).toMatchObject({ stock: 5, _active: true });
});

test('under onDuplicate: last, a row that won yesterday is compared again when it is gone', async () => {
  const shop = await stocked({ onDuplicate: 'last' }, file('A,Monitor,1,5', 'A,Monitor,2,5'));
  expect(await shop.column('price')).toEqual({ A: '2.00' });
  await shop.import('acme', file('A,Monitor,1,5'));
  expect(await shop.column('price')).toEqual({ A: '1.00' });
});

test('a second snapshot feed for one supplier is refused', async () => {
  const shop = await stocked();
  await expect(
    shop.define({ feeds: { twin: { catalog: 'products', supplier: 'acme', mode: 'snapshot' } } }),
  ).rejects.toMatchObject({
    code: 'definition.invalid',
  });
});

test('a changed definition voids the plans that depend on it, and no others', async () => {
  const shop = await stocked();
  await shop.define({ feeds: { other: { catalog: 'products', mode: 'snapshot' } } });
  const [voided, kept] = [
    await shop.send('acme', file('A,Monitor,2,5', B, C)),
    await shop.send('other', file(A)),
  ];
  await shop.define(definition({ columns: { price: 'stock' } }));

  expect((await shop.approve(kept)).status).toBe('reconciled');
  expect(await shop.approve(voided)).toMatchObject({
    status: 'planned',
    staleCount: 1,
    counts: { changed: 2 },
  });
});

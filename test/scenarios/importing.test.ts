import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { csv, useInstallation, type Transport } from '@feedwright/testing/installation';

const products = (feed = {}) => ({
  catalogs: {
    products: {
      key: ['sku'],
      publish: ['price'],
      fields: {
        sku: { type: 'text' },
        title: { type: 'text', required: true },
        price: { type: 'decimal', scale: 2 },
      },
    },
  },
  feeds: {
    acme: { catalog: 'products', mode: 'snapshot', guards: { maxMissing: '50%' }, ...feed },
    extra: { catalog: 'products', supplier: 'acme', mode: 'partial' },
    more: { catalog: 'products', supplier: 'acme', mode: 'partial' },
    other: { catalog: 'products', mode: 'snapshot' },
  },
});
const file = (...rows: string[]) => csv('sku,title,price', ...rows);
const MONDAY = file('001,Cable,1.5', '002,Lamp,20', '003,Valve,3');

describe.each<Transport>(['embedded', 'kafka'])('on the %s transport', (transport) => {
  const installation = useInstallation(transport);

  test('a second snapshot adds, changes and deactivates, and subscribers hear each once', async () => {
    const shop = await installation.shop(products());
    await shop.import('acme', MONDAY);
    const tuesday = await shop.import('acme', file('001,Cable,1.50', '002,Lamp,21', '004,Drill,40'));

    expect(tuesday.counts).toEqual({
      records: 3,
      accepted: 3,
      rejected: 0,
      ignored: 0,
      added: 1,
      changed: 1,
      unchanged: 1,
      reactivated: 0,
      shadowed: 0,
      keptEmpty: 0,
      renamed: 0,
      setAside: 0,
      missing: 1,
      deactivated: 1,
    });
    expect(await shop.items()).toEqual([
      { sku: '001', title: 'Cable', price: '1.50', _supplier: 'acme', _active: true, _version: 1 },
      { sku: '002', title: 'Lamp', price: '21.00', _supplier: 'acme', _active: true, _version: 2 },
      { sku: '003', title: 'Valve', price: '3.00', _supplier: 'acme', _active: false, _version: 2 },
      { sku: '004', title: 'Drill', price: '40.00', _supplier: 'acme', _active: true, _version: 1 },
    ]);
    const common = { tenant: shop.tenant, catalog: 'products', supplier: 'acme', importId: tuesday.id };
    expect((await shop.events()).slice(3).map(({ type, data }) => [type, data])).toEqual([
      [
        'feedwright.item.changed.v1',
        { ...common, key: { sku: '002' }, version: 2, fields: ['price'], values: { price: '21.00' } },
      ],
      [
        'feedwright.item.added.v1',
        {
          ...common,
          key: { sku: '004' },
          version: 1,
          fields: ['title', 'price'],
          values: { price: '40.00' },
        },
      ],
      [
        'feedwright.item.deactivated.v1',
        { ...common, key: { sku: '003' }, version: 2, fields: [], values: { price: '3.00' } },
      ],
    ]);
  });

  test('nothing changes before approval, and approving twice applies once', async () => {
    const shop = await installation.shop(products());
    const planned = await shop.send('acme', MONDAY);
    expect([planned.status, await shop.items()]).toEqual(['planned', []]);

    const outcomes = await Promise.all([shop.approve(planned), shop.approve(planned)]);
    outcomes.push(await shop.approve(planned));
    expect(outcomes.map(({ status }) => status)).toEqual(['reconciled', 'reconciled', 'reconciled']);
    expect(await shop.events()).toHaveLength(3);
  });

  test('of two different plans against one revision, the second goes stale', async () => {
    const shop = await installation.shop(products());
    await shop.import('acme', MONDAY);
    const first = await shop.send('extra', file('001,Cable,2'));
    const second = await shop.send('more', file('001,Cable,3'));
    await shop.approve(first);

    const again = await shop.approve(second);
    expect(again).toMatchObject({ status: 'planned', staleCount: 1 });
    expect(again.plan).not.toBe(second.plan);
    expect(await shop.column('price')).toMatchObject({ '001': '2.00' });
    await expect(shop.approve(second)).rejects.toMatchObject({ code: 'plan.stale' });
    expect((await shop.approve(again)).status).toBe('reconciled');
    expect(await shop.column('price')).toMatchObject({ '001': '3.00' });
  });

  test('a plan that comes out the same keeps its approval, and another supplier never makes it stale', async () => {
    const shop = await installation.shop(products());
    await shop.import('acme', MONDAY);
    const first = await shop.send('extra', file('001,Cable,2'));
    const second = await shop.send('more', file('002,Lamp,30'));
    await shop.import('other', MONDAY);
    expect(await shop.approve(first)).toMatchObject({ status: 'reconciled', staleCount: 0 });
    expect(await shop.approve(second)).toMatchObject({
      status: 'reconciled',
      staleCount: 1,
      plan: second.plan,
    });
  });

  test('a bad file reports every problem and changes nothing', async () => {
    const shop = await installation.shop(products());
    await shop.import('acme', MONDAY);
    const before = await shop.items();
    const bad = await shop.send('acme', file('001,Cable,cheap', '002,,5', '003,Valve,1', '003,Valve,2'));

    expect(bad.status).toBe('rejected');
    expect(bad.problems.map(({ row, column }) => [row, column])).toEqual(
      expect.arrayContaining([
        [2, 'price'],
        [3, 'title'],
        [5, 'sku'],
      ]),
    );
    expect(await shop.items()).toEqual(before);
  });

  test('a truncated snapshot is held until confirmed by name, and an item that returns is reactivated', async () => {
    const shop = await installation.shop(products());
    await shop.import('acme', MONDAY);
    await shop.import('other', MONDAY);
    const truncated = await shop.send('acme', file('001,Cable,1.5'));
    expect(truncated.details?.holds).toEqual([
      {
        name: 'mass-deactivation',
        items: 2,
        message: expect.stringContaining("2 of the supplier's 3 active items (66.7%)"),
        examples: ['002', '003'],
      },
    ]);
    await expect(shop.approve(truncated)).rejects.toMatchObject({ code: 'plan.held' });
    await shop.approve(truncated, 'mass-deactivation');
    expect((await shop.items()).map(({ _active }) => _active)).toEqual([
      true,
      false,
      false,
      true,
      true,
      true,
    ]);

    expect((await shop.import('extra', file('002,Lamp,22'))).counts).toMatchObject({
      changed: 1,
      reactivated: 0,
    });
    const back = await shop.import('acme', file('001,Cable,1.5', '002,Lamp,25'));
    expect(back.counts).toMatchObject({ reactivated: 1, unchanged: 1, missing: 0 });
    expect((await shop.items())[1]).toMatchObject({ price: '25.00', _active: true, _version: 4 });
  });

  test('the reconciler finds wrong rows all over a table that it reads in halves', async () => {
    const shop = await installation.shop(products());
    const keys = Array.from({ length: 21_000 }, (_, index) => `K${index}`);
    const { id } = await shop.import('acme', file(keys.map((key) => `${key},Cable,1`).join('\n')));
    await shop.unseenSql(`
      UPDATE ${shop.table} SET price = 2 WHERE sku IN ('K0', 'K20999');
      UPDATE ${shop.table} SET _active = false WHERE sku = 'K10500';
      INSERT INTO ${shop.table} (sku, title, _supplier) VALUES ('Stray', 'Lamp', 'acme');
      UPDATE ${shop.table} SET sku = 'Renamed' WHERE sku = 'K1'`);

    const { differences } = await shop.act('reconcile', id);
    expect(differences.map(({ key }) => key[0])).toEqual([
      'K0',
      'K1',
      'K10500',
      'K20999',
      'Renamed',
      'Stray',
    ]);
  });

  test('the reconciler names a wrong row in a table with the right count, and a repair mends it', async () => {
    const shop = await installation.shop(products());
    const { id } = await shop.import('acme', MONDAY);
    await shop.unseenSql(
      `UPDATE ${shop.table} SET price = 99 WHERE sku = '001'; UPDATE ${shop.table} SET sku = '009' WHERE sku = '003'`,
    );

    const checked = await shop.act('reconcile', id);
    expect(checked.status).toBe('mismatched');
    expect(checked.differences).toEqual([
      { key: ['001'], fields: [{ field: 'price', expected: '1.50', found: '99.00' }] },
      {
        key: ['003'],
        presence: 'row-missing',
        fields: [
          { field: 'title', expected: 'Valve', found: null },
          { field: 'price', expected: '3.00', found: null },
        ],
      },
      { key: ['009'], presence: 'should-be-inactive', fields: [] },
    ]);
    expect((await shop.approve(await shop.act('repair', id))).status).toBe('reconciled');
    expect((await shop.items()).map(({ sku, price, _active }) => [sku, price, _active])).toEqual([
      ['001', '1.50', true],
      ['002', '20.00', true],
      ['003', '3.00', true],
      ['009', '3.00', false],
    ]);
    expect((await shop.act('reconcile', id)).status).toBe('reconciled');
  });

  test('every field type and a composite key go from file to table unchanged', async () => {
    const fields = {
      shop: { type: 'integer' },
      sku: { type: 'text', caseInsensitive: true },
      note: { type: 'text' },
      weight: { type: 'decimal' },
      sale: { type: 'boolean' },
      since: { type: 'date' },
      seen: { type: 'timestamp' },
      unit: { type: 'enum', values: ['kg', 'pc'] },
    };
    const shop = await installation.shop({
      catalogs: { products: { key: ['shop', 'sku'], fields } },
      feeds: { acme: { catalog: 'products', mode: 'snapshot' } },
    });
    const header = Object.keys(fields).join();
    const note = `a\\b\t'c' \\N\n$1 {é}`;
    await shop.import(
      'acme',
      csv(header, `10,Ä\\1,"${note}",0.50,yes,2027-03-04,2027-03-04T10:00:00+01:00,kg`, '9,b,,,,,,'),
    );
    const first = {
      shop: 10,
      sku: 'Ä\\1',
      note,
      weight: '0.5',
      sale: true,
      since: '2027-03-04',
      seen: '2027-03-04T09:00:00.000Z',
      unit: 'kg',
    };
    expect(await shop.items()).toMatchObject([{ shop: 9, sku: 'b', note: null, sale: null }, first]);

    const next = await shop.import(
      'acme',
      csv(header, '10,ä\\1,"""NULL""",7,no,2028-01-01,2028-01-01T00:00:00Z,pc', '9,B,,,,,,'),
    );
    expect(next.counts).toMatchObject({ changed: 1, unchanged: 1, added: 0 });
    expect((await shop.items())[1]).toMatchObject({
      sku: 'Ä\\1',
      note: '"NULL"',
      weight: '7',
      sale: false,
      since: '2028-01-01',
      unit: 'pc',
    });
  });

  test('an insert feed never changes an item, and an update feed never adds one', async () => {
    const inserting = await installation.shop(products({ mode: 'partial', operation: 'insert' }));
    await inserting.import('acme', MONDAY);
    expect((await inserting.import('acme', MONDAY)).counts.unchanged).toBe(3);
    expect(await inserting.send('acme', file('001,Cable,9', '005,Hose,1'))).toMatchObject({
      status: 'rejected',
      problems: [{ code: 'item.exists', row: 2 }],
    });

    const updating = await installation.shop(
      products({ mode: 'partial', operation: 'update', onInvalid: 'skip', guards: { maxRejected: '50%' } }),
    );
    await updating.import('extra', MONDAY);
    const updated = await updating.import('acme', file('001,Cable,9', '005,Hose,1'));
    expect(updated).toMatchObject({
      counts: { records: 2, accepted: 1, rejected: 1, changed: 1 },
      problems: [{ code: 'item.unknown', row: 3 }],
    });
    expect(await updating.column('price')).toEqual({ '001': '9.00', '002': '20.00', '003': '3.00' });
  });

  const corpus = process.env.FEEDWRIGHT_CORPUS;
  (corpus ? test : test.skip).each([
    ['wala-arzneimittel.csv', 344, { sku: 'EAN-Code', title: 'Bezeichnung', price: 'CSL 70.01.' }],
    ['foodsoft-articles.xlsx', 4, { sku: 'Order number', title: 'Name', price: 'Price (net)' }],
  ])('%s imports, and the same file again changes and publishes nothing', async (name, items, columns) => {
    const shop = await installation.shop(products({ columns }));
    const content = readFileSync(join(corpus, 'catalogs', name));
    expect((await shop.import('acme', content)).counts).toMatchObject({ records: items, added: items });
    expect((await shop.import('acme', content)).counts).toMatchObject({ records: items, unchanged: items });
    expect(await shop.events()).toHaveLength(items);
  });
});

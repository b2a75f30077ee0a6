import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();

const products = {
  key: ['sku'],
  publish: ['stock'],
  fields: { sku: { type: 'text' }, title: { type: 'text', required: true }, stock: { type: 'integer' } },
};
const definition = (delta = {}, catalog = {}) => ({
  catalogs: { products: { ...products, ...catalog } },
  feeds: {
    acme: {
      catalog: 'products',
      mode: 'snapshot',
      missing: { set: { stock: 0 } },
      guards: { maxMissing: '100%' },
    },
    delta: {
      catalog: 'products',
      supplier: 'acme',
      mode: 'partial',
      action: { from: 'Action', upsert: ['A', 'U'], deactivate: 'D' },
      missing: { set: { stock: 0 } },
      guards: { maxMissing: '50%' },
      ...delta,
    },
  },
});
const file = (...rows: string[]) => csv('Action,sku,title,stock', ...rows);
const RANGE = csv('sku,title,stock', 'A,Axe,1', 'B,Bit,2', 'C,Cog,3', '007,Pen,4');

async function stocked(delta = {}) {
  const shop = await installation.shop(definition(delta));
  await shop.import('acme', RANGE);
  return shop;
}

test('a row deactivates its item like a missing one, and is published, reconciled and undone', async () => {
  const shop = await stocked();
  const sent = file('d,A,,n/a', 'U,B,Bit,5', 'A,E,Eel,1', 'D,X,,');
  const done = await shop.import('delta', sent);
  expect(done.counts).toMatchObject({
    records: 4,
    accepted: 4,
    added: 1,
    changed: 1,
    unchanged: 1,
    missing: 1,
    deactivated: 1,
  });
  expect(done.details.checks).toContain(
    'Found no item to deactivate for 1 row, counted as unchanged: X (row 5).',
  );
  expect(await shop.changes(done.id, { group: 'missing' })).toMatchObject([
    { key: { sku: 'A' }, kind: 'deactivated', row: 2, fields: [{ field: 'stock', old: '1', new: '0' }] },
  ]);
  expect((await shop.events()).filter(({ type }) => type.includes('deactivated'))).toMatchObject([
    { data: { key: { sku: 'A' }, values: { stock: 0 } } },
  ]);
  expect(await shop.column('_active')).toEqual({ A: false, B: true, C: true, E: true, '007': true });

  await shop.unseenSql(`UPDATE ${shop.table} SET _active = sku = 'A' WHERE sku IN ('A', 'B')`);
  expect(await shop.act('reconcile', done.id)).toMatchObject({ status: 'mismatched' });
  await shop.approve(await shop.act('repair', done.id));
  expect(await shop.column('_active')).toMatchObject({ A: false, B: true });
});

test('an upserting row puts the item back on sale, also when the reading cache knows its line', async () => {
  const shop = await stocked({ missing: {} });
  await shop.import('delta', file('U,A,Axe,1', 'U,B,Bit,2'));
  const gone = await shop.import('delta', file('D,A,Axe,1', 'U,B,Bit,2'));
  expect(await shop.approve(await shop.act('undo', gone.id))).toMatchObject({ counts: { reactivated: 1 } });
  expect((await shop.import('delta', file('D,A,Axe,1', 'U,C,Cog,3'))).counts).toMatchObject({
    deactivated: 1,
  });
  expect((await shop.import('delta', file('D,A,Axe,1'))).counts).toMatchObject({ unchanged: 1, missing: 0 });
  expect((await shop.import('delta', file('U,A,Axe,1'))).counts).toMatchObject({ reactivated: 1 });
});

test("guards count deactivating rows against the supplier's active items, and notice lost zeros", async () => {
  const shop = await stocked();
  const mass = await shop.send('delta', file('D,A,,', 'D,B,,', 'D,C,,'));
  expect(mass.details.holds).toMatchObject([
    { name: 'mass-deactivation', message: expect.stringContaining("3 of the supplier's 4 active items") },
  ]);
  await shop.act('cancel', mass.id);
  expect(await shop.send('delta', file('D,7,,'))).toMatchObject({ holds: ['lost-zeros'] });
});

test('any other word is a problem, and repeated keys follow onDuplicate', async () => {
  const shop = await stocked();
  const twice = ['A,A,Axe,1', 'D,A,,'];
  expect((await shop.send('delta', file('X,B,,', ',C,Cog,1', 'D,,,', ...twice))).problems).toMatchObject([
    { row: 2, code: 'cell.not_in_list', column: 'Action', message: '"X" is not one of A, U, D.' },
    { row: 3, code: 'cell.required', column: 'Action' },
    { row: 4, code: 'cell.required', column: 'sku' },
    { row: 5, code: 'key.duplicate' },
    { row: 6, code: 'key.duplicate' },
  ]);
  await shop.define(definition({ onDuplicate: 'last' }));
  expect((await shop.import('delta', file(...twice, 'D,B,,', 'U,B,Bit,9'))).counts).toMatchObject({
    ignored: 2,
    deactivated: 1,
    changed: 1,
  });
});

test('a file that only deactivates needs no other column, and where judges only the rows that have its values', async () => {
  const shop = await stocked({ where: "title != 'Theirs'" });
  await shop.import(
    'delta',
    JSON.stringify([
      { Action: 'D', sku: 'A' },
      { Action: 'D', sku: 'X' },
    ]),
  );
  expect((await shop.send('delta', csv('Action,sku,Name,stock', 'U,B,Bit,1'))).problems).toMatchObject([
    { row: 2, code: 'column.missing', field: 'title' },
  ]);
  await shop.import('delta', file('D,B,Theirs,', 'D,C,,'));
  expect(await shop.column('_active')).toEqual({ A: false, B: true, C: false, '007': true });
});

test('an older file takes back nothing that a newer one said about what is on sale', async () => {
  const shop = await installation.shop(definition());
  const at = async (hoursAgo: number, feed: string, content: string) => {
    const asOf = new Date(Date.now() - hoursAgo * 3_600_000).toISOString();
    expect(await shop.approve(await shop.send(feed, content, { asOf }))).toMatchObject({
      status: 'reconciled',
    });
    return shop.column('_active');
  };
  await at(9, 'acme', RANGE);
  const withoutC = RANGE.replace('C,Cog,3\n', '');
  await at(5, 'acme', withoutC);
  expect(await at(6, 'delta', file('D,A,,', 'U,C,Cog,3', 'A,E,Eel,1'))).toEqual({
    A: true,
    B: true,
    C: false,
    '007': true,
  });
  await at(1, 'delta', file('D,A,,', 'U,B,Bit,2', 'D,C,,'));
  expect(await at(2, 'acme', RANGE.replace('B,Bit,2\n', ''))).toEqual({
    A: false,
    B: true,
    C: false,
    '007': true,
  });
});

test('a delta feed can be the first, and on a table without an active column', async () => {
  const shop = await installation.shop();
  await shop.sql(`CREATE TABLE ${shop.schema}.p (sku text PRIMARY KEY, title text, stock integer)`);
  const table = { name: `${shop.schema}.p`, supplier: 'acme' };
  await expect(shop.define(definition({ missing: {} }, { table }))).rejects.toMatchObject({
    code: 'definition.invalid',
  });
  await shop.define(definition({}, { table }));
  await shop.import('delta', file('A,A,Axe,1', 'A,B,Bit,2', 'D,C,,'));
  await shop.import('delta', file('D,A,,'));
  expect(await shop.column('stock')).toEqual({ A: 0, B: 2 });
  expect((await shop.send('delta', file('D,B,,'))).details.holds[0].message).toContain(
    "1 of the supplier's 1 active item ",
  );
});

test('the draft for a BMEcat update reads its modes as actions', async () => {
  const shop = await installation.shop();
  const article = (mode: string, sku: string) =>
    `<ARTICLE mode="${mode}"><SUPPLIER_AID>${sku}</SUPPLIER_AID><ARTICLE_DETAILS><DESCRIPTION_SHORT>Item ${sku}</DESCRIPTION_SHORT></ARTICLE_DETAILS></ARTICLE>`;
  const update = `<BMECAT version="1.2"><T_UPDATE_PRODUCTS>${article('new', 'A-1')}${article('delete', 'B-2')}${article('update', 'C-3')}</T_UPDATE_PRODUCTS></BMECAT>`;
  const { yaml: text } = await shop.api.call('POST /v1/drafts', {
    file: Buffer.from(update),
    fileName: 'acme.xml',
  });
  await shop.api.call('POST /v1/definition', { text });
  await shop.import('acme', update);
  expect(await shop.column('title')).toEqual({ 'A-1': 'Item A-1', 'C-3': 'Item C-3' });
});

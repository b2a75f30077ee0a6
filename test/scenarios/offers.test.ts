import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { csv, useInstallation } from '@feedwright/testing/installation';
import { gtin, offersShop, type Offers } from '@feedwright/testing/offers';

const installation = useInstallation();
const [TEA, CUP, POT] = [1, 2, 3].map(gtin);
const file = (...rows: string[]) => csv('sku,gtin,title,cost,stock,pack', ...rows);

async function stocked(feed = {}) {
  const shop = await offersShop(installation, feed);
  await shop.import('acme', file(`A1,${TEA},Acme tea,10,5,`, `A2,${CUP},,4,0,6`, 'A3,,Loose,1,1,'));
  await shop.import('bolt', file(`B1,0${TEA},Bolt tea,9,2,12`, `B2,${CUP},Bolt cup,5,1,`));
  await shop.import('core', file(`C1,${TEA},Core tea,1,0,1`, `C3,${POT},Core pot,20,0,1`));
  return shop;
}
const prices = async (shop: Offers) =>
  Object.fromEntries((await shop.items()).map((item) => [item.gtin, item._active ? item.price : 'off']));

test('a product is its best offer, with a title and a stock that are chosen otherwise', async () => {
  const shop = await stocked();
  const first = await shop.merge();
  expect(first).toMatchObject({ status: 'reconciled', counts: { added: 3, ignored: 1 } });
  expect(first.ignoredRows).toEqual({ 'empty gtin': 1 });
  expect(await shop.items()).toMatchObject([
    {
      gtin: TEA,
      supplied_by: 'bolt',
      cost: '9.00',
      price: '11.70',
      pack: 12,
      title: 'Acme tea',
      all_stock: 7,
    },
    {
      gtin: CUP,
      supplied_by: 'bolt',
      cost: '5.00',
      price: '6.50',
      pack: null,
      title: 'Bolt cup',
      all_stock: 1,
    },
    { gtin: POT, supplied_by: 'core', price: '26.00', all_stock: 0 },
  ]);
  expect(await shop.fetch()).toMatchObject({ outcome: 'nothing-new' });

  await shop.sql(`UPDATE ${shop.offers} SET stock = 0 WHERE sku = 'B1'`);
  expect(await shop.merge()).toMatchObject({ status: 'reconciled', counts: { records: 1, changed: 1 } });
  // The pack size was the old winner's, and goes with it.
  expect((await shop.items())[0]).toMatchObject({
    supplied_by: 'acme',
    price: '13.00',
    pack: null,
    all_stock: 5,
  });

  for (const stock of [2, 0, 2]) {
    await shop.sql(`UPDATE ${shop.offers} SET stock = ${stock} WHERE sku = 'B1'`);
    expect(await shop.merge()).toMatchObject({ status: 'reconciled' });
  }
});

test('the old and the new product of an offer follow, and one is on sale while any offer remains', async () => {
  const shop = await stocked();
  await shop.merge();
  await shop.sql(`UPDATE ${shop.offers} SET gtin = '${POT}' WHERE sku = 'B1'`);
  expect((await shop.merge()).counts).toMatchObject({ records: 2, changed: 2 });
  expect(await prices(shop)).toEqual({ [TEA]: '13.00', [CUP]: '6.50', [POT]: '11.70' });

  await shop.sql(`DELETE FROM ${shop.offers} WHERE sku = 'B2'`);
  await shop.merge();
  expect((await prices(shop))[CUP]).toBe('5.20');
  await shop.import('acme', file(`A1,${TEA},Acme tea,10,5,`));
  const last = await shop.merge();
  expect(last.counts).toMatchObject({ records: 1, deactivated: 1 });

  await shop.approve(await shop.act('undo', last.id));
  expect((await prices(shop))[CUP]).toBe('5.20');
  expect((await shop.merge({ again: true })).counts).toMatchObject({ records: 2, deactivated: 1 });

  await shop.import('acme', file(`A1,${TEA},Acme tea,10,5,`, `A9,0${CUP},Cup,2,1,`));
  expect((await shop.merge()).counts).toMatchObject({ added: 0, reactivated: 1 });
  expect(await prices(shop)).toEqual({ [TEA]: '13.00', [CUP]: '2.60', [POT]: '11.70' });
});

test('changes wait behind a held merge, and none is lost when it is confirmed, cancelled or redefined', async () => {
  const shop = await stocked({ guards: { maxJump: { price: '50%' } } });
  await shop.merge();
  const cost = (sku: string, value: number) =>
    shop.sql(`UPDATE ${shop.offers} SET cost = ${value} WHERE sku = '${sku}'`);
  await cost('C3', 200);
  const held = await shop.merge();
  expect(held).toMatchObject({ status: 'planned', holds: ['value-jump'] });
  await cost('B1', 8);
  await cost('B2', 6);
  expect(await shop.fetch()).toMatchObject({ outcome: 'earlier-import', importId: held.id });
  expect(await shop.health()).toMatchObject({ state: 'held' });
  await shop.approve(held, 'value-jump');
  expect((await shop.merge()).counts).toMatchObject({ records: 2, changed: 2 });

  await cost('C3', 2);
  await cost('B1', 7);
  await shop.act('cancel', (await shop.merge()).id);
  await cost('B2', 7);
  const again = await shop.merge();
  expect(again).toMatchObject({ holds: ['value-jump'], counts: { changed: 3 } });

  await shop.redefine({ guards: {} });
  expect(await shop.merge()).toMatchObject({ status: 'reconciled' });
  expect(await shop.show(again.id)).toMatchObject({ status: 'superseded' });
  expect(await prices(shop)).toEqual({ [TEA]: '9.10', [CUP]: '9.10', [POT]: '2.60' });
});

test('an offer that cannot be compared rejects the merge, which the next one makes up for', async () => {
  const shop = await stocked({ prefer: ['cost / coalesce(pack, 1)'] });
  await shop.merge();
  await shop.sql(
    `UPDATE ${shop.offers} SET pack = 0 WHERE sku = 'A2'; UPDATE ${shop.offers} SET cost = 30 WHERE sku = 'C3'`,
  );
  expect(await shop.merge()).toMatchObject({
    status: 'rejected',
    problems: [{ code: 'row.offer', message: expect.stringContaining('A2 of acme') }],
  });
  expect(await shop.health()).toMatchObject({ state: 'failed' });
  await shop.sql(`UPDATE ${shop.offers} SET pack = 6 WHERE sku = 'A2'`);
  await shop.merge();
  expect((await prices(shop))[POT]).toBe('39.00');
});

test('where leaves out offers, or products if it reads a combined value', async () => {
  const shop = await stocked({ where: "_supplier != 'bolt'" });
  await shop.merge();
  expect(await prices(shop)).toEqual({ [TEA]: '13.00', [CUP]: '5.20', [POT]: '26.00' });
  await shop.redefine({ where: 'all_stock > 0' });
  await shop.merge();
  await shop.sql(`UPDATE ${shop.offers} SET stock = 0 WHERE sku = 'B2'`);
  await shop.merge();
  expect(await prices(shop)).toEqual({ [TEA]: '11.70', [CUP]: 'off', [POT]: 'off' });
});

test("the shop's own table keeps its rows, its spelling of a GTIN and its edits", async () => {
  const shop = await stocked();
  const name = `${shop.schema}.shelf`;
  await shop.sql(`
    CREATE TABLE ${name} (id serial PRIMARY KEY, ean text UNIQUE, price numeric(9,2), note text, sellers integer, live boolean);
    INSERT INTO ${name} (ean, live) VALUES ('0${TEA}', true)`);
  const fields = {
    ean: { type: 'gtin' },
    price: { type: 'decimal', owner: 'shared' },
    note: { type: 'text' },
    sellers: { type: 'integer' },
  };
  await shop.sql(`UPDATE ${shop.offers} SET title = E'=1,"a"\\n''b' WHERE sku = 'C3'`);
  await shop.define({
    catalogs: { shelf: { table: { name, supplier: 'shelf', activeColumn: 'live' }, key: ['ean'], fields } },
    feeds: {
      shelf: {
        catalog: 'shelf',
        mode: 'snapshot',
        approval: 'auto',
        source: { catalog: 'offers' },
        lookups: { margin: { values: { acme: 2, bolt: 3, core: 4 } } },
        prefer: ['price'],
        columns: {
          ean: 'gtin',
          price: { compute: "cost * lookup('margin', _supplier)" },
          note: { from: 'title', combine: 'min' },
          sellers: { from: 'sku', combine: 'count' },
        },
      },
    },
  });
  await shop.merge({ feed: 'shelf' });
  await shop.sql(
    `UPDATE ${name} SET price = 99 WHERE ean = '${CUP}'; UPDATE ${shop.offers} SET cost = cost + 1`,
  );
  expect(await shop.merge({ feed: 'shelf' })).toMatchObject({ status: 'reconciled' });
  expect(
    await shop.rows(`SELECT id = 1 AS old, ean, price, note, sellers FROM ${name} ORDER BY ean`),
  ).toEqual([
    { old: true, ean: `0${TEA}`, price: '8.00', note: 'Acme tea', sellers: 3 },
    { old: false, ean: CUP, price: '99.00', note: 'Bolt cup', sellers: 2 },
    { old: false, ean: POT, price: '84.00', note: `=1,"a"\n'b`, sellers: 1 },
  ]);
});

test('offers are shown side by side, and history names the winner with its file and row', async () => {
  const shop = await stocked();
  await expect(shop.compare(TEA)).rejects.toThrow('has not merged any offers yet');
  await shop.merge();
  await shop.sql(`UPDATE ${shop.offers} SET cost = 12 WHERE sku = 'B1'`);
  const row2 = { source: 'file', row: 2 };
  expect(await shop.compare(`0${TEA}`)).toMatchObject({
    pending: true,
    count: 3,
    items: [
      {
        supplier: 'acme',
        key: ['A1'],
        standing: 'won',
        ranks: ['false', '10.00'],
        gives: ['title'],
        origins: [row2],
      },
      { supplier: 'bolt', standing: 'lost', values: { cost: '12.00' }, gives: [] },
      { supplier: 'core', standing: 'lost', ranks: ['true', '1.00'] },
    ],
  });
  expect(await shop.compare(CUP)).toMatchObject({ pending: false });
  await shop.merge();
  await shop.sql(`UPDATE ${shop.offers} SET cost = 8 WHERE sku = 'B1'`);
  await shop.merge();
  expect(await shop.compare(TEA)).toMatchObject({ pending: false });

  const merges = async () =>
    (await shop.history(`0${TEA}`, { supplier: 'best', limit: 2 })).map(({ merge }) => merge);
  const bolt = { supplier: 'bolt', key: ['B1'] };
  expect(await merges()).toMatchObject([
    { catalog: 'offers', winner: { ...bolt, origins: [{ source: 'outside', fields: ['cost'] }, row2] } },
    { winner: { supplier: 'acme', key: ['A1'], origins: [row2] } },
    { winner: { ...bolt, origins: [{ ...row2, fields: ['gtin', 'title', 'cost', 'stock', 'pack'] }] } },
  ]);
  for (const { importId } of await shop.history(TEA, { supplier: 'best' }))
    await rm(join(installation.blobFolder, 'imports', importId!), { recursive: true });
  expect(await merges()).toEqual(Array(3).fill({ catalog: 'offers', winner: null }));
});

test('offers with no key are counted and listed, until they get one', async () => {
  const shop = await stocked();
  await shop.merge();
  await shop.sql(`UPDATE ${shop.offers} SET gtin = '4006381333932' WHERE sku = 'C3'`);
  expect((await shop.merge()).counts).toMatchObject({ deactivated: 1 });
  const first = await shop.keyless({ limit: 1 });
  const second = await shop.keyless({ limit: 1, after: first.next });
  expect([first.count, second.next]).toEqual([2, null]);
  expect(
    Object.fromEntries([...first.items, ...second.items].map(({ key, reason }) => [key, reason])),
  ).toEqual({
    A3: expect.stringContaining('empty'),
    C3: expect.stringContaining('fails the GTIN check'),
  });
  await shop.sql(`UPDATE ${shop.offers} SET gtin = '${POT}' WHERE sku IN ('A3', 'C3')`);
  expect(await shop.keyless()).toMatchObject({ count: 0, items: [] });
});

test('the reconciler holds every product against all offers, and excuses what others wrote', async () => {
  const shop = await stocked();
  await shop.merge();
  const restock = (stock: number) => shop.sql(`UPDATE ${shop.offers} SET stock = ${stock} WHERE sku = 'C1'`);
  await shop.sql(`UPDATE ${shop.table} SET title = 'Ours', price = 1 WHERE gtin = '${CUP}'`);
  await restock(1);
  expect(await shop.merge()).toMatchObject({ status: 'reconciled' });

  // A change that the log has missed, of a product that the merge does not touch.
  await shop.sql(
    `SET LOCAL feedwright.applying = '${shop.tenant}/offers'; UPDATE ${shop.offers} SET pack = 4 WHERE sku = 'C3'`,
  );
  await restock(2);
  const merge = await shop.merge();
  expect(merge).toMatchObject({
    status: 'mismatched',
    differences: [{ key: [POT], fields: [{ field: 'pack', expected: '4', found: '1' }] }],
  });
  await shop.approve(await shop.act('repair', merge.id));
  expect(await shop.act('reconcile', merge.id)).toMatchObject({ status: 'reconciled' });
  expect((await shop.items())[2]).toMatchObject({ pack: 4 });
});

test('a renamed offer keeps its product, and its file and row', async () => {
  const shop = await stocked();
  await shop.merge();
  const rename = async (catalog: string, supplier: string, from: string, to: string) =>
    shop.approve(
      await shop.settled(
        shop.api.call('POST /v1/catalogs/{catalog}/renames', { catalog, supplier, key: [from], to: [to] }),
      ),
    );
  // What is done to a product by hand is no difference.
  await rename('products', 'best', POT, gtin(9));
  await rename('offers', 'bolt', 'B1', 'N1');
  expect(await shop.merge()).toMatchObject({ status: 'reconciled', counts: { records: 1, changed: 1 } });
  expect((await shop.items())[0]).toMatchObject({ article: 'N1', price: '11.70', all_stock: 7 });
  expect((await shop.history(TEA, { supplier: 'best' })).map(({ merge }) => merge?.winner)).toMatchObject(
    ['N1', 'B1'].map((sku) => ({ key: [sku], origins: [{ source: 'file', row: 2 }] })),
  );
});

test('a merge of a few changes is held if it takes too many products off sale', async () => {
  const shop = await stocked({ guards: { maxMissing: '50%' } });
  await shop.merge();
  await shop.sql(`DELETE FROM ${shop.offers} WHERE gtin <> '${POT}'`);
  expect(await shop.merge()).toMatchObject({ status: 'planned', holds: ['mass-deactivation'] });
});

test('mistakes are refused by define, and so is a file', async () => {
  const shop = await offersShop(installation);
  expect(await shop.fetch()).toMatchObject({ outcome: 'nothing-new' });
  const back = {
    catalog: 'offers',
    mode: 'partial',
    source: { catalog: 'products' },
    columns: { sku: 'gtin' },
  };
  await expect(shop.define({ feeds: { back } })).rejects.toThrow('products → offers → products');
  const mistakes: [object, string][] = [
    [{ source: { catalog: 'products' } }, 'products → products'],
    [{ source: { catalog: 'ofers' } }, 'There is no catalog "ofers"'],
    [{ prefer: ['cots'] }, 'The nearest is cost'],
    [{ columns: { title: 'name' } }, 'The offers have no field "name"'],
    [{ columns: { title: { combine: 'sum' } } }, 'cannot hold a sum'],
    [{ source: undefined }, 'needs a catalog as its source'],
    [{ file: { delimiter: ';' } }, 'a setting for files'],
  ];
  for (const [feed, message] of mistakes) await expect(shop.redefine(feed)).rejects.toThrow(message);
  await expect(shop.send('best', csv('gtin', TEA))).rejects.toThrow('takes no files');
});

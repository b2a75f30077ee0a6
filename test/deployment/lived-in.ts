import { readSettings, startHost } from '@feedwright/host';
import type { Installation } from '@feedwright/testing/cli';
import { testLog } from '@feedwright/testing/postgres';
import { csv, shopOf, type Shop } from '@feedwright/testing/shop';

export const file = (...rows: string[]) => csv('sku,title,price', ...rows);

const DEFINITION = {
  catalogs: {
    products: {
      key: ['sku'],
      publish: ['title', 'price'],
      fields: {
        sku: { type: 'text' },
        title: { type: 'text', owner: 'shared' },
        price: { type: 'decimal', scale: 2 },
      },
    },
  },
  feeds: { acme: { catalog: 'products', mode: 'snapshot', batchRows: 2, guards: { maxMissing: '50%' } } },
};

/** Runs the pipeline while `use` does. Nothing expires, however old a stored database grows. */
export async function withShop<T>({ env, database }: Installation, use: (shop: Shop) => Promise<T>) {
  const periods = ['WAITING', 'FILES', 'PLANS', 'EVENTS'].map((kind) => [
    `FEEDWRIGHT_RETAIN_${kind}`,
    '9999d',
  ]);
  const host = await startHost(readSettings({ ...env, ...Object.fromEntries(periods) }), {
    services: ['parser', 'validator', 'differ', 'applier', 'reconciler', 'relay'],
    log: testLog,
  });
  try {
    return await use(shopOf(await host.client('shop'), database, 'shop'));
  } finally {
    await host.stop();
  }
}

/** Leaves imports of several kinds, an override, a write with plain SQL, an inactive item and a waiting plan. */
export async function liveIn(shop: Shop) {
  const send = async (...rows: string[]) => shop.send('acme', file(...rows), { fileName: 'prices.csv' });
  await shop.define(DEFINITION);
  await shop.approve(await send('001,Cable,1.50', '002,Lamp,20', '003,Plug,3', '004,Fuse,0.40'));
  const override = {
    catalog: 'products',
    supplier: 'acme',
    key: ['001'],
    field: 'title',
    value: 'Our cable',
  };
  await shop.approve(await shop.settled(shop.api.call('POST /v1/catalogs/{catalog}/overrides', override)));
  await shop.sql(
    `SET LOCAL feedwright.actor = 'shop'; UPDATE ${shop.table} SET title = 'Our lamp' WHERE sku = '002'`,
  );
  await send('001,Cable,much');
  await shop.approve(await send('001,Kabel,1.60', '002,Lamp,20', '003,Plug,3.10'));
  await send('001,Kabel,1.70', '002,Lamp,20', '003,Plug,3.10', '005,Bulb,2');
}

/** What a user can read. */
export async function contentOf(shop: Shop) {
  const items = await shop.items();
  const imports = (await shop.api.call('GET /v1/imports', {})).items;
  return {
    items,
    overrides: await shop.overrides(),
    events: await shop.events(),
    history: await Promise.all(items.map(({ sku }) => shop.history(String(sku)))),
    imports: await Promise.all(imports.map(({ id }) => shop.show(id))),
    changes: await Promise.all(imports.filter(({ plan }) => plan).map(({ id }) => shop.changes(id))),
  };
}

/** That everything `liveIn` left still works, and not only reads. A restore adds `base` to later versions. */
export async function expectToCarryOn(shop: Shop, base = 0) {
  const [waiting, applied] = (await contentOf(shop)).imports;
  expect((await shop.act('reconcile', applied!.id)).status).toBe('reconciled');
  expect(await shop.approve(waiting!)).toMatchObject({ status: 'reconciled', plan: waiting!.plan });
  expect(await shop.column('price')).toMatchObject({ '001': '1.70', '005': '2.00' });
  expect((await shop.approve(await shop.act('undo', applied!.id))).status).toBe('reconciled');
  expect(await shop.column('price')).toMatchObject({ '001': '1.70', '003': '3.00' });

  await shop.sql(`UPDATE ${shop.table} SET title = 'Our plug' WHERE sku = '003'`);
  await shop.import('acme', file('001,Cord,1', '002,Light,2', '003,Socket,3', '004,Fuse,4', '005,Globe,5'));
  expect(Object.values(await shop.column('title'))).toEqual([
    'Our cable',
    'Our lamp',
    'Our plug',
    'Fuse',
    'Globe',
  ]);
  const versions = (await shop.events())
    .filter(({ data }) => data.key.sku === '001')
    .map(({ data }) => data.version);
  expect(versions).toEqual([1, 2, 3, base + 4, base + 5]);
}

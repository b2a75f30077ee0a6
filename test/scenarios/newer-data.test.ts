import { PassThrough } from 'node:stream';
import { csv, useInstallation, type Shop } from '@feedwright/testing/installation';
import { until } from '@feedwright/testing/until';

const installation = useInstallation();
const fields = { sku: { type: 'text' }, title: { type: 'text' }, stock: { type: 'integer' } };
const ofAcme = { catalog: 'products', supplier: 'acme', approval: 'auto' };
const definition = ({ nightly = {}, hourly = {} } = {}) => ({
  catalogs: { products: { key: ['sku'], fields } },
  feeds: {
    nightly: { ...ofAcme, mode: 'snapshot', guards: { maxMissing: '100%' }, ...nightly },
    hourly: { ...ofAcme, mode: 'partial', columns: { stock: { onEmpty: 'keep' } }, ...hourly },
  },
});
const range = (...rows: string[]) => csv('sku,title,stock', ...rows);
const stock = (...rows: string[]) => csv('sku,stock', ...rows);
const at = (hour: number) => ({ asOf: `2026-03-02T0${hour}:00:00Z` });

async function stocked(feeds = {}) {
  const shop = await installation.shop(definition(feeds));
  await shop.send('nightly', range('A,Cable,5', 'B,Lamp,5', 'C,Valve,5'), at(0));
  return shop;
}

const upload = (shop: Shop, file: string | PassThrough) =>
  shop.api.call('POST /v1/feeds/{feed}/imports', {
    feed: 'hourly',
    file: typeof file === 'string' ? Buffer.from(file) : file,
  });

describe('a file that comes after a newer one of another feed', () => {
  test('leaves the values that the newer one gave, says so, and writes the rest', async () => {
    const shop = await stocked();
    // B repeats the stored value, and C has none.
    await shop.send('hourly', stock('A,0', 'B,5', 'C,'), at(6));
    const file = range('A,Cord,4', 'B,Lamp,4', 'C,Valve,4');
    const late = await shop.send('nightly', file, at(2));
    expect(late).toMatchObject({ status: 'reconciled', details: { groups: { skipped: 2, changed: 2 } } });
    expect((await shop.changes(late.id, { group: 'skipped' })).map(({ fields }) => fields.at(-1))).toEqual([
      { field: 'stock', effect: 'skipped', old: '0', new: '4', newer: 'hourly' },
      { field: 'stock', effect: 'skipped', old: '5', new: '4', newer: 'hourly' },
    ]);
    expect(await shop.items()).toMatchObject([{ title: 'Cord', stock: 0 }, { stock: 5 }, { stock: 4 }]);

    // The same lines in a file that is newer are not taken for applied.
    await shop.send('nightly', file, at(7));
    expect(await shop.column('stock')).toEqual({ A: 4, B: 4, C: 4 });
  });

  test('keeps an item on sale that the newer one added, and its stock out of missing.set', async () => {
    const shop = await stocked({ nightly: { missing: { set: { stock: 0 } } } });
    await shop.send('hourly', stock('C,3', 'D,1', 'E,1'), at(6));
    const file = range('A,Cable,5', 'B,Lamp,5', 'E,Fuse,9');
    expect(await shop.send('nightly', file, at(2))).toMatchObject({
      status: 'reconciled',
      counts: { missing: 1, deactivated: 1 },
    });
    expect((await shop.items()).slice(2)).toMatchObject([
      { sku: 'C', stock: 3, _active: false },
      { sku: 'D', stock: 1, _active: true },
      { sku: 'E', title: 'Fuse', stock: 1 },
    ]);
    await shop.send('nightly', file, at(7));
    expect(await shop.column('_active')).toMatchObject({ D: false });
  });

  test('gives no stock to an item that a newer snapshot has taken off sale', async () => {
    const shop = await stocked({ nightly: { missing: { set: { stock: 5 } } } });
    await shop.send('nightly', range('A,Cable,5', 'B,Lamp,5'), at(6));
    expect((await shop.send('hourly', stock('C,8'), at(2))).status).toBe('reconciled');
    expect(await shop.column('stock')).toMatchObject({ C: 5 });
  });

  test('writes over a newer one that was undone, and over one of the same moment', async () => {
    const shop = await stocked();
    await shop.send('hourly', stock('B,0'), at(2));
    const { id } = await shop.send('hourly', stock('A,0'), at(6));
    await shop.approve(await shop.act('undo', id));
    await shop.send('nightly', range('A,Cable,4', 'B,Lamp,4', 'C,Valve,5'), at(2));
    expect(await shop.column('stock')).toEqual({ A: 4, B: 4, C: 5 });
  });

  test('is planned again if it was approved only after the newer one came', async () => {
    const shop = await installation.shop(definition({ nightly: { approval: 'manual' } }));
    await shop.import('nightly', range('A,Cable,5'));
    const waiting = await shop.send('nightly', range('A,Cord,4'));
    await shop.send('hourly', stock('A,0'));
    expect((await shop.approve(await shop.approve(waiting))).status).toBe('reconciled');
    expect(await shop.items()).toMatchObject([{ title: 'Cord', stock: 0 }]);
  });
});

describe('partial files', () => {
  test('apply in the order received, though the first takes longest', async () => {
    const shop = await stocked();
    const filler = Array.from({ length: 3_000 }, (_, index) => `S${index},1`);
    const sent = [await upload(shop, stock('A,10', ...filler))];
    for (let count = 11; count < 20; count++) sent.push(await upload(shop, stock(`A,${count}`)));
    for (const started of sent)
      expect(await shop.settled(started)).toMatchObject({ status: 'reconciled', staleCount: 0 });
    const history = (await shop.history('A')).reverse().slice(1);
    expect(history.map(({ importId }) => importId)).toEqual(sent.map(({ id }) => id));
  });

  test.each(['approve', 'cancel'])('wait behind a held one until a person does %s it', async (action) => {
    const shop = await stocked({ hourly: { guards: { maxJump: { stock: '100%' } } } });
    const held = await shop.send('hourly', stock('A,500', 'B,6'));
    const [second, third] = [
      await shop.send('hourly', stock('B,7')),
      await shop.send('hourly', stock('B,8')),
    ];
    expect([second, third]).toMatchObject(Array(2).fill({ status: 'validated', waitsFor: held.id }));
    const { feeds } = await shop.api.call('GET /v1/status', {});
    expect(feeds.find(({ feed }) => feed === 'hourly')).toMatchObject({ state: 'held', queued: 2 });

    await (action === 'approve' ? shop.approve(held, 'value-jump') : shop.act('cancel', held.id));
    expect((await shop.settled(third)).status).toBe('reconciled');
    expect(await shop.column('stock')).toEqual({ A: action === 'approve' ? 500 : 5, B: 8, C: 5 });
  });

  test('a correction takes the turn of the file that it corrects', async () => {
    const shop = await stocked({ hourly: { guards: { maxJump: { stock: '100%' } } } });
    const held = await shop.send('hourly', stock('A,500', 'B,6'));
    const next = await shop.send('hourly', stock('B,7'));
    await shop.api.call('POST /v1/imports/{id}/corrections', {
      id: held.id,
      corrections: [{ kind: 'exclude', rows: [2], reason: 'A slip' }],
    });
    expect((await shop.settled(next)).status).toBe('reconciled');
    expect((await shop.history('B')).map(({ fields }) => fields.at(-1)?.new)).toEqual(['7', '6', '5']);
  });

  test('one that was only previewed gives way to the same file', async () => {
    const shop = await stocked({ hourly: { approval: 'manual' } });
    const preview = await shop.send('hourly', stock('A,1'));
    const { id } = await shop.import('hourly', stock('A,1'));
    expect(await shop.show(preview.id)).toMatchObject({ status: 'superseded', supersededBy: id });
  });

  test('one that failed holds up no other, and its retry leaves what they gave', async () => {
    const shop = await stocked();
    await shop.sql(`ALTER TABLE ${shop.table} ADD CHECK (sku != 'B' OR stock != 1)`);
    const failed = await shop.send('hourly', stock('A,1', 'B,1', 'C,1'));
    expect(failed.status).toBe('failed');
    expect((await shop.send('hourly', stock('A,2', 'B,5'))).status).toBe('reconciled');
    expect((await shop.act('retry', failed.id)).status).toBe('reconciled');
    expect(await shop.column('stock')).toEqual({ A: 2, B: 5, C: 1 });
  });

  test('one that is slow to upload ends as if it had been applied first', async () => {
    const shop = await stocked();
    const body = new PassThrough();
    const slow = upload(shop, body);
    body.write(stock('A,1'));
    await until(() => body.readableLength === 0, 'its start');
    expect((await shop.send('hourly', stock('A,2'))).status).toBe('reconciled');
    body.end('B,1\n');
    expect((await shop.settled(slow)).status).toBe('reconciled');
    expect(await shop.column('stock')).toEqual({ A: 2, B: 1, C: 5 });
  });

  test('one that repeats an earlier one applies if it is dated later, and else is held but holds up no other', async () => {
    const shop = await stocked();
    for (const [hour, count] of [5, 0, 5, 0].entries())
      expect((await shop.send('hourly', stock(`A,${count}`, 'B,1'), at(hour + 1))).status).toBe('reconciled');
    const undated = await shop.send('hourly', stock('A,5', 'B,1'));
    expect(undated.holds).toEqual(['older-file']);
    expect((await shop.send('hourly', stock('B,2'))).status).toBe('reconciled');
    const replanned = await shop.approve(undated, 'older-file');
    expect((await shop.approve(replanned, 'older-file')).status).toBe('reconciled');
    expect(await shop.column('stock')).toEqual({ A: 5, B: 2, C: 5 });
  });

  test('one that comes last with an earlier as-of time is held, and applies when confirmed', async () => {
    const shop = await stocked();
    await shop.send('hourly', stock('A,2'), at(6));
    const older = await shop.send('hourly', stock('A,1'), at(5));
    expect(older.holds).toEqual(['older-file']);
    await shop.approve(older, 'older-file');
    expect(await shop.column('stock')).toMatchObject({ A: 1 });
  });
});

import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,price', ...rows);

async function stocked(mode: string) {
  const shop = await installation.shop({
    catalogs: { products: { key: ['sku'], fields: { sku: { type: 'text' }, price: { type: 'integer' } } } },
    feeds: { acme: { catalog: 'products', mode } },
  });
  await shop.import('acme', file('A,10', 'B,20'));
  const failure = async () =>
    (await shop.api.call('GET /v1/status', {})).feeds[0].alerts.find(({ alert }) => alert === 'failed');
  return { ...shop, failure, dismiss: ({ id }) => shop.api.call('POST /v1/imports/{id}/dismiss', { id }) };
}

describe('a held snapshot', () => {
  test('leaves the good one before it waiting, so that it can be applied once the bad one is cancelled', async () => {
    const shop = await stocked('snapshot');
    const good = await shop.send('acme', file('A,11', 'B,20'));
    const [bad, worse] = [await shop.send('acme', file('A,12')), await shop.send('acme', file('A,13'))];
    expect(await shop.show(bad.id)).toMatchObject({ status: 'superseded', supersededBy: worse.id });
    await shop.act('cancel', worse.id);
    expect((await shop.approve(good)).status).toBe('reconciled');
  });

  test('supersedes it when it is confirmed and applied', async () => {
    const shop = await stocked('snapshot');
    const good = await shop.send('acme', file('A,11', 'B,20'));
    const held = await shop.approve(await shop.send('acme', file('A,12')), 'mass-deactivation');
    expect(await shop.show(good.id)).toMatchObject({ status: 'superseded', supersededBy: held.id });
  });
});

describe('a rejected partial file', () => {
  test('stays an alert through later files until it is dismissed', async () => {
    const shop = await stocked('partial');
    const [first, second] = [await shop.send('acme', file('A,x')), await shop.send('acme', file('C,y'))];
    await shop.import('acme', file('B,21'));
    expect(await shop.failure()).toMatchObject({
      importId: first.id,
      message: expect.stringContaining('2 files'),
    });

    expect(await shop.dismiss(first)).toMatchObject({ status: 'rejected', owed: false });
    expect(await shop.failure()).toMatchObject({ importId: second.id });
    await shop.dismiss(second);
    await shop.dismiss(second);
    expect(await shop.failure()).toBeUndefined();
    await expect(shop.dismiss(await shop.send('acme', file('B,22')))).rejects.toThrow('it is planned');
  });

  test('is mended by a file with all its items, unless that is cancelled', async () => {
    const shop = await stocked('partial');
    const { id } = await shop.send('acme', file('A,x', 'B,21'));
    await shop.import('acme', file('A,11'));
    expect(await shop.failure()).toMatchObject({ importId: id });

    await shop.act('cancel', (await shop.send('acme', file('A,12', 'B,21'))).id);
    expect(await shop.failure()).toMatchObject({ importId: id });
    await shop.import('acme', file('B,22', 'C,30', 'A,12'));
    expect(await shop.failure()).toBeUndefined();
  });

  test('is mended by a correction, and by a new edition with its name and time', async () => {
    const shop = await stocked('partial');
    const { id } = await shop.send('acme', file('A,x', 'B,21'));
    const corrections = [{ kind: 'exclude', rows: [2], reason: 'No price' }];
    await shop.approve(
      await shop.settled(shop.api.call('POST /v1/imports/{id}/corrections', { id, corrections })),
    );
    expect(await shop.failure()).toBeUndefined();

    const monday = { fileName: 'monday.csv', asOf: new Date().toISOString() };
    await shop.send('acme', csv('wrong,header', 'A,12'), monday);
    await shop.approve(await shop.send('acme', file('A,12'), monday));
    expect(await shop.failure()).toBeUndefined();
  });
});

test("a rejected snapshot's alert can be dismissed too", async () => {
  const shop = await stocked('snapshot');
  const rejected = await shop.send('acme', file('A,x', 'B,20'));
  expect([rejected.owed, (await shop.failure())?.importId]).toEqual([false, rejected.id]);
  await shop.dismiss(rejected);
  expect(await shop.failure()).toBeUndefined();
});

test('after an undo the file before it is the current one, until the undo is undone', async () => {
  const shop = await stocked('snapshot');
  const [before, asOf] = [file('A,10', 'B,20'), new Date().toISOString()];
  const undo = await shop.approve(
    await shop.act('undo', (await shop.import('acme', file('A,11', 'B,20'))).id),
  );
  expect(await shop.send('acme', before, { asOf })).toMatchObject({ holds: [], counts: { unchanged: 2 } });

  await shop.approve(await shop.act('undo', undo.id));
  expect((await shop.send('acme', before)).holds).toEqual(['older-file']);
});

import { mkdtemp, rm, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { csv, useInstallation } from '@feedwright/testing/installation';

const definition = (feed = {}) => ({
  catalogs: {
    products: {
      key: ['sku'],
      fields: { sku: { type: 'text' }, title: { type: 'text', owner: 'shared' }, price: { type: 'integer' } },
    },
  },
  feeds: { acme: { catalog: 'products', mode: 'partial', ...feed } },
});

describe.each([
  ['LATIN1', 'Müsli'],
  ['EUC_JP', '緑茶'],
])('in a %s database', (encoding, storable) => {
  const installation = useInstallation('embedded', { encoding });

  test('a character that it cannot hold is a problem of its row', async () => {
    const shop = await installation.shop(definition({ onInvalid: 'skip' }));
    const file = csv(
      'sku,title,price,цена €',
      `A,${storable},1,`,
      'B,5 €,2,',
      'C€,Tea,3,',
      `D,Tea,${'x'.repeat(70)}€,`,
    );
    const planned = await shop.send('acme', file, { fileName: 'prices €.csv' });
    expect(planned.problems).toMatchObject([
      { row: 3, field: 'title', code: 'cell.bad_character', message: expect.stringContaining('U+20AC') },
      { row: 4, field: 'sku', code: 'cell.bad_character' },
      { row: 5, field: 'price', message: expect.stringContaining('xxx') },
    ]);
    expect(planned.fileName).toBe('prices <U+20AC>.csv');
    expect((await shop.approve(planned, ...planned.holds)).status).toBe('reconciled');
    expect(await shop.column('title')).toEqual({ A: storable });
  });

  test('a source file with one in its name is taken, once', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'feedwright-drop-'));
    const path = join(folder, 'prices €.csv');
    await writeFile(path, csv('sku,title,price', 'A,Tea,1'));
    await utimes(path, new Date('2020-06-01'), new Date('2020-06-01'));
    const shop = await installation.shop(definition({ source: { url: join(folder, '*.csv') } }));
    const fetchNow = () => shop.api.call('POST /v1/feeds/{feed}/fetch', { feed: 'acme' });
    const { importId } = await fetchNow();
    const planned = await shop.settled({ id: importId! });
    expect(planned.fileName).toBe('prices <U+20AC>.csv');
    await shop.approve(planned);
    expect((await fetchNow()).outcome).toBe('nothing-new');
    await rm(folder, { recursive: true });
  });

  test('an override with one is rejected, and so is a definition', async () => {
    const shop = await installation.shop(definition());
    await shop.import('acme', csv('sku,title,price', 'A,Tea,1'));
    const override = (sku: string, value: string) =>
      shop.settled(
        shop.api.call('POST /v1/catalogs/{catalog}/overrides', {
          catalog: 'products',
          supplier: 'acme',
          key: [sku],
          field: 'title',
          value,
        }),
      );
    expect(await override('A', '5 €')).toMatchObject({
      status: 'rejected',
      problems: [{ code: 'cell.bad_character', field: 'title' }],
    });
    expect(await override('€', 'Tea')).toMatchObject({
      status: 'rejected',
      problems: [{ code: 'item.unknown' }],
    });

    const refusal = { code: 'request.invalid', message: expect.stringContaining(encoding) };
    await expect(shop.define(definition({ columns: { sku: 'sku', price: '€' } }))).rejects.toMatchObject(
      refusal,
    );
    expect(await shop.history('€')).toEqual([]);
  });
});

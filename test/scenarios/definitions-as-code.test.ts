import { buffer } from 'node:stream/consumers';
import { textOf } from '@feedwright/client';
import type { InputOf } from '@feedwright/contracts';
import { rebuildProjection } from '@feedwright/journal';
import { csv, useInstallation, type Shop } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,title,price', ...rows);
const products = {
  key: ['sku'],
  publish: ['title', 'price'],
  fields: {
    sku: { type: 'text' },
    title: { type: 'text', owner: 'shared' },
    price: { type: 'decimal', scale: 2 },
  },
};
const feed = { catalog: 'products', mode: 'snapshot' };
const search = { catalog: 'products', kafka: {} };
const base = { catalogs: { products }, feeds: { acme: feed } };

const define = (shop: Shop, definition: object, options: InputOf<'POST /v1/definition'> = {}) =>
  shop.api.call('POST /v1/definition', { text: JSON.stringify(definition), ...options });
const versions = async (shop: Shop, feed = 'acme') =>
  (await shop.api.call('GET /v1/feeds/{feed}/versions', { feed })).items;
const feedNames = async (shop: Shop) =>
  (await shop.api.call('GET /v1/feeds', {})).items.map(({ name }) => name);
const importsOf = async (shop: Shop, feed: string) =>
  (await shop.api.call('GET /v1/imports', { feed })).items.map(({ id }) => id);
const tokenFor = (shop: Shop, feed: string) =>
  shop.api.call('POST /v1/tokens', { name: 'Acme Ltd', role: 'supplier', feed });
const tokens = async (shop: Shop) => (await shop.api.call('GET /v1/tokens', {})).items;

describe('versions', () => {
  test('each is kept with its author and difference, also past a removal', async () => {
    const shop = await installation.shop(base);
    await shop.define({ feeds: { acme: { ...feed, onInvalid: 'skip', expectEvery: '1d' } } });
    await shop.api.call('DELETE /v1/feeds/{feed}', { feed: 'acme' });
    await shop.define(base);
    await shop.define(base);

    const listed = await versions(shop);
    expect(listed.map(({ version, action }) => [version, action])).toEqual([
      [4, 'created'],
      [3, 'removed'],
      [2, 'updated'],
      [1, 'created'],
    ]);
    expect(listed[2]).toMatchObject({
      by: { kind: 'operator' },
      differences: [
        { path: ['onInvalid'], old: 'reject', new: 'skip' },
        { path: ['expectEvery'], new: '1d' },
      ],
    });
    const paged = [];
    for await (const { items } of shop.api.pages('GET /v1/feeds/{feed}/versions', { feed: 'acme', limit: 1 }))
      paged.push(...items);
    expect(paged).toEqual(listed);
  });

  test('of two saves that are based on one version, one is refused', async () => {
    const shop = await installation.shop(base);
    const save = (name: string, version: number, expectEvery: string) =>
      define(
        shop,
        { feeds: { [name]: { ...feed, expectEvery } } },
        { basedOn: { feeds: { [name]: version } } },
      );
    for (const [name, version] of [
      ['acme', 1],
      ['bolt', 0],
    ] as const) {
      const results = await Promise.allSettled([save(name, version, '1d'), save(name, version, '2d')]);
      expect(results.filter(({ status }) => status === 'rejected')).toMatchObject([
        { reason: { code: 'definition.moved', status: 409 } },
      ]);
    }
    await shop.api.call('DELETE /v1/feeds/{feed}', { feed: 'bolt' });
    await expect(save('bolt', 1, '3d')).rejects.toThrow('has been removed');
    await save('bolt', 0, '3d');
    await expect(save('bolt', 1, '4d')).rejects.toThrow('is at version 3');
  });

  test('a secret stays hidden before it became a variable, after an edit by hand, and when it changes', async () => {
    const from = (secret: string, more = {}) => ({
      feeds: { acme: { ...feed, source: { url: `https://acme.example/${secret}.csv` }, ...more } },
    });
    const placed = (secret: string) => ({
      placeholders: [
        { value: `https://acme.example/${secret}.csv\n`, shown: 'https://acme.example/${KEY}.csv' },
      ],
    });
    const shop = await installation.shop({ ...base, ...from('SECRET1') });
    const answers = [
      await define(shop, from('SECRET1', { batchRows: 9 }), placed('SECRET1')),
      await define(shop, from('SECRET1', { onInvalid: 'skip' }), { basedOn: { feeds: { acme: 2 } } }),
      await define(shop, from('SECRET2'), placed('SECRET2')),
    ];
    expect(JSON.stringify([answers, await versions(shop)])).not.toContain('SECRET');
    expect(answers[2]!.defined[0]).toMatchObject({
      differences: [
        { path: ['onInvalid'] },
        { path: ['source', 'url'], new: 'https://acme.example/${KEY}.csv' },
      ],
      notes: [expect.stringContaining('saved by hand')],
    });
  });

  test('a secret stays hidden when the rest of its address is edited by hand', async () => {
    const from = (name: string) => ({
      feeds: { acme: { ...feed, source: { url: `https://acme.example/SECRET-1/${name}?key=SECRET-1` } } },
    });
    const shop = await installation.shop(base);
    await define(shop, from('old.csv'), { placeholders: [{ value: 'SECRET-1', shown: '${KEY}' }] });
    const saved = await define(shop, from('new.csv'), { basedOn: { feeds: { acme: 2 } } });
    expect(saved.defined[0]!.differences[0]!.new).toBe('https://acme.example/${KEY}/new.csv?key=${KEY}');
    expect(JSON.stringify(await versions(shop))).not.toContain('SECRET');
  });
});

test('a paused feed takes no file and is not late, and then goes on where it was', async () => {
  const shop = await installation.shop({ ...base, feeds: { acme: { ...feed, expectEvery: '1h' } } });
  const health = async () => (await shop.api.call('GET /v1/status', {})).feeds[0];
  await shop.sql(`UPDATE feedwright.feeds SET created_at = '2020-01-01' WHERE tenant = '${shop.tenant}'`);
  expect(await health()).toMatchObject({ state: 'late' });
  await shop.define({ feeds: { acme: { ...feed, expectEvery: '1h', enabled: false } } });
  expect(await health()).toMatchObject({ state: 'paused', alerts: [] });
  await expect(shop.send('acme', file('A,Cable,1'))).rejects.toMatchObject({ code: 'feed.paused' });

  await shop.define({ feeds: { acme: { ...feed, expectEvery: '1h' } } });
  expect(await health()).toMatchObject({ state: 'new' });
  const waiting = await shop.send('acme', file('A,Cable,1'));
  await shop.define({ feeds: { acme: { ...feed, expectEvery: '1h', enabled: false } } });
  expect(await shop.approve(waiting)).toMatchObject({ status: 'reconciled', staleCount: 0 });
});

test('a rejected file is tried on a mended definition, read again and downloaded', async () => {
  const shop = await installation.shop(base);
  const content = Buffer.from('sku,title,Preis\nA,Kabel ü,1\n', 'latin1');
  const fileName = 'Preise "März" (1).csv';
  const rejected = await shop.send('acme', content, { fileName });
  const mended = {
    feeds: { acme: { ...feed, file: { encoding: 'latin1' }, columns: { title: 'title', price: 'Preis' } } },
  };

  expect(await define(shop, base, { dryRun: true, rehearse: ['acme'] })).toMatchObject({ passes: false });
  expect(await define(shop, mended, { dryRun: true })).toMatchObject({
    passes: true,
    rehearsals: [{ outcome: 'planned', counts: { added: 1 } }],
  });
  await shop.define(mended);
  const again = await shop.settled(shop.api.call('POST /v1/imports/{id}/reread', { id: rejected.id }));
  expect(await shop.approve(again)).toMatchObject({
    status: 'reconciled',
    of: rejected.id,
    asOf: rejected.asOf,
  });

  const download = await shop.api.download('GET /v1/imports/{id}/file', { id: again.id });
  expect(download.fileName).toBe(fileName);
  expect(await buffer(download.body)).toEqual(content);

  await shop.import('acme', csv('sku,title,Preis', 'A,Cable,2'));
  expect(await shop.settled(shop.api.call('POST /v1/imports/{id}/reread', { id: again.id }))).toMatchObject({
    holds: ['older-file'],
  });
});

describe('removing', () => {
  test('a feed with a waiting import and a token needs confirming, and leaves its items and imports', async () => {
    const shop = await installation.shop(base);
    const applied = await shop.import('acme', file('A,Cable,1'));
    const waiting = await shop.send('acme', file('A,Cable,2'));
    await tokenFor(shop, 'acme');
    const remove = (more = {}) => shop.api.call('DELETE /v1/feeds/{feed}', { feed: 'acme', ...more });

    const preview = await remove({ dryRun: true });
    expect(preview).toMatchObject({ passes: false, unconfirmed: ['acme'] });
    await expect(remove()).rejects.toThrow(/cancels 1 import[^]*revokes 1 token[^]*--confirm acme/);
    expect((await shop.show(waiting.id)).status).toBe('planned');

    expect((await remove({ confirm: ['acme'] })).defined).toEqual(preview.defined);
    expect((await shop.show(waiting.id)).status).toBe('cancelled');
    expect(await tokens(shop)).toMatchObject([{ revokedAt: expect.any(String) }]);
    expect(await shop.column('price')).toEqual({ A: '1.00' });
    expect(await importsOf(shop, 'acme')).toEqual([waiting.id, applied.id]);
    expect((await shop.approve(await shop.act('undo', applied.id))).status).toBe('reconciled');
  });

  test("a name that goes to another supplier does not bring the old one's imports", async () => {
    const shop = await installation.shop(base);
    const { id } = await shop.import('acme', file('A,Cable,1'));
    const again = async (definition: object) => {
      await shop.api.call('DELETE /v1/feeds/{feed}', { feed: 'acme' });
      await shop.define({ feeds: { acme: definition } });
    };
    await again(feed);
    expect(await importsOf(shop, 'acme')).toEqual([id]);
    await again({ ...feed, supplier: 'other' });
    expect(await importsOf(shop, 'acme')).toEqual([]);
    expect((await shop.show(id)).feed).toMatch(/^acme \(removed /);
  });

  test('a catalog goes once nothing uses it, its table stays, and its cursors expire', async () => {
    const shop = await installation.shop({ ...base, subscribers: { search } });
    const { id } = await shop.import('acme', file('A,Cable,1'));
    const exported = await shop.api.download('GET /v1/catalogs/{catalog}/export', { catalog: 'products' });
    await textOf(exported.body);
    const remove = (...confirm: string[]) =>
      shop.api.call('DELETE /v1/catalogs/{catalog}', { catalog: 'products', confirm });

    await expect(remove()).rejects.toThrow('used by the feed acme, the subscriber search');
    await define(shop, { catalogs: { products } }, { prune: true, confirm: ['search'] });
    await shop.sql(`UPDATE ${shop.table} SET title = 'Ours'`);
    await expect(remove()).rejects.toThrow('ends 1 override');
    await remove('products');

    await shop.sql(`UPDATE ${shop.table} SET price = 5`);
    expect(await shop.rows(`SELECT FROM feedwright.outside_writes WHERE tenant = '${shop.tenant}'`)).toEqual(
      [],
    );
    expect((await shop.show(id)).status).toBe('reconciled');
    await shop.define(base);
    expect(await shop.column('price')).toEqual({ A: '5.00' });
    await expect(shop.events(exported.cursor)).rejects.toMatchObject({ code: 'cursor.expired' });
    await shop.import('acme', file('A,Cable,6'));
    expect(await shop.events()).toContainEqual(
      expect.objectContaining({ type: 'feedwright.item.changed.v1' }),
    );
  });
});

test('a removed catalog leaves no import that asks for attention for ever', async () => {
  const shop = await installation.shop(base);
  const { id } = await shop.import('acme', file('A,Cable,1'));
  await shop.unseenSql(`UPDATE ${shop.table} SET price = 5`);
  expect((await shop.act('reconcile', id)).status).toBe('mismatched');
  await shop.api.call('DELETE /v1/feeds/{feed}', { feed: 'acme' });
  const attention = async () => (await shop.api.call('GET /v1/status', {})).needsAttention;
  expect(await attention()).toHaveLength(1);
  await shop.api.call('DELETE /v1/catalogs/{catalog}', { catalog: 'products' });
  expect(await attention()).toEqual([]);
  await shop.define(base);
  for (const action of ['undo', 'repair', 'reconcile'] as const)
    await expect(shop.act(action, id)).rejects.toThrow('products has been removed since');
});

describe('pruning', () => {
  const feeds = { acme: feed, bolt: feed, cork: feed, dart: feed };

  test("it removes what the files lack, and nothing of another tenant's", async () => {
    const [shop, other] = [
      await installation.shop({ ...base, feeds }),
      await installation.shop({ ...base, feeds }),
    ];
    const kept = { ...base, feeds: { ...feeds, bolt: undefined } };
    await define(shop, kept, { prune: true });
    expect(await feedNames(shop)).toEqual(['acme', 'cork', 'dart']);
    expect(await feedNames(other)).toEqual(Object.keys(feeds));
    expect((await define(shop, kept, { prune: true })).defined.filter(({ changed }) => changed)).toEqual([]);
  });

  test('the wrong files, a part of them, a cursor and a feed made by hand all need confirming', async () => {
    const shop = await installation.shop({ ...base, feeds, subscribers: { search } });
    await define(shop, { feeds: { hand: feed } }, { basedOn: { feeds: { hand: 0 } } });
    const unconfirmed = async (definition: object) =>
      (await define(shop, definition, { prune: true, dryRun: true })).unconfirmed;

    expect(await unconfirmed({})).toEqual(['search', ...Object.keys(feeds), 'hand']);
    expect(await unconfirmed(base)).toEqual(['search', 'bolt', 'cork', 'dart', 'hand']);
    expect(await unconfirmed({ feeds })).toEqual(['search', 'hand']);
    await expect(define(shop, { feeds }, { prune: true, confirm: ['hand'] })).rejects.toMatchObject({
      code: 'definition.unconfirmed',
    });
    await shop.define({ feeds: { hand: feed } });
    expect(await unconfirmed({ feeds })).toEqual(['search']);
  });
});

describe('renaming a feed', () => {
  const renamed = { feeds: { apex: { ...feed, renamedFrom: 'acme' } } };

  test('it keeps its supplier, imports, versions and tokens, even once the line is gone', async () => {
    const shop = await installation.shop(base);
    const first = await shop.import('acme', file('A,Cable,1'));
    const waiting = await shop.send('acme', file('A,Cable,2'), { idempotencyKey: 'tuesday' });
    await tokenFor(shop, 'acme');

    expect(await define(shop, renamed, { dryRun: true })).toMatchObject({
      rehearsals: [{ feed: 'apex', counts: { added: 0, changed: 1 } }],
    });
    expect((await define(shop, { ...base, ...renamed }, { prune: true })).defined).toMatchObject([
      { action: 'unchanged' },
      { name: 'apex', action: 'renamed', version: 2 },
    ]);
    for (const again of [renamed, { feeds: { apex: feed } }])
      expect(await shop.define(again)).toMatchObject([{ changed: false }]);
    await rebuildProjection(installation.database);

    expect(await importsOf(shop, 'apex')).toEqual([waiting.id, first.id]);
    await expect(shop.send('acme', file('A,Cable,3'))).rejects.toThrow('"acme" is now named "apex"');
    expect(await tokens(shop)).toMatchObject([{ feed: 'apex', revokedAt: null }]);
    expect(await versions(shop, 'apex')).toMatchObject([{ renamedFrom: 'acme' }, { action: 'created' }]);
    expect((await shop.send('apex', file('A,Cable,2'), { idempotencyKey: 'tuesday' })).id).toBe(waiting.id);
    expect(await shop.approve(waiting)).toMatchObject({
      status: 'reconciled',
      supplier: 'acme',
      feed: 'apex',
    });
    expect((await shop.send('apex', file('A,Cable,1'))).holds).toEqual(['older-file']);
  });

  test('an import in flight ends well', async () => {
    const shop = await installation.shop({ ...base, feeds: { acme: { ...feed, approval: 'auto' } } });
    const rows = Array.from({ length: 2_000 }, (_, row) => `K${row},Cable,1`);
    const started = await shop.api.call('POST /v1/feeds/{feed}/imports', {
      feed: 'acme',
      file: Buffer.from(file(...rows)),
    });
    await shop.define({ feeds: { apex: { ...renamed.feeds.apex, approval: 'auto' } } });
    expect(await shop.settled(started)).toMatchObject({ status: 'reconciled', feed: 'apex' });
  });

  test('a name that is taken, or claimed twice, is a mistake', async () => {
    const shop = await installation.shop({ ...base, feeds: { acme: feed, apex: feed } });
    await expect(shop.define(renamed)).rejects.toThrow('Both acme and apex exist');
    const twin = { ...renamed.feeds.apex, mode: 'partial' };
    await expect(shop.define({ feeds: { one: twin, two: twin } })).rejects.toThrow('renamed from acme too');
    await shop.api.call('DELETE /v1/feeds/{feed}', { feed: 'apex' });
    await shop.define(renamed);
    expect(await feedNames(shop)).toEqual(['apex']);
  });
});

test('every table that names a feed, a catalog or a scope is known to renaming and removing', async () => {
  const unlinked = await installation.database.tuples<[string]>(`
    SELECT DISTINCT attrelid::regclass::text FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
    WHERE relnamespace = 'feedwright'::regnamespace AND relkind = 'r' AND attname IN ('feed', 'catalog_id', 'scope_id')
      AND NOT EXISTS (
        SELECT FROM pg_constraint WHERE conrelid = c.oid AND attnum = ANY (conkey)
          AND confdeltype = 'c' AND (attname <> 'feed' OR confupdtype = 'c'))`);
  // A new one needs a foreign key that cascades, or a line in `moveRecords` or `deleteCatalog`.
  expect(
    unlinked
      .map(([name]) => name.replace('feedwright.', ''))
      .sort()
      .join(' '),
  ).toBe(
    'applied_files baseline_chunks change_index change_runs changesets imports item_states lookup_keys scopes table_watches tokens',
  );
});

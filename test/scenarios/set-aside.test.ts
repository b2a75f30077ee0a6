import type { ImportView } from '@feedwright/contracts';
import { csv, useInstallation, type Shop } from '@feedwright/testing/installation';
import { gtin, offersShop } from '@feedwright/testing/offers';

const installation = useInstallation();
const [text, money] = [{ type: 'text' }, { type: 'decimal', scale: 2 }];
const fields = { sku: text, title: text, price: { ...money, owner: 'shared' }, stock: { type: 'integer' } };
const UNATTENDED = { approval: 'auto', guards: { maxJump: { price: '50%' }, onJump: 'set-aside' } };
const GUARDED = { guards: { maxJump: { price: '50%' } } };

/** Twenty items at 10 with this stock, but for those that are given as `price,stock`, or as null to lack them. */
function file(stock: number, others: Record<string, string | null> = {}) {
  const usual = Object.fromEntries([...'ABCDEFGHIJKLMNOPQRST'].map((sku) => [sku, `10,${stock}`]));
  const rows = Object.entries({ ...usual, ...others }).filter(([, values]) => values !== null);
  return csv('sku,title,price,stock', ...rows.map(([sku, values]) => `${sku},Tea ${sku},${values}`));
}

function reviewing<Base extends Shop>(shop: Base, feed = 'acme') {
  const { api, settled } = shop;
  const named = (keys: string[]) => (keys.length > 0 ? keys.map((key) => ({ key: [key] })) : undefined);
  const review = async (filter = {}) =>
    (await api.call('GET /v1/feeds/{feed}/review', { feed, ...filter })).items;
  const proposeAccept = (...keys: string[]) =>
    settled(api.call('POST /v1/feeds/{feed}/review/accept', { feed, items: named(keys) }));
  return {
    ...shop,
    review,
    proposeAccept,
    accept: async (...keys: string[]) => shop.approve(await proposeAccept(...keys)),
    listed: async () => (await review()).map(({ key, reason }) => `${Object.values(key)} ${reason}`),
    dismiss: (...keys: string[]) =>
      api.call('POST /v1/feeds/{feed}/review/dismiss', { feed, items: named(keys) }),
    approveRest: ({ id, plan }: ImportView, choice: object) =>
      settled(api.call('POST /v1/imports/{id}/approve', { id, plan: plan!, ...choice })),
    setAside: ({ id, plan }: ImportView, choice: object) =>
      settled(api.call('POST /v1/imports/{id}/set-aside', { id, plan: plan!, ...choice })),
    alerts: async () =>
      (await api.call('GET /v1/status', {})).feeds
        .find((one) => one.feed === feed)!
        .alerts.map(({ alert }) => alert),
    item: async (sku: string) => {
      const { price, stock, _active } = (await shop.items()).find((item) => item.sku === sku) ?? {};
      return _active ? `${price},${stock}` : 'off';
    },
  };
}

async function stocked(feed: object, moreFeeds = {}) {
  const shop = await installation.shop({
    catalogs: { products: { key: ['sku'], fields } },
    feeds: { acme: { catalog: 'products', mode: 'snapshot', ...feed }, ...moreFeeds },
  });
  const first = await shop.send('acme', file(1));
  if (first.status === 'planned') await shop.approve(first);
  return reviewing(shop);
}

const DONE = { status: 'reconciled', holds: [] };

test('an unattended feed sets odd prices aside, compares them again each day, and drops one that comes right', async () => {
  const shop = await stocked(UNATTENDED);
  const odd = { A: '999,2', B: '0.10,2' };
  const monday = await shop.send('acme', file(2, odd));
  expect(monday).toMatchObject({
    ...DONE,
    counts: { accepted: 20, changed: 18, setAside: 2, unchanged: 0, missing: 0 },
  });
  expect([await shop.item('A'), await shop.item('C')]).toEqual(['10.00,1', '10.00,2']);
  const [first] = await shop.review();
  expect(first).toMatchObject({
    key: { sku: 'A' },
    label: 'Tea A',
    reason: 'value-jump',
    causes: ['price'],
    importId: monday.id,
    fields: [
      { field: 'price', stored: '10.00', supplied: '999.00' },
      { field: 'stock', stored: '1', supplied: '2' },
    ],
  });
  expect(await shop.alerts()).toEqual(['items-set-aside']);
  expect(await shop.history('A')).toHaveLength(1);

  // Their lines are yesterday's, and are recognised.
  expect(await shop.send('acme', file(3, odd))).toMatchObject({ ...DONE, counts: { setAside: 2 } });
  expect(await shop.send('acme', file(3, { A: '998,3', B: '11,3' }))).toMatchObject({
    ...DONE,
    counts: { setAside: 1, changed: 1 },
  });
  expect(await shop.review()).toMatchObject([{ since: first!.since, fields: [{ supplied: '998.00' }, {}] }]);
  await shop.send('acme', file(3, { B: '11,3' }));
  expect([await shop.review(), await shop.alerts(), await shop.item('A')]).toEqual([[], [], '10.00,3']);
});

test('past maxSetAside the file is held with every jump, and a partial file is measured against the range', async () => {
  const hourly = { catalog: 'products', supplier: 'acme', mode: 'partial', ...UNATTENDED };
  const shop = await stocked(UNATTENDED, { hourly });
  const held = await shop.send('acme', file(1, { A: '99,1', B: '99,1', C: '99,1' }));
  expect(held).toMatchObject({ status: 'planned', details: { holds: [{ name: 'value-jump', items: 3 }] } });
  expect(await shop.review()).toEqual([]);

  const partial = reviewing(shop, 'hourly');
  const send = (row: string) => shop.send('hourly', csv('sku,title,price,stock', row));
  expect(await send('A,Tea A,99,1')).toMatchObject({ ...DONE, counts: { setAside: 1 } });
  await send('B,Tea B,11,1');
  expect(await partial.listed()).toEqual(['A value-jump']);
  await send('A,Tea A,10,1');
  expect(await partial.listed()).toEqual([]);
});

test('accepting is an import, and undoing it brings the item back to the list', async () => {
  const shop = await stocked(UNATTENDED);
  const odd = file(2, { A: '999,2', B: '999,2' });
  const monday = await shop.send('acme', odd);
  await expect(shop.proposeAccept('C')).rejects.toMatchObject({ code: 'not_found' });
  const planned = await shop.proposeAccept('A');
  expect(planned).toMatchObject({ kind: 'review', feed: 'acme', status: 'planned', counts: { changed: 1 } });
  expect(await shop.listed()).toHaveLength(2);
  expect((await shop.api.call('GET /v1/imports', { feed: 'acme' })).items[0]?.id).toBe(planned.id);
  expect(await shop.approve(planned)).toMatchObject(DONE);
  expect([await shop.item('A'), await shop.listed()]).toEqual(['999.00,2', ['B value-jump']]);
  expect((await shop.history('A'))[0]).toMatchObject({ source: 'review' });
  expect(await shop.act('reconcile', monday.id)).toMatchObject(DONE);

  await shop.approve(await shop.act('undo', planned.id));
  expect([await shop.item('A'), await shop.listed()]).toEqual(['10.00,1', ['A value-jump', 'B value-jump']]);
  await shop.accept();
  expect(await shop.send('acme', odd)).toMatchObject({ ...DONE, counts: { unchanged: 20 } });
  expect(await shop.alerts()).toEqual([]);
});

test('undoing a file takes its items off the list, and accepting leaves what was written since', async () => {
  const shop = await stocked(UNATTENDED);
  const monday = await shop.send('acme', file(2, { A: '999,2' }));
  await shop.approve(await shop.act('undo', monday.id));
  expect(await shop.review()).toEqual([]);

  await shop.send('acme', file(3, { A: '999,3' }));
  await shop.sql(`UPDATE ${shop.table} SET stock = 0 WHERE sku = 'A'`);
  expect((await shop.review())[0]?.fields[1]).toEqual({ field: 'stock', stored: '0', supplied: '3' });
  await shop.accept();
  expect(await shop.item('A')).toBe('999.00,0');
});

test('a dismissed value stays out while the supplier repeats it, and the rest of its item goes on', async () => {
  const shop = await stocked(UNATTENDED);
  await shop.send('acme', file(2, { A: '999,2' }));
  expect(await shop.dismiss('A')).toEqual({ dismissed: 1 });
  expect([await shop.review(), await shop.alerts()]).toEqual([[], []]);
  expect(await shop.send('acme', file(3, { A: '999,2' }))).toMatchObject({
    ...DONE,
    counts: { setAside: 1 },
  });
  expect(await shop.send('acme', file(4, { A: '999,4' }))).toMatchObject({
    ...DONE,
    counts: { changed: 20, setAside: 0 },
  });
  expect([await shop.item('A'), await shop.review()]).toEqual(['10.00,4', []]);
  expect(await shop.review({ dismissed: true })).toMatchObject([{ fields: [{ supplied: '999.00' }] }]);

  await shop.send('acme', file(4, { A: '888,4' }));
  expect(await shop.listed()).toEqual(['A value-jump']);
  await shop.dismiss();
  await shop.send('acme', file(5));
  expect([await shop.item('A'), await shop.review({ dismissed: true })]).toEqual(['10.00,5', []]);
});

test("a person approves a plan without a hold's items, and is not asked about them again", async () => {
  const shop = await stocked(GUARDED);
  const held = await shop.send('acme', file(2, { A: '999,2' }));
  const done = await shop.approveRest(held, { setAside: ['value-jump'] });
  expect(done).toMatchObject({ ...DONE, counts: { changed: 19, setAside: 1 } });
  expect(done.plan).not.toBe(held.plan);
  const { items } = await shop.api.call('GET /v1/imports/{id}/timeline', { id: held.id });
  expect(items.map(({ event }) => event).filter(({ type }) => type === 'PlanApproved')).toMatchObject([
    { planHash: done.plan, actor: done.sentBy },
  ]);
  expect(await shop.approveRest(held, { setAside: ['value-jump'] })).toMatchObject({ plan: done.plan });

  expect(await shop.import('acme', file(3, { A: '999,3' }))).toMatchObject({ counts: { setAside: 1 } });
  const again = await shop.send('acme', file(3, { A: '999,3', B: '999,3' }));
  expect(again.details?.holds).toMatchObject([{ name: 'value-jump', items: 1 }]);
  // An override hides the supplier's value, so nothing is left to decide.
  await shop.override('A', 'price', '12');
  await shop.import('acme', file(4, { A: '999,4' }));
  expect([await shop.item('A'), await shop.review()]).toEqual(['12.00,4', []]);
});

test('the rest is not approved if the catalog has moved since the preview, or another hold is left', async () => {
  const shop = await stocked(GUARDED);
  const held = await shop.send('acme', file(2, { A: '999,2' }));
  await shop.sql(`UPDATE ${shop.table} SET title = 'Mine' WHERE sku = 'C'`);
  expect(await shop.approveRest(held, { setAside: ['value-jump'] })).toMatchObject({
    status: 'planned',
    holds: [],
  });

  const twice = await shop.send('acme', file(2, { A: '999,2', B: '999,2' }));
  const left = await shop.approveRest(twice, { leaveOut: [{ key: ['A'] }] });
  expect(left).toMatchObject({ status: 'planned', holds: ['value-jump'] });
  expect(await shop.approveRest(left, { leaveOut: [{ key: ['B'] }] })).toMatchObject({
    ...DONE,
    counts: { setAside: 2 },
  });

  const older = await shop.send('acme', file(9), { asOf: '2020-01-01' });
  await expect(shop.approveRest(older, { setAside: ['older-file'] })).rejects.toThrow('about the whole file');
});

test('chosen changes, additions and removals are left out, can be put back, and outlast a correction', async () => {
  const shop = await stocked({});
  const content = file(1, { A: '11,1', B: '12,1', C: null, D: '13,1', U: '5,1' });
  const whole = await shop.send('acme', content);
  const choose = (...keys: string[]) => ({ items: keys.map((key) => ({ key: [key] })) });
  await expect(shop.setAside(whole, choose('A', 'Z'))).rejects.toThrow('does not change an item Z');
  const fewer = await shop.setAside(whole, choose('B'));
  const restored = await shop.setAside(fewer, choose());
  expect(restored.plan).toBe(whole.plan);
  const chosen = await shop.setAside(restored, choose('A', 'C', 'U'));
  expect(chosen).toMatchObject({
    status: 'planned',
    counts: { changed: 2, added: 0, deactivated: 0, setAside: 2 },
  });

  const corrections = [{ kind: 'cell' as const, row: 3, field: 'price', value: '10.50' }];
  const corrected = await shop.settled(
    shop.api.call('POST /v1/imports/{id}/corrections', { id: whole.id, corrections }),
  );
  expect(await shop.approve(corrected)).toMatchObject(DONE);
  const stored = () => Promise.all([...'ABCU'].map(shop.item));
  expect(await stored()).toEqual(['10.00,1', '10.50,1', '10.00,1', 'off']);
  await shop.import('acme', content);
  expect(await shop.listed()).toEqual(['A chosen', 'C chosen', 'U chosen']);
  expect(await shop.accept()).toMatchObject({ ...DONE, counts: { added: 1, changed: 1, deactivated: 1 } });
  expect(await stored()).toEqual(['11.00,1', '12.00,1', 'off', '5.00,1']);
});

test('the items of a short file stay on sale, and leave the list when they are back', async () => {
  const shop = await stocked({});
  const short = await shop.send('acme', file(2, { A: null, B: null, C: null }));
  expect(await shop.approveRest(short, { setAside: ['mass-deactivation'] })).toMatchObject(DONE);
  await shop.import('acme', file(3, { A: null, B: null }));
  expect([await shop.item('A'), await shop.listed()]).toEqual([
    '10.00,1',
    ['A mass-deactivation', 'B mass-deactivation'],
  ]);
  await shop.dismiss('A');
  await shop.import('acme', file(4, { A: null }));
  expect([await shop.item('A'), await shop.listed()]).toEqual(['10.00,1', []]);
});

test('an item that returns with an odd price is present, so its count of absences starts again', async () => {
  const shop = await stocked({ ...UNATTENDED, missing: { afterFiles: 2 } });
  await shop.send('acme', file(2, { A: null }));
  expect(await shop.send('acme', file(3, { A: '999,3' }))).toMatchObject({ ...DONE, counts: { missing: 0 } });
  expect(await shop.send('acme', file(4, { A: null }))).toMatchObject({
    counts: { missing: 1, deactivated: 0 },
  });
  expect(await shop.review()).toEqual([]);
});

test('an item that needs a unique value from one that is set aside waits with it', async () => {
  const shop = await stocked(UNATTENDED);
  await shop.sql(`CREATE UNIQUE INDEX ON ${shop.table} (title)`);
  const swapped = file(2, { A: '999,2' }).replace('A,Tea A', 'A,Tea B').replace('B,Tea B', 'B,Tea A');
  expect(await shop.send('acme', swapped)).toMatchObject({ ...DONE, counts: { setAside: 2, rejected: 0 } });
  expect(await shop.listed()).toEqual(['A value-jump', 'B dependent']);
  expect(await shop.accept()).toMatchObject({ ...DONE, counts: { changed: 2 } });
});

test("a supplier who takes the odd prices back may send the day before's file again", async () => {
  const shop = await stocked(UNATTENDED);
  await shop.send('acme', file(1, { A: '999,1' }));
  expect(await shop.send('acme', file(1))).toMatchObject(DONE);
  expect(await shop.review()).toEqual([]);
  await shop.send('acme', file(2, { A: '999,2' }));
  expect(await shop.send('acme', file(1))).toMatchObject({ holds: ['older-file'] });
});

test('a dismissal outlasts a plan that was made before it, and the list goes with the supplier', async () => {
  const shop = await stocked({ guards: UNATTENDED.guards });
  await shop.import('acme', file(2, { A: '999,2', B: '999,2' }));
  const waiting = await shop.send('acme', file(3, { A: '999,3', B: '999,3' }));
  await shop.dismiss('A');
  await shop.approve(waiting);
  expect(await shop.listed()).toEqual(['B value-jump']);
  const acme = { catalog: 'products', mode: 'snapshot', supplier: 'other' };
  await shop.api.call('POST /v1/definition', {
    text: JSON.stringify({ feeds: { acme } }),
    confirm: ['acme'],
  });
  expect(await shop.listed()).toEqual([]);
});

test('the items of every hold that has any can be listed and set aside, also for a later time', async () => {
  const shop = await stocked({});
  await shop.import('acme', file(1, { '007': '10,1' }));
  const rows = file(2, { A: ',2', 7: '10,2' });
  const held = await shop.send('acme', `${rows}Total,,210,\n`);
  const keysOf = async (hold: string) => (await shop.changes(held.id, { hold })).map(({ key }) => key.sku);
  expect(await Promise.all(held.holds.map(keysOf))).toEqual([['A'], ['7', '007'], ['Total']]);

  const effective = new Date(Date.now() + 600_000).toISOString();
  const scheduled = await shop.approveRest(held, { setAside: held.holds, effective });
  expect(scheduled).toMatchObject({ status: 'scheduled', holds: [], counts: { setAside: 3, missing: 0 } });
  expect(await shop.review()).toEqual([]);
  await shop.act('cancel', held.id);
  await shop.approveRest(await shop.send('acme', `${rows}Total,,210,\n`), { setAside: held.holds });
  expect(await shop.listed()).toEqual(['007 lost-zeros', '7 lost-zeros', 'A empty-cells', 'Total not-items']);
});

test('changes are paged by the size of their move, and found by their label', async () => {
  const shop = await stocked({});
  const { id } = await shop.send('acme', file(1, { A: '11,1', B: '2,1', C: '15,9', D: '5,1' }));
  const keysOf = async (filter: object) =>
    (await shop.changes(id, filter)).map(({ key }) => key.sku).join('');
  expect(await keysOf({ sort: 'move', field: 'price', limit: 1 })).toBe('BCDA');
  expect(await keysOf({ sort: 'move', limit: 3 })).toBe('CBDA');
  expect(await keysOf({ field: 'price', moveAbove: -80, moveUpTo: 10 })).toBe('AD');
  expect([await keysOf({ search: 'téa d' }), await keysOf({ search: 'tea' })]).toEqual(['D', 'ABCD']);
});

describe('a feed with several parts', () => {
  const variants = (...rows: string[]) => csv('handle,title,sku,price', 'desk,Desk,D-1,10', ...rows);
  const LAMP = ['lamp,Lamp,L-1,10', 'lamp,Lamp,L-2,10'];

  async function families() {
    const product = { type: 'reference', to: 'products' };
    const guards = { maxJump: { price: '50%' } };
    const shop = await installation.shop({
      catalogs: {
        products: { key: ['handle'], fields: { handle: text, title: text } },
        variants: { belongsTo: 'product', key: ['sku'], fields: { sku: text, product, price: money } },
      },
      feeds: {
        acme: {
          catalog: 'products',
          mode: 'snapshot',
          onDuplicate: 'merge',
          guards: { maxMissing: '100%', onJump: 'set-aside', maxSetAside: '50%' },
          also: {
            variants: {
              columns: { product: 'handle', sku: 'sku', price: 'price' },
              missing: { delete: true },
              guards,
            },
          },
          batchRows: 2,
        },
      },
    });
    await shop.import('acme', variants(...LAMP));
    const stored = async () =>
      (
        await shop.rows<{ line: string }>(
          `SELECT sku || ' ' || price AS line FROM feedwright_${shop.tenant}.variants ORDER BY 1`,
        )
      ).map(({ line }) => line);
    return { ...reviewing(shop), stored };
  }

  test('sets a whole family aside, removals too, and accepts it as one', async () => {
    const shop = await families();
    const odd = variants('lamp,Big lamp,L-1,999', 'lamp,Big lamp,L-3,10', 'desk,Desk,D-2,10');
    for (const added of [1, 0])
      expect(await shop.import('acme', odd)).toMatchObject({
        counts: { changed: 0, setAside: 1 },
        parts: { variants: { added, deleted: 0, setAside: 2 } },
      });
    expect(await shop.stored()).toEqual(['D-1 10.00', 'D-2 10.00', 'L-1 10.00', 'L-2 10.00']);
    expect(await shop.listed()).toEqual(['lamp family', 'L-1 value-jump', 'L-2 family', 'L-3 family']);
    const { next } = await shop.api.call('GET /v1/feeds/{feed}/review', { feed: 'acme', limit: 1 });
    expect(await shop.review({ after: next })).toHaveLength(3);

    const accepted = await shop.accept('L-1');
    expect(accepted).toMatchObject({ ...DONE, counts: { changed: 1 }, parts: { variants: { deleted: 1 } } });
    expect([await shop.stored(), await shop.listed()]).toEqual([
      ['D-1 10.00', 'D-2 10.00', 'L-1 999.00', 'L-3 10.00'],
      [],
    ]);
    await shop.approve(await shop.act('undo', accepted.id));
    expect(await shop.stored()).toEqual(['D-1 10.00', 'D-2 10.00', 'L-1 10.00', 'L-2 10.00']);

    await shop.dismiss('lamp');
    await shop.import('acme', odd);
    expect([(await shop.stored()).slice(2), await shop.listed()]).toEqual([['L-1 10.00', 'L-2 10.00'], []]);
    await shop.import('acme', odd.replace('999', '11'));
    expect((await shop.stored()).slice(2)).toEqual(['L-1 11.00', 'L-3 10.00']);
    expect(await shop.review({ dismissed: true })).toEqual([]);
  });

  test('leaves out a new parent with its children', async () => {
    const shop = await families();
    const planned = await shop.send('acme', variants(...LAMP, 'sofa,Sofa,S-1,10'));
    expect(await shop.approveRest(planned, { leaveOut: [{ key: ['sofa'] }] })).toMatchObject(DONE);
    expect(await shop.listed()).toEqual(['sofa chosen', 'S-1 family']);
    expect(await shop.accept('sofa')).toMatchObject({ ...DONE, parts: { variants: { added: 1 } } });
  });
});

test('a merge of offers sets an odd product aside, and later merges still reconcile', async () => {
  const guards = { maxJump: { price: '50%' }, onJump: 'set-aside', maxSetAside: '50%' };
  const shop = reviewing(await offersShop(installation, { guards }), 'best');
  const [TEA, CUP] = [1, 2].map(gtin);
  await shop.import(
    'acme',
    csv('sku,gtin,title,cost,stock,pack', `A1,${TEA},Tea,10,5,1`, `A2,${CUP},Cup,4,5,1`),
  );
  await shop.merge();
  const mergeAfter = async (change: string, sku: string) => {
    await shop.sql(`UPDATE ${shop.offers} SET ${change} WHERE sku = '${sku}'`);
    return shop.merge();
  };
  expect(await mergeAfter('cost = 100', 'A1')).toMatchObject({ ...DONE, counts: { setAside: 1 } });
  expect(await mergeAfter('stock = 1', 'A2')).toMatchObject({ ...DONE, counts: { changed: 1 } });
  expect(await shop.listed()).toEqual([`${TEA} value-jump`]);
  expect(await mergeAfter('cost = 11', 'A1')).toMatchObject({ ...DONE, counts: { changed: 1 } });
  expect(await shop.listed()).toEqual([]);
  await mergeAfter('cost = 40', 'A2');
  await shop.accept(CUP!);
  expect((await shop.items()).map(({ price }) => price)).toEqual(['14.30', '52.00']);
  expect(await mergeAfter('stock = 2', 'A1')).toMatchObject(DONE);
});

test('a merged product that was left out goes from the review list with its last offer', async () => {
  const shop = reviewing(await offersShop(installation, { approval: 'manual' }), 'best');
  const [TEA, CUP, POT] = [1, 2, 3].map(gtin) as [string, string, string];
  const offers = [TEA, CUP, POT].map((code, at) => `A${at},${code},Tea,10,5,1`);
  await shop.import('acme', csv('sku,gtin,title,cost,stock,pack', ...offers));
  await shop.approveRest(await shop.merge(), { leaveOut: [CUP, POT].map((code) => ({ key: [code] })) });
  expect(await shop.listed()).toEqual([`${CUP} chosen`, `${POT} chosen`]);

  await shop.sql(`DELETE FROM ${shop.offers} WHERE sku = 'A1'`);
  expect(await shop.approve(await shop.merge())).toMatchObject(DONE);
  expect(await shop.listed()).toEqual([`${POT} chosen`]);
  expect((await shop.items()).map((item) => item.gtin)).toEqual([TEA]);
});

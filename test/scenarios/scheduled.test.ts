import { createClient } from '@feedwright/client';
import { nodeTransport } from '@feedwright/client/node';
import { startRetention } from '@feedwright/reconciler';
import { useClock } from '@feedwright/testing/clock';
import { csv, useInstallation } from '@feedwright/testing/installation';
import { until } from '@feedwright/testing/until';

const installation = useInstallation();
const clock = useClock();
const FEBRUARY = '2025-02-01T00:00:00.000Z';
const effective = FEBRUARY;
const file = (...rows: string[]) => csv('sku,price', ...rows);

/** A shop on 10 January, with A at 10 and B at 20. */
async function stocked(feed = {}) {
  clock.set('2025-01-10T12:00:00Z');
  const acme = { catalog: 'products', mode: 'snapshot', guards: { maxJump: { price: '50%' } }, ...feed };
  const shop = await installation.shop({
    catalogs: { products: { key: ['sku'], fields: { sku: { type: 'text' }, price: { type: 'integer' } } } },
    feeds: { acme },
  });
  const first = await shop.send('acme', file('A,10', 'B,20'));
  if (first.status === 'planned') await shop.approve(first);
  const status = () => shop.api.call('GET /v1/status', {});
  return {
    ...shop,
    acme,
    status,
    alerts: async () => (await status()).feeds[0].alerts,
    schedule: async (content: string, time = FEBRUARY, ...confirm) =>
      shop.approve(await shop.send('acme', content, { effective: time }), ...confirm),
    /** Lets the time come, and gives the import once it has ended or needs a person. */
    async onTheDay({ id }, time = FEBRUARY) {
      clock.set(time);
      await until(async () => !(await shop.show(id)).isEarly, 'the import to fall due');
      return shop.settled({ id });
    },
  };
}

test("next month's list outlasts tonight's snapshot, is planned again on its day, and is as of that day", async () => {
  const shop = await stocked({ approval: 'auto' });
  const list = await shop.send('acme', file('A,12', 'B,22'), { effective });
  expect(list).toMatchObject({ status: 'scheduled', effectiveAt: FEBRUARY, asOf: FEBRUARY, work: null });
  expect((await shop.send('acme', file('A,11', 'B,22'))).status).toBe('reconciled');
  expect(await shop.column('price')).toEqual({ A: 11, B: 22 });
  expect(await shop.status()).toMatchObject({
    feeds: [{ state: 'ok' }],
    needsAttention: [],
    scheduled: [{ id: list.id }],
  });

  expect(await shop.onTheDay(list)).toMatchObject({ status: 'reconciled', counts: { changed: 1 } });
  expect(await shop.column('price')).toEqual({ A: 12, B: 22 });
  expect(await shop.status()).toMatchObject({
    feeds: [{ lastSuccess: { importId: list.id } }],
    scheduled: [],
  });
  const late = await shop.send('acme', file('A,11', 'B,21'), { asOf: '2025-01-31T22:00:00Z' });
  expect(late).toMatchObject({ status: 'planned', holds: ['older-file'] });
});

test("a list that is not yet approved and today's file leave each other waiting", async () => {
  const shop = await stocked();
  const today = await shop.send('acme', file('A,11', 'B,20'));
  const preview = await shop.send('acme', file('A,12', 'B,20'), { effective });
  const list = await shop.send('acme', file('A,12', 'B,20'), { effective });
  expect(await shop.show(preview.id)).toMatchObject({ status: 'superseded', supersededBy: list.id });
  expect((await shop.approve(today)).status).toBe('reconciled');
  await shop.import('acme', file('A,13', 'B,20'));

  expect(await shop.onTheDay(list)).toMatchObject({ status: 'planned', approvedBy: null });
  expect(await shop.column('price')).toEqual({ A: 13, B: 20 });
});

test('the approval covers the holds that were confirmed, and a new one stops the import with an alert', async () => {
  const shop = await stocked();
  const jump = await shop.schedule(file('A,30', 'B,20'), FEBRUARY, 'value-jump');
  const march = '2025-03-01T00:00:00.000Z';
  const list = await shop.schedule(file('A,11', 'B,20'), march);
  await shop.import('acme', file('A,9', 'B,21'));
  expect(await shop.onTheDay(jump)).toMatchObject({ status: 'reconciled', holds: ['value-jump'] });

  const stopped = await shop.onTheDay(list, march);
  expect(stopped).toMatchObject({ status: 'planned', holds: ['value-jump'], approvedBy: null });
  expect(await shop.alerts()).toMatchObject([
    {
      alert: 'held',
      importId: list.id,
      message: 'upload is due, but its plan is on hold. Some values jump.',
    },
  ]);
  expect(await shop.column('price')).toEqual({ A: 30, B: 20 });
  expect((await shop.approve(stopped, 'value-jump')).status).toBe('reconciled');
});

test('a previewed plan can be scheduled, moved, cancelled, or applied at once after all', async () => {
  const shop = await stocked();
  const approve = ({ id, plan }, time: string) =>
    shop.settled(shop.api.call('POST /v1/imports/{id}/approve', { id, plan, effective: time }));
  const dropped = await approve(await shop.send('acme', file('A,14', 'B,20')), '2025-01-11T01:00:00+01:00');
  expect(dropped).toMatchObject({ status: 'scheduled', effectiveAt: '2025-01-11T00:00:00.000Z' });
  expect((await shop.act('cancel', dropped.id)).status).toBe('cancelled');

  const list = await approve(await shop.send('acme', file('A,12', 'B,20')), '2025-01-11T00:00:00Z');
  expect(await approve(list, FEBRUARY)).toMatchObject({ status: 'scheduled', effectiveAt: FEBRUARY });
  clock.set('2025-01-12T00:00:00Z');
  expect(await approve(list, 'now')).toMatchObject({ status: 'reconciled', counts: { changed: 1 } });
  expect(await shop.history('A')).toHaveLength(2);
});

test('a time that must be a mistake is refused, and so is scheduling anything but a file', async () => {
  const shop = await stocked();
  const send = (more) => shop.send('acme', file('A,12', 'B,20'), more);
  await expect(send({ effective: '2024-02-01T00:00:00Z' })).rejects.toThrow('has passed');
  await expect(send({ effective: '2025-02-01T00:00:00' })).rejects.toThrow('effective');
  await expect(send({ effective, asOf: '2025-01-01' })).rejects.toThrow('only one of the two');
  const { id, plan } = await shop.act('undo', (await shop.import('acme', file('A,11', 'B,20'))).id);
  await expect(shop.api.call('POST /v1/imports/{id}/approve', { id, plan, effective })).rejects.toThrow(
    "Only a supplier's file",
  );
});

test('a scheduled partial file holds up no other, and takes its turn at its time', async () => {
  const shop = await stocked({ mode: 'partial' });
  const waiting = await shop.send('acme', file('B,21'));
  const list = await shop.schedule(file('A,12'));
  expect(list.status).toBe('scheduled');
  await shop.approve(waiting);
  await shop.import('acme', file('A,11', 'B,22'));

  clock.set('2025-02-01T06:00:00Z');
  const next = await shop.send('acme', file('A,13'));
  expect(await shop.changes(next.id)).toMatchObject([{ fields: [{ old: '12', new: '13' }] }]);
});

test('after an outage the lists apply in order, the usual prices may return, and the last word for a time counts', async () => {
  const shop = await stocked({ approval: 'auto' });
  const send = (content, day) => shop.send('acme', content, { effective: `2025-02-0${day}T00:00:00Z` });
  const usual = await send(file('A,10', 'B,20'), 3);
  const mistaken = await send(file('A,7', 'B,20'), 1);
  const sale = await send(file('A,8', 'B,20'), 1);

  clock.set('2025-02-05T00:00:00Z');
  expect((await shop.send('acme', file('A,11', 'B,20'))).status).toBe('reconciled');
  expect((await shop.history('A')).map(({ importId }) => importId).slice(1, 3)).toEqual([usual.id, sale.id]);
  expect(await shop.show(mistaken.id)).toMatchObject({ status: 'superseded', supersededBy: sale.id });
  expect(await shop.alerts()).toEqual([]);
});

test('it is read under the definition of its day, and a rejection then is an alert', async () => {
  const shop = await stocked();
  const march = '2025-03-01T00:00:00.000Z';
  const [list, next] = [
    await shop.schedule(file('A,12', 'B,20')),
    await shop.schedule(file('A,13', 'B,20'), march),
  ];
  await shop.import('acme', file('A,11', 'B,20'));
  const redefine = (price) =>
    shop.define({
      feeds: {
        acme: {
          ...shop.acme,
          inputs: { net: { from: 'price', type: 'integer' } },
          columns: { sku: 'sku', price },
        },
      },
    });
  await redefine({ compute: 'net + 1' });
  expect((await shop.onTheDay(list)).status).toBe('reconciled');
  expect(await shop.column('price')).toEqual({ A: 13, B: 21 });

  await redefine('Gross');
  expect((await shop.onTheDay(next, march)).status).toBe('rejected');
  expect(await shop.alerts()).toMatchObject([{ alert: 'failed', importId: next.id }]);
});

test("a rejected list stays an alert through tonight's snapshot, and its correction keeps its day", async () => {
  const shop = await stocked({ approval: 'auto' });
  const { id } = await shop.send('acme', file('A,twelve', 'B,20'), { effective });
  await shop.send('acme', file('A,11', 'B,20'));
  expect(await shop.alerts()).toMatchObject([{ alert: 'failed', importId: id }]);

  const corrections = [{ kind: 'cell', row: 2, field: 'price', value: '12' }];
  const corrected = await shop.settled(
    shop.api.call('POST /v1/imports/{id}/corrections', { id, corrections }),
  );
  expect(corrected).toMatchObject({ status: 'scheduled', effectiveAt: FEBRUARY });
  expect(await shop.alerts()).toEqual([]);
});

test("its approval ends with its approver's token, which it says beforehand", async () => {
  const shop = await stocked();
  const { url } = await installation.host.operatorAccess(shop.tenant);
  const issued = await shop.api.call('POST /v1/tokens', { name: 'buyer', role: 'approver', expiresIn: '1d' });
  const buyer = createClient({ url, token: issued.token, transport: nodeTransport });
  const { id, plan } = await shop.send('acme', file('A,12', 'B,20'));
  const afterExpiry = new Date(Date.parse(issued.expiresAt) + 1).toISOString();
  expect(
    await buyer.call('POST /v1/imports/{id}/approve', { id, plan, effective: afterExpiry }),
  ).toMatchObject({
    status: 'scheduled',
    approvalEndsAt: issued.expiresAt,
  });

  await shop.api.call('DELETE /v1/tokens/{id}', { id: issued.id });
  await until(async () => (await shop.show(id)).status === 'planned', 'the approval to be withdrawn');
  expect(await shop.alerts()).toMatchObject([{ alert: 'waiting', importId: id }]);
});

test('retention leaves a list that waits for its day, approved or not, and a file that is owed', async () => {
  const shop = await stocked({ mode: 'partial' });
  const list = await shop.schedule(file('A,12'));
  const unapproved = await shop.send('acme', file('B,22'), { effective });
  const owed = await shop.send('acme', file('C,x'));
  await shop.import('acme', file('A,11'));
  const abandoned = await shop.send('acme', file('B,21'));

  // By the database's clock, all of these are old.
  const { database } = installation;
  await database.run('UPDATE feedwright.retention SET finished_at = NULL');
  const retention = startRetention(installation.host);
  await until(
    () => database.first('SELECT FROM feedwright.retention WHERE finished_at IS NOT NULL'),
    'a sweep',
  );
  await retention.stop();
  expect((await shop.show(abandoned.id)).status).toBe('cancelled');
  expect((await shop.show(unapproved.id)).status).toBe('planned');
  expect((await shop.show(owed.id)).problemCount).toBe(1);
  expect((await shop.onTheDay(list)).status).toBe('reconciled');
});

test("a paused feed's list waits past its time, and is applied under the feed's new name once that is enabled", async () => {
  const [paused, running] = [await stocked(), await stocked()];
  const [list, other] = [
    await paused.schedule(file('A,12', 'B,20')),
    await running.schedule(file('A,12', 'B,20')),
  ];
  await paused.define({ feeds: { acme: { ...paused.acme, enabled: false } } });
  // The pass that releases this one would have released both.
  await running.onTheDay(other);
  expect(await paused.show(list.id)).toMatchObject({ status: 'scheduled', paused: true, work: null });

  await paused.define({ feeds: { tools: { ...paused.acme, supplier: 'acme', renamedFrom: 'acme' } } });
  expect(await paused.settled(list)).toMatchObject({ status: 'reconciled', feed: 'tools' });
});

test('items that are set aside with the approval stay aside on the day', async () => {
  const shop = await stocked();
  const { id, plan } = await shop.send('acme', file('A,1000', 'B,22'));
  const approval = { id, plan, effective, setAside: ['value-jump'] };
  expect((await shop.settled(shop.api.call('POST /v1/imports/{id}/approve', approval))).status).toBe(
    'scheduled',
  );
  await shop.import('acme', file('A,11', 'B,21'));
  expect((await shop.onTheDay({ id })).status).toBe('reconciled');
  expect(await shop.column('price')).toEqual({ A: 11, B: 22 });
});

import type { ImportView } from '@feedwright/contracts';
import { isBatchCommit } from '@feedwright/testing/proxy';
import { file, sends, useRig } from './rig';

const rig = useRig();
const BEFORE = { A: 1, B: 1, C: 1, D: 1, E: 1, F: 1 };
const AFTER = { A: 2, B: 2, C: 2, D: 2, E: 2, F: 2 };
const AFTER_ONE_BATCH = { ...BEFORE, A: 2, B: 2 };
const EACH_CHANGED_ONCE = Object.keys(AFTER).map((sku) => `changed ${sku}`);

const batchesOf = ({ batches }: ImportView) =>
  batches.map(({ number, status, firstRow, lastRow }) => `${number} ${status} ${firstRow}-${lastRow}`);

async function plannedInThreeBatches(prices: Record<string, number> = AFTER) {
  const shop = await rig.shop({ batchRows: 2 });
  await shop.import('acme', file(BEFORE));
  const planned = await shop.send('acme', file(prices));
  return { shop, planned, id: planned.id, news: async () => (await shop.news()).slice(6) };
}

/** Stops the applier after its first batch, before the second has taken any lock. */
async function betweenBatches(prices?: Record<string, number>) {
  const scene = await plannedInThreeBatches(prices);
  const committing = rig.hold(isBatchCommit);
  await scene.shop.release(scene.planned);
  const first = await committing;
  const beginning = rig.hold(sends('applier', 'BEGIN'));
  first.forward();
  return { ...scene, second: await beginning };
}

test('without batchRows a reader sees none of an import until it sees all of it', async () => {
  const shop = await rig.shop();
  await shop.import('acme', file(BEFORE));
  const planned = await shop.send('acme', file(AFTER));
  const committing = rig.hold(isBatchCommit);
  await shop.release(planned);
  const commit = await committing;
  expect([await shop.prices(), (await shop.news()).slice(6)]).toEqual([BEFORE, []]);
  commit.forward();
  expect(batchesOf(await shop.settled(planned))).toEqual(['1 committed 2-7']);
  expect(await shop.prices()).toEqual(AFTER);
});

test('each batch commits with a receipt of its own', async () => {
  const { shop, planned, id } = await plannedInThreeBatches();
  expect(batchesOf(await shop.approve(planned))).toEqual([
    '1 committed 2-3',
    '2 committed 4-5',
    '3 committed 6-7',
  ]);
  const receipts = await shop.rows(
    `SELECT count(DISTINCT payload_hash)::int AS hashes, count(DISTINCT basis)::int AS definitions,
            count(DISTINCT receipts.xmin::text)::int AS transactions
     FROM feedwright.receipts WHERE import_id = $1`,
    [id],
  );
  expect(receipts).toEqual([{ hashes: 3, definitions: 1, transactions: 3 }]);
});

test('a failure names the committed, failed and untried batches, and retry goes on from there', async () => {
  const { shop, planned, id, news } = await plannedInThreeBatches();
  await shop.sql(`CREATE UNIQUE INDEX taken ON ${shop.table} (price) WHERE sku IN ('A', 'D') AND price = 2`);
  const stopped = await shop.approve(planned);
  expect(stopped).toMatchObject({ status: 'partial', problems: [{ code: 'table.constraint', row: 5 }] });
  expect(batchesOf(stopped)).toEqual(['1 committed 2-3', '2 failed 4-5', '3 untried 6-7']);
  expect(await shop.prices()).toEqual(AFTER_ONE_BATCH);

  await shop.sql(`DROP INDEX feedwright_${shop.tenant}.taken`);
  expect(await shop.act('retry', id)).toMatchObject({ status: 'reconciled', problems: [] });
  expect([await shop.prices(), await news()]).toEqual([AFTER, EACH_CHANGED_ONCE]);
});

test('a cancel keeps the committed batches and says which, and retry goes on from there', async () => {
  const { shop, id, second, news } = await betweenBatches();
  const cancelled = await shop.act('cancel', id);
  second.forward();
  expect(cancelled.status).toBe('partial');
  expect(batchesOf(cancelled)).toEqual(['1 committed 2-3', '2 untried 4-5', '3 untried 6-7']);
  expect(await shop.prices()).toEqual(AFTER_ONE_BATCH);

  expect((await shop.act('retry', id)).status).toBe('reconciled');
  expect([await shop.prices(), await news()]).toEqual([AFTER, EACH_CHANGED_ONCE]);
});

test('a cancel that meets a committing batch waits for it, and counts it', async () => {
  const { shop, planned, id } = await plannedInThreeBatches();
  const committing = rig.hold(isBatchCommit);
  await shop.release(planned);
  const commit = await committing;
  const cancelling = shop.act('cancel', id);
  await rig.untilWaitingForLock('feedwright');
  commit.forward();
  expect(batchesOf(await cancelling)).toEqual(['1 committed 2-3', '2 untried 4-5', '3 untried 6-7']);
  expect(await shop.prices()).toEqual(AFTER_ONE_BATCH);
});

test('a write between batches that leaves the rest alone does not stop the import', async () => {
  const { shop, planned, second } = await betweenBatches();
  await shop.sql(`UPDATE ${shop.table} SET price = 9 WHERE sku = 'A'`);
  second.forward();
  expect(await shop.settled(planned)).toMatchObject({ status: 'reconciled', staleCount: 0 });
  expect(await shop.prices()).toEqual({ ...AFTER, A: 9 });
});

test('a write between batches to an item of the rest ends as partial, and the rest needs a new approval', async () => {
  const { shop, planned, id, second } = await betweenBatches();
  await shop.sql(`UPDATE ${shop.table} SET price = 9 WHERE sku = 'F'`);
  second.forward();
  expect(await shop.settled(planned)).toMatchObject({
    status: 'partial',
    problems: [{ code: 'import.interrupted' }],
  });

  const rest = await shop.act('retry', id);
  expect(rest).toMatchObject({ status: 'planned', counts: { changed: 4 } });
  expect(await shop.prices()).toEqual({ ...AFTER_ONE_BATCH, F: 9 });
  expect(batchesOf(await shop.approve(rest))).toEqual([
    '1 committed 2-3',
    '2 committed 4-5',
    '3 committed 6-7',
  ]);
  expect(await shop.prices()).toEqual(AFTER);
});

test('the rest of a partial import never silently overwrites a newer file', async () => {
  const { shop, id, second } = await betweenBatches();
  await shop.act('cancel', id);
  second.forward();
  const newer = { ...BEFORE, A: 3 };
  await shop.import('acme', file(newer));
  expect(await shop.act('retry', id)).toMatchObject({ status: 'planned', holds: ['older-file'] });
  expect(await shop.prices()).toEqual(newer);
});

test('deactivations go last, so an import that stops has taken nothing off sale', async () => {
  const { shop, id, second, news } = await betweenBatches({ C: 2, D: 2, E: 2, F: 1, G: 2 });
  await shop.act('cancel', id);
  second.forward();
  expect(await shop.prices()).toMatchObject({ A: 1, B: 1 });
  await shop.act('retry', id);
  expect((await news()).slice(4).sort()).toEqual(['deactivated A', 'deactivated B']);
});

test('an undo of a partial import reverses just its committed batches', async () => {
  const { shop, id, second } = await betweenBatches();
  await shop.act('cancel', id);
  second.forward();
  const undo = await shop.act('undo', id);
  expect(undo.counts.changed).toBe(2);
  expect((await shop.approve(undo)).status).toBe('reconciled');
  expect(await shop.prices()).toEqual(BEFORE);
});

test('retry of a partial import that was undone plans and applies the whole file, not just the rest', async () => {
  const { shop, id, second } = await betweenBatches();
  await shop.act('cancel', id);
  second.forward();
  await shop.approve(await shop.act('undo', id));
  expect(await shop.act('retry', id)).toMatchObject({ status: 'reconciled', counts: { changed: 6 } });
  expect(await shop.prices()).toEqual(AFTER);
});

test('an approver who is revoked between batches stops the import, and someone else approves the rest', async () => {
  const { shop, planned, id } = await plannedInThreeBatches();
  const approver = await shop.api.call('POST /v1/tokens', { name: 'Ada', role: 'approver' });
  const committing = rig.hold(isBatchCommit);
  const api = await rig.clientOf(approver.token);
  await api.call('POST /v1/imports/{id}/approve', { id, plan: planned.plan!, confirm: [] });
  const first = await committing;
  const beginning = rig.hold(sends('applier', 'BEGIN'));
  first.forward();
  const second = await beginning;
  await shop.api.call('DELETE /v1/tokens/{id}', { id: approver.id });
  second.forward();
  expect(await shop.settled(planned)).toMatchObject({
    status: 'partial',
    problems: [{ code: 'import.not_permitted' }],
  });

  const waiting = await shop.act('retry', id);
  expect([waiting.status, await shop.prices()]).toEqual(['planned', AFTER_ONE_BATCH]);
  expect((await shop.approve(waiting)).status).toBe('reconciled');
});

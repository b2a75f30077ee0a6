import { applier } from '@feedwright/applier';
import { readImport, readStream, StreamMoved } from '@feedwright/journal';
import { isBatchCommit, isCommit } from '@feedwright/testing/proxy';
import { until } from '@feedwright/testing/until';
import { file, sends, useRig } from './rig';

const rig = useRig(['parser', 'validator', 'differ', 'reconciler']);
const PRICES = { A: 1, B: 2, C: 3 };

async function atCommit(feed = {}) {
  await rig.start('applier');
  const shop = await rig.shop(feed);
  const planned = await shop.send('acme', file(PRICES));
  const committing = rig.hold(isBatchCommit);
  await shop.release(planned);
  return { shop, id: planned.id, commit: await committing };
}

async function expectAppliedOnce(shop: Awaited<ReturnType<typeof rig.shop>>, id: string, batches = 1) {
  await shop.untilStatus(id, 'reconciled');
  const stream = await readStream(rig.front().database, id);
  expect(stream.filter(({ event }) => event.type === 'BatchCommitted')).toHaveLength(batches);
  expect([await shop.prices(), await shop.news()]).toEqual([PRICES, ['added A', 'added B', 'added C']]);
}

test('a COMMIT that went through but was not answered is not repeated', async () => {
  const { shop, id, commit } = await atCommit({ batchRows: 2 });
  commit.cutClient();
  commit.forward();
  await expectAppliedOnce(shop, id, 2);
});

test('a COMMIT that never arrived is made again', async () => {
  const { shop, id, commit } = await atCommit();
  commit.cut();
  await expectAppliedOnce(shop, id);
});

test.each(['forward', 'cut'] as const)(
  'a COMMIT still in flight shows as unresolved until it is settled from the receipt (%s)',
  async (ending) => {
    const { shop, id, commit } = await atCommit();
    commit.cutClient();
    await shop.untilStatus(id, 'unresolved');
    // Twice, so that the reconciler has once given up waiting, and has not taken that for an answer.
    for (let look = 0; look < 2; look++) (await rig.hold(sends('reconciler', 'FOR NO KEY UPDATE'))).forward();
    const listed = await shop.api.call('GET /v1/imports', { status: ['unresolved'] });
    expect([listed.items.map((entry) => entry.id), await shop.prices()]).toEqual([[id], {}]);
    commit[ending]();
    await expectAppliedOnce(shop, id);
  },
);

test('a cancel never says that nothing was written while a COMMIT is in flight', async () => {
  const { shop, id, commit } = await atCommit();
  commit.cutClient();
  await shop.untilStatus(id, 'unresolved');
  const cancelling = shop.act('cancel', id).catch((error) => error);
  await rig.untilWaitingForLock('feedwright');
  commit.forward();
  expect(await cancelling).toMatchObject({ code: 'import.wrong_status' });
  await expectAppliedOnce(shop, id);
});

test('an applier that takes over while a COMMIT is in flight waits for it, and writes nothing', async () => {
  const { shop, id, commit } = await atCommit();
  await rig.start('applier', 'second');
  commit.cutClient();
  await shop.untilStatus(id, 'unresolved');
  // As if the first had died before it could note its doubt.
  await rig.front().database.run('DELETE FROM feedwright.commits_in_doubt');
  await rig.untilWaitingForLock('applier', 'second');
  commit.forward();
  await expectAppliedOnce(shop, id);
});

test('the same batch sent twice at once is written once', async () => {
  const shop = await rig.shop();
  const planned = await shop.send('acme', file(PRICES));
  await shop.release(planned);
  const { database, blobs, log } = rig.front();
  const approved = (await readImport(database, planned.id))!;
  // Past the runner's lock, as two appliers are when one has lost it and does not know yet.
  const state = { ...approved, status: 'applying' as const };
  const signal = new AbortController().signal;
  const send = () => applier.run({ state, database, blobs, log, signal, blobPrefix: '', onProgress() {} });

  const holder = await database.connect();
  await holder.run('BEGIN; LOCK feedwright.scopes IN EXCLUSIVE MODE');
  const both = Promise.allSettled([send(), send()]);
  const waiting = `SELECT FROM pg_locks WHERE relation = 'feedwright.scopes'::regclass AND NOT granted
                   AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;
  await until(async () => (await database.rows(waiting)).length === 2, 'both to wait');
  await holder.close();
  expect(await both).toEqual(
    expect.arrayContaining([
      { status: 'fulfilled', value: [] },
      { status: 'rejected', reason: expect.any(StreamMoved) },
    ]),
  );
  await expectAppliedOnce(shop, planned.id);
});

test('an upload whose COMMIT was not answered says so, and its repeat is the same import', async () => {
  const shop = await rig.shop();
  const api = await (await rig.start('api')).client(shop.tenant);
  const upload = { feed: 'acme', file: Buffer.from(file(PRICES)), idempotencyKey: 'monday' };
  const committing = rig.hold(
    (sending) => isCommit(sending) && sending.transaction.includes('idempotency_keys'),
  );
  const first = api.call('POST /v1/feeds/{feed}/imports', upload).catch((error) => error);
  const commit = await committing;
  commit.cutClient();
  commit.forward();
  expect(await first).toMatchObject({ status: 503, code: 'outcome.unknown' });

  expect((await shop.settled(api.call('POST /v1/feeds/{feed}/imports', upload))).status).toBe('planned');
  expect((await shop.api.call('GET /v1/imports', {})).items).toHaveLength(1);
});

test('an old idempotency key with new content is refused, for an upload and for an approval', async () => {
  await rig.start('applier');
  const shop = await rig.shop();
  const key = { idempotencyKey: 'monday' };
  const { id, plan } = await shop.send('acme', file(PRICES), key);
  const approve = (plan: string) =>
    shop.api.call('POST /v1/imports/{id}/approve', { id, plan, confirm: [], ...key });
  await approve(plan!);
  await shop.untilStatus(id, 'reconciled');

  const conflict = { code: 'idempotency.conflict' };
  await expect(shop.upload(file({ A: 9 }), key)).rejects.toMatchObject(conflict);
  await expect(approve([...plan!].reverse().join(''))).rejects.toMatchObject(conflict);
  expect(await shop.upload(file(PRICES), key)).toMatchObject({ id, status: 'reconciled' });
  expect(await approve(plan!)).toMatchObject({ id, status: 'reconciled' });
  await expectAppliedOnce(shop, id);
});

import { readStream } from '@feedwright/journal';
import { ATTEMPTS_MAX } from '@feedwright/steps';
import { isBatchCommit } from '@feedwright/testing/proxy';
import { until } from '@feedwright/testing/until';
import { file, sends, useRig } from './rig';

const rig = useRig(['parser', 'validator', 'differ']);
const PRICES = { A: 1, B: 2 };

async function plannedImport() {
  const shop = await rig.shop();
  const planned = await shop.send('acme', file(PRICES));
  return { shop, planned, id: planned.id, database: rig.front().database };
}

function serveApplier() {
  const env = { FEEDWRIGHT_DATABASE_URL: rig.proxyUrl() };
  return rig.installation().serve(['--only', 'applier'], env);
}

test('an import whose message was lost is found by the reconciler', async () => {
  const { shop, planned, id, database } = await plannedImport();
  await rig.start('applier');
  await database.run(`
    CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
    CREATE TRIGGER lose BEFORE INSERT ON feedwright.outbox FOR EACH ROW EXECUTE FUNCTION lose()`);
  await shop.release(planned);
  await database.run('DROP FUNCTION lose CASCADE');
  await rig.front().flush();
  expect((await shop.show(id)).status).toBe('approved');
  await rig.start('reconciler');
  expect((await shop.settled(planned)).status).toBe('reconciled');
});

test('another copy finishes the import of a worker that was killed in its transaction', async () => {
  const { shop, planned } = await plannedImport();
  const doomed = await serveApplier();
  const committing = rig.hold(isBatchCommit);
  await shop.release(planned);
  const commit = await committing;
  await Promise.all([rig.start('applier'), rig.start('reconciler')]);
  await doomed.stop('SIGKILL');
  commit.cut();
  expect((await shop.settled(planned)).status).toBe('reconciled');
  expect(await shop.news()).toEqual(['added A', 'added B']);
});

test('the applier shows its progress while it works', async () => {
  const { shop, planned, id } = await plannedImport();
  await rig.start('applier');
  const written = rig.hold(sends('applier', 'INSERT INTO feedwright.receipts'));
  await shop.release(planned);
  const held = await written;
  await until(async () => (await shop.show(id)).work?.fraction === 1, 'its progress').finally(held.forward);
  await shop.untilStatus(id, 'applied');
});

test('a step that has killed its process each time is given up', async () => {
  const { shop, planned, id, database } = await plannedImport();
  await shop.release(planned);
  await database.run('INSERT INTO feedwright.step_runs (import_id, attempts) VALUES ($1, $2)', [
    id,
    ATTEMPTS_MAX,
  ]);
  await rig.start('applier');
  expect(await shop.settled(planned)).toMatchObject({
    status: 'failed',
    problems: [{ code: 'import.step_failed', message: expect.stringContaining('died') }],
  });
});

test('an attempt whose lock is cut counts, so that a step cannot start again for ever', async () => {
  const { shop, planned, id, database } = await plannedImport();
  await rig.start('applier');
  const written = rig.hold(sends('applier', 'INSERT INTO feedwright.receipts'));
  await shop.release(planned);
  await written;
  const writtenAgain = rig.hold(sends('applier', 'INSERT INTO feedwright.receipts'));
  await database.run(`
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = 'applier' AND query LIKE '%pg_try_advisory_lock%'`);
  await rig.start('reconciler');
  const second = await writtenAgain;
  const { work } = await shop.show(id).finally(second.forward);
  expect(work).toMatchObject({ attempts: 2, lastError: expect.stringContaining('was ended') });
  await shop.untilStatus(id, 'reconciled');
});

test('a step that keeps failing ends as failed with its cause, blocks nothing else, and can be retried', async () => {
  await Promise.all([rig.start('applier'), rig.start('reconciler')]);
  const { shop, planned, id, database } = await plannedImport();
  // A sequence counts across rollbacks.
  await database.run(`
    CREATE SEQUENCE tries;
    CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM nextval(''tries''); PERFORM FROM gone; END';
    CREATE TRIGGER fail BEFORE INSERT ON feedwright.receipts FOR EACH ROW
      WHEN (NEW.import_id = '${id}') EXECUTE FUNCTION fail()`);
  await shop.release(planned);
  await until(async () => (await shop.show(id)).work?.lastError, 'a first failure');
  await (await rig.shop()).import('acme', file(PRICES));

  expect(await shop.settled(planned)).toMatchObject({
    status: 'failed',
    problems: [
      { code: 'import.step_failed', message: 'The applier gave up. relation "gone" does not exist' },
    ],
  });
  expect(await database.tuples('SELECT last_value::int FROM tries')).toEqual([[ATTEMPTS_MAX]]);
  expect([await shop.prices(), await shop.news()]).toEqual([{}, []]);

  await database.run('DROP FUNCTION fail CASCADE');
  expect((await shop.act('retry', id)).status).toBe('reconciled');
  expect(await shop.prices()).toEqual(PRICES);
});

test('every message repeated, in reverse order, changes nothing', async () => {
  await Promise.all([rig.start('applier'), rig.start('reconciler')]);
  const { shop, planned, id, database } = await plannedImport();
  await shop.approve(planned);
  const stream = await readStream(database, id);
  await rig.front().bus.publish(stream.map((event) => ({ key: id, value: JSON.stringify(event) })).reverse());
  await shop.import('acme', file({ ...PRICES, A: 5 }));
  expect(await readStream(database, id)).toEqual(stream);
  expect(await shop.news()).toEqual(['added A', 'added B', 'changed A']);
});

test('an unreadable or unknown-version message is set aside once, holds nothing up, and can be replayed', async () => {
  await rig.start('applier');
  const { shop, planned, id, database } = await plannedImport();
  const [received] = await readStream(database, id);
  const future = JSON.stringify({ ...received, event: { ...received!.event, version: 99 } });
  await rig.front().bus.publish(['{broken', future].map((value) => ({ key: id, value })));
  await shop.release(planned);
  await shop.untilStatus(id, 'applied');

  const letters = async () => (await shop.api.call('GET /v1/dead-letters', {})).items;
  await until(async () => (await letters()).length >= 2, 'both dead letters');
  const reasons = Object.fromEntries((await letters()).map(({ message, reason }) => [message, reason]));
  expect(await letters()).toHaveLength(2);
  expect(reasons).toEqual({ '{broken': 'It is not JSON.', [future]: expect.stringContaining('version') });

  const letter = (await letters()).find(({ message }) => message === future)!;
  await shop.api.call('POST /v1/dead-letters/{id}/replay', { id: letter.id });
  // This build still cannot read it, so it went round the bus if it is back under a new id.
  await until(
    async () => (await letters()).some((again) => again.message === future && again.id !== letter.id),
    'the replayed message',
  );
});

test('rebuild recreates a lost or wrong list of imports, and work goes on', async () => {
  await Promise.all([rig.start('applier'), rig.start('reconciler')]);
  const { shop, planned, database } = await plannedImport();
  await shop.approve(planned);
  await shop.send('acme', 'sku,price\nA,many\n');
  const waiting = await shop.send('acme', file({ ...PRICES, A: 5 }));
  const list = () =>
    database.rows('SELECT * FROM feedwright.imports WHERE tenant = $1 ORDER BY id', [shop.tenant]);
  const before = await list();

  await database.run(`
    UPDATE feedwright.imports SET id = gen_random_uuid() WHERE id = '${waiting.id}';
    UPDATE feedwright.imports SET status = 'failed', state = '{}' WHERE id = '${planned.id}'`);
  await shop.api.call('POST /v1/rebuild', {});
  expect(await list()).toEqual(before);
  expect((await shop.approve(waiting)).status).toBe('reconciled');
});

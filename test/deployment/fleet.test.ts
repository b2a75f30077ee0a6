import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { firstSignIn } from '@feedwright/access';
import { createInstallation } from '@feedwright/testing/cli';
import { startFleet } from '@feedwright/testing/fleet';
import { kafkaEnv, readTopic } from '@feedwright/testing/kafka';
import { startPostgres, testLog } from '@feedwright/testing/postgres';
import { startS3 } from '@feedwright/testing/s3';
import { until } from '@feedwright/testing/until';
import { openDatabase } from '@feedwright/database';
import { Parts } from '@feedwright/host';
import { check, compareRows, readTable, replicaOf } from '../chaos/check';
import { Workload } from '../chaos/workload';

const parts = new Parts();
afterAll(() => parts.stop());

async function deploy() {
  // The tests' shared server has no room for the connections of sixteen more processes.
  const postgres = await startPostgres({ max_connections: 400 });
  parts.onStop(postgres.stop);
  const s3 = await startS3();
  parts.onStop(s3.stop);
  const { folder, remove } = await createInstallation({ privateDatabase: true });
  parts.onStop(remove);
  const kafka = kafkaEnv();
  const fleet = startFleet(folder, { ...kafka, ...s3.env, FEEDWRIGHT_DATABASE_URL: postgres.url });
  parts.onStop(() => fleet.stop('SIGKILL'));
  const database = openDatabase(postgres.url, testLog);
  parts.onStop(() => database.close());
  await fleet.ready();
  return {
    fleet,
    folder,
    database,
    read: (name: string) => readTopic(`${kafka.FEEDWRIGHT_KAFKA_TOPIC_PREFIX}.${name}`),
  };
}

test('two copies of every service, sharing no folder, import for two tenants on Kafka and S3', async () => {
  const { fleet, folder, database, read } = await deploy();
  for (const { url } of fleet.members) expect((await fetch(`${url()}/readyz`)).status).toBe(200);
  const open = async (tenant: string) => {
    const token = (await firstSignIn(database, tenant))!;
    const workload = new Workload(tenant, () => fleet.api(token), database, 1);
    await workload.begin();
    return workload;
  };
  const tenants = await Promise.all([open('north'), open('south')]);
  const [north] = tenants;

  let joined = false;
  async function joinMidway() {
    await until(() => north.tally.imports > 5, 'imports to be under way');
    const subscribers = { late: { catalog: 'products', kafka: {}, start: 'snapshot' } };
    await north.api().call('POST /v1/definition', { text: JSON.stringify({ subscribers }) });
    await until(async () => (await read('subscriber.north.late')).length > 0, 'the snapshot');
    await north.editFromOutside();
  }
  await Promise.all([
    joinMidway().finally(() => (joined = true)),
    ...tenants.map((workload) => workload.keepImporting(() => !joined)),
  ]);

  for (const workload of tenants) {
    const { violations } = await check(workload, (catalog) => read(`catalog.${workload.tenant}.${catalog}`));
    expect(violations).toEqual([]);
  }
  const late = await read('subscriber.north.late');
  expect(compareRows('late subscriber', await readTable(north), replicaOf(late).rows)).toEqual([]);
  expect(late.map(({ headers }) => headers.ce_type)).toEqual(
    expect.arrayContaining(['feedwright.snapshot.item.v1', 'feedwright.item.changed.v1']),
  );

  expect(await fleet.stop('SIGTERM')).toEqual(fleet.members.map(() => 0));
  for (const { service, name, crashes } of fleet.members) {
    const log = await readFile(join(folder, `${name}.log`), 'utf8').catch(() => '');
    const isStep = !['api', 'relay', 'fetcher'].includes(service);
    expect([name, crashes(), log.includes('"step ended"')]).toEqual([name, 0, isStep]);
  }
}, 400_000);

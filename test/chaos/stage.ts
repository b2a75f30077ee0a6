import { firstSignIn } from '@feedwright/access';
import { openKafkaProducer, readKafkaSettings } from '@feedwright/bus';
import { openDatabase } from '@feedwright/database';
import { startFleet } from '@feedwright/testing/fleet';
import { kafkaEnv, readTopic, startKafka } from '@feedwright/testing/kafka';
import { startPostgres, testLog } from '@feedwright/testing/postgres';
import { freePort } from '@feedwright/testing/programs';
import { startDatabaseProxy, startProxy } from '@feedwright/testing/proxy';
import { startS3 } from '@feedwright/testing/s3';
import type { Parts } from '@feedwright/host';
import { Workload } from './workload';

const TENANT = 'shop';

/** Servers of the run's own behind proxies, the services, and a tenant. All of it stops with `parts`. */
export async function setStage(folder: string, seed: number, parts: Parts) {
  async function started<Part extends { stop(): Promise<unknown> }>(starting: Promise<Part>) {
    const part = await starting;
    parts.onStop(() => part.stop());
    return part;
  }
  const port = await freePort();
  const kafkaProxy = await started(startProxy({ host: '127.0.0.1', port }));
  const starts = [
    started(startKafka({ port, advertisedPort: kafkaProxy.port })),
    started(startPostgres({ max_connections: 400 })),
    started(startS3()),
  ] as const;
  await Promise.allSettled(starts);
  const [kafka, postgres, s3] = await Promise.all(starts);
  // A database that can be dropped, and a way in beside it.
  const urlOf = (name: string) => new URL(name, postgres.url).href;
  const server = openDatabase(postgres.url, testLog);
  parts.onStop(() => server.close());
  await server.run('CREATE DATABASE shop');
  const databaseProxy = await started(startDatabaseProxy(urlOf('shop')));

  const onKafka = kafkaEnv(`127.0.0.1:${kafkaProxy.port}`);
  const fleet = startFleet(folder, { ...onKafka, ...s3.env, FEEDWRIGHT_DATABASE_URL: databaseProxy.url });
  parts.onStop(() => fleet.stop('SIGKILL'));
  await fleet.ready();

  const database = openDatabase(urlOf('shop'), testLog);
  parts.onStop(() => database.close());
  const settings = readKafkaSettings(onKafka)!;
  const producer = await openKafkaProducer(settings, testLog);
  parts.onStop(() => producer.close());
  const token = (await firstSignIn(database, TENANT))!;

  return {
    folder,
    kafka,
    postgres,
    server,
    urlOf,
    kafkaProxy,
    databaseProxy,
    fleet,
    database,
    workload: new Workload(TENANT, () => fleet.api(token), database, seed),
    publish: (key: string, value: string) =>
      producer.send(`${settings.topicPrefix}.pipeline`, [{ key, value }]),
    readItemEvents: (catalog: string) =>
      readTopic(`${settings.topicPrefix}.catalog.${TENANT}.${catalog}`, kafka.brokers),
  };
}

export type Stage = Awaited<ReturnType<typeof setStage>>;

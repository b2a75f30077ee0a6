import { openBlobStore, startTidyingDisk, type BlobStore } from '@feedwright/blobs';
import { keepCopyOffKafka, openKafkaBus, openPostgresBus, type Bus } from '@feedwright/bus';
import { Refusal, type Limits } from '@feedwright/contracts';
import { migrate, openDatabase, type Database } from '@feedwright/database';
import { openEgress, type Author, type Egress } from '@feedwright/egress';
import { storeRetentionPeriods } from '@feedwright/reconciler/retention/periods';
import { messageOf } from '@feedwright/runtime';
import { openWorkerPool, type WorkerPool } from '@feedwright/worker-pool';
import type { Logger } from 'pino';
import { unlessAborted, type Parts } from './parts';
import { locateDatabase, type DatabaseLease } from './place';
import type { Settings } from './settings';
import { StartFailure } from './start-failure';

export interface Resources {
  database: Database;
  blobs: BlobStore;
  bus: Bus;
  log: Logger;
  limits: Limits;
  workerPool: WorkerPool;
  egress(author: Author): Egress;
}

interface Opening {
  log: Logger;
  parts: Parts;
  expectsFile?: boolean;
  lease?: Promise<DatabaseLease>;
  signal?: AbortSignal;
}

/** What all services share. Each is registered with `parts` as soon as it is open. */
export async function openResources(
  settings: Settings,
  { log, parts, expectsFile, lease, signal }: Opening,
): Promise<{ resources: Resources; migrationsRun: string[] }> {
  const { limits, kafka } = settings;
  parts.onStop(startTidyingDisk(settings.blobs, log).stop);
  const workerPool = openWorkerPool({ blobs: settings.blobs, limits, log });
  parts.onStop(() => workerPool.close());
  if (expectsFile) workerPool.warm();

  const { url, release } = await (lease ?? locateDatabase(settings));
  parts.onStop(release);
  // The private server has no TLS, whatever PGSSLMODE asks for other servers.
  const database = openDatabase(settings.databaseUrl ? url : `${url}?sslmode=disable`, log);
  const migrationsRun = await unlessAborted(migrate(database, signal), signal).catch((error: unknown) => {
    // Closing waits for a connection that is still being made, which may take a minute.
    database.close().catch(() => undefined);
    if (error instanceof Refusal || signal?.aborted) throw error;
    const which = settings.databaseUrl ? 'The database at FEEDWRIGHT_DATABASE_URL' : 'The private database';
    throw new StartFailure('database.unavailable', `${which} cannot be used: ${messageOf(error)}`);
  });
  parts.onStop(() => database.close());
  await storeRetentionPeriods(database, settings.retain);

  const blobs = await openBlobStore(settings.blobs);
  const bus = kafka
    ? await keepCopyOffKafka(await openKafkaBus(kafka, log), database, log)
    : openPostgresBus(database);
  parts.onStop(() => bus.close());
  const egress = openEgress(settings.egress);
  return { resources: { database, blobs, bus, log, limits, workerPool, egress }, migrationsRun };
}

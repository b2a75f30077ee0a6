import type { BlobStore } from '@feedwright/blobs';
import { deleteOldKeeps, deleteUnusedChangesets } from '@feedwright/catalog';
import { millisecondsOf } from '@feedwright/contracts';
import { openSessionLocks, type Database } from '@feedwright/database';
import { currentEra } from '@feedwright/outbox';
import { startLoop, type Running } from '@feedwright/runtime';
import { deleteDeliveredEvents } from '@feedwright/subscriptions';
import type { Logger } from 'pino';
import { cancelAbandonedImports } from './abandoned-imports';
import { deleteOldFiles, deleteStrayScratch } from './old-files';
import { DEFAULT_PERIODS, type RetentionPeriods } from './periods';

const CHECK_EVERY_MS = 600_000;

const IF_DUE = `
  SELECT periods, now() FROM feedwright.retention
  WHERE finished_at IS NULL OR finished_at < now() - interval '1 hour'`;
const FINISH = 'UPDATE feedwright.retention SET finished_at = now() WHERE periods = $1';
const DELETE_OLD_KEYS = 'DELETE FROM feedwright.idempotency_keys WHERE at < $1';
const DELETE_OLD_AUDIT = 'DELETE FROM feedwright.audit_log WHERE at < $1';

interface Stores {
  database: Database;
  blobs: BlobStore;
  log: Logger;
}

/** Sweeps about once an hour for each database, however many processes run it and however briefly. */
export function startRetention(stores: Stores): Running {
  const { database, log } = stores;

  return startLoop({ name: 'retention', intervalMs: CHECK_EVERY_MS, log }, async (stop) => {
    const due = await database.first<{ periods: Partial<RetentionPeriods>; now: Date }>(IF_DUE);
    // A copy may share its blob store with the original, which needs other files than the copy does.
    if (!due || (await currentEra(database)).isCopy) return;
    const locks = openSessionLocks(database);
    try {
      await locks.whileHolding('retention', async () => {
        await sweep(stores, { ...DEFAULT_PERIODS, ...due.periods }, due.now, stop);
        await database.run(FINISH, [due.periods]);
      });
    } finally {
      await locks.close();
    }
  });
}

async function sweep(
  stores: Stores,
  periods: RetentionPeriods,
  now: Date,
  signal: AbortSignal,
): Promise<void> {
  const { database, blobs, log } = stores;
  const before = (period: string): Date => new Date(Math.max(0, now.getTime() - millisecondsOf(period)));

  const cancelled = await cancelAbandonedImports(database, before(periods.waiting), signal);
  await deleteUnusedChangesets(database, before(periods.plans));
  await deleteOldKeeps(database, before(periods.plans), signal);
  const entries = await deleteDeliveredEvents(database, before(periods.events), signal);
  const imports = await deleteOldFiles(database, blobs, before(periods.files), signal);
  await deleteStrayScratch(blobs, signal);
  await database.run(DELETE_OLD_KEYS, [before(periods.keys)]);
  await database.run(DELETE_OLD_AUDIT, [before(periods.audit)]);
  if (cancelled + entries + imports > 0) {
    log.info(
      { cancelledImports: cancelled, outboxEntries: entries, filesOfImports: imports },
      'retention swept',
    );
  }
}

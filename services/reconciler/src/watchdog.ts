import type { Bus } from '@feedwright/bus';
import {
  drainAllLogs,
  findReceipt,
  loadCatalog,
  lockScopeRow,
  renewOldBaselines,
  settleAllGaps,
} from '@feedwright/catalog';
import { LOCK_NOT_AVAILABLE, sqlStateOf, type Database } from '@feedwright/database';
import { commitsInDoubt, type CommitInDoubt } from '@feedwright/journal';
import { startLoop, type Running } from '@feedwright/runtime';
import { wakeStalledImports } from '@feedwright/steps';
import type { Logger } from 'pino';
import { releaseDueImports, withdrawEndedApprovals } from './scheduled-imports';

const INTERVAL_MS = 1_000;
/** Each pass inspects every catalog's table. */
const GAPS_INTERVAL_MS = 3_000;
const BASELINES_INTERVAL_MS = 3_600_000;

const SETTLE = 'DELETE FROM feedwright.commits_in_doubt WHERE import_id = $1 AND batch = $2';
const WAIT_BRIEFLY = `SET LOCAL lock_timeout = '500ms'`;

/** Finds what no message will report: lost commits and wake-ups, dead workers, due imports and outside writes. */
export function startWatchdog({
  database,
  bus,
  log,
}: {
  database: Database;
  bus: Bus;
  log: Logger;
}): Running {
  let hasWaited = false;
  const loops = [
    startLoop({ name: 'stalled imports', intervalMs: INTERVAL_MS, log }, async () => {
      for (const doubt of await commitsInDoubt(database)) await settle(database, doubt, log);
      await wakeStalledImports(database, bus);
    }),
    startLoop({ name: 'scheduled imports', intervalMs: INTERVAL_MS, log }, async () => {
      await withdrawEndedApprovals(database);
      await releaseDueImports(database);
    }),
    startLoop({ name: 'outside writes', intervalMs: INTERVAL_MS, log }, (signal) =>
      drainAllLogs(database, signal),
    ),
    startLoop({ name: 'gaps', intervalMs: GAPS_INTERVAL_MS, log }, (signal) =>
      settleAllGaps(database, signal),
    ),
    // It lets its first turn pass, so that a command which hosts the services for a moment is not slowed.
    startLoop({ name: 'baselines', intervalMs: BASELINES_INTERVAL_MS, log }, async (signal) => {
      if (hasWaited) await renewOldBaselines(database, signal);
      hasWaited = true;
    }),
  ];
  return { stop: async () => void (await Promise.all(loops.map((loop) => loop.stop()))) };
}

/** With a receipt the journal has moved on too. Without one nothing was written, and the applier is woken again. */
async function settle(
  database: Database,
  { importId, batch, tenant, catalog, supplier }: CommitInDoubt,
  log: Logger,
): Promise<void> {
  try {
    await database.transaction(async (tx) => {
      await tx.run(WAIT_BRIEFLY);
      // The commit may still be in flight. It holds this lock until it has ended, one way or the other.
      await lockScopeRow(tx, await loadCatalog(tx, tenant, catalog), supplier);
      const committed = (await findReceipt(tx, importId, batch)) !== undefined;
      await tx.run(SETTLE, [importId, batch]);
      log.info({ importId, batch, committed }, 'settled a commit from its receipt');
    });
  } catch (error) {
    if (sqlStateOf(error) !== LOCK_NOT_AVAILABLE) throw error;
  }
}

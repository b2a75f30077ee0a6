import { setTimeout } from 'node:timers/promises';
import { Refusal } from '@feedwright/contracts';
import { backoffMs } from '@feedwright/runtime';
import type { Database } from './database';
import { LOCK_NOT_AVAILABLE, sqlStateOf } from './errors';
import type { Queryable, Session } from './session';

/** Whoever comes later queues behind a waiting request for a table's lock, so this is the most they lose. */
export const SHORT_LOCK_TIMEOUT_MS = 200;
const PATIENCE_MS = 120_000;
const LOOK_EVERY_MS = 80;
const PAUSE = { firstMs: 100, maxMs: 5_000, jitter: 0.5 };
/** A try that is rolled back held its locks for nothing. The others get this many times as long. */
const PAUSE_PER_TIME_HELD = 3;

const OWN_PID = 'SELECT pg_backend_pid() AS pid';
// Every role may see these columns of every session.
const BLOCKERS = `
  SELECT format('process %s (%s)', pid, concat_ws(', ', coalesce(usename, 'autovacuum'), nullif(application_name, '')))
  FROM pg_stat_activity WHERE pid = ANY (pg_blocking_pids($1)) ORDER BY pid LIMIT 3`;

/** A lock timeout, with the sessions that were seen in the way. */
export class LockBusy extends Error {
  constructor(blockers: string[]) {
    const holders = blockers.length > 0 ? `: PostgreSQL ${blockers.join(', ')}` : '';
    super(`Another transaction holds a lock that is needed${holders}.`);
  }
}

export const asLockBusy = (error: unknown): LockBusy | undefined =>
  error instanceof LockBusy ? error : sqlStateOf(error) === LOCK_NOT_AVAILABLE ? new LockBusy([]) : undefined;

/** How long to stay away after a try that took `triedMs` and ended at a lock. */
export const pauseAfterLockMs = (earlierWaits: number, triedMs: number): number =>
  Math.max(backoffMs(earlierWaits, PAUSE), triedMs * PAUSE_PER_TIME_HELD);

/**
 * Runs `work`, which uses `session`, and turns its lock timeout into `LockBusy`. PostgreSQL's error does not say
 * who had the lock, so another connection looks while the work goes on.
 */
export async function namingBlockers<T>(
  database: Database,
  session: Queryable,
  work: () => Promise<T>,
): Promise<T> {
  const { pid } = await session.one<{ pid: number }>(OWN_PID);
  const ended = new AbortController();
  let blockers: string[] = [];
  async function watch(): Promise<void> {
    for (;;) {
      await setTimeout(LOOK_EVERY_MS, undefined, { signal: ended.signal });
      const seen = await database.tuples<[string]>(BLOCKERS, [pid]);
      if (seen.length > 0) blockers = seen.flat();
    }
  }
  // If looking fails, only the names are missing.
  watch().catch(() => undefined);
  try {
    return await work();
  } catch (error) {
    throw sqlStateOf(error) === LOCK_NOT_AVAILABLE ? new LockBusy(blockers) : error;
  } finally {
    ended.abort();
  }
}

export interface Patience {
  /** After this long it refuses with `database.busy`. Two minutes unless given; 0 makes one try. */
  patienceMs?: number;
  signal?: AbortSignal;
}

/** Repeats `attempt` while it ends at a lock timeout. */
export async function untilUnlocked<T>(
  attempt: () => Promise<T>,
  { patienceMs = PATIENCE_MS, signal }: Patience = {},
): Promise<T> {
  const deadline = performance.now() + patienceMs;
  for (let waits = 0; ; waits++) {
    const startedAt = performance.now();
    try {
      return await attempt();
    } catch (error) {
      const busy = asLockBusy(error);
      if (!busy) throw error;
      if (performance.now() >= deadline)
        throw new Refusal(
          'database.busy',
          `${busy.message} Nothing was changed. Try again once it has ended.`,
        );
      await setTimeout(pauseAfterLockMs(waits, performance.now() - startedAt), undefined, { signal });
    }
  }
}

/**
 * A transaction for work that locks a table which the application uses, such as ALTER TABLE or CREATE TRIGGER.
 * It never queues for long: it rolls back and starts again, so `work` may run several times.
 */
export function politeTransaction<T>(
  database: Database,
  work: (tx: Session) => Promise<T>,
  patience: Patience = {},
): Promise<T> {
  async function withShortWaits(tx: Session): Promise<T> {
    await tx.run(`SET LOCAL lock_timeout = ${SHORT_LOCK_TIMEOUT_MS}`);
    return namingBlockers(database, tx, () => work(tx));
  }
  return untilUnlocked(() => database.transaction(withShortWaits, { signal: patience.signal }), patience);
}

import type { Database, OwnSession } from './database';
import pLimit from 'p-limit';
import { prepared } from './prepared';
import type { Queryable } from './session';

const lockKey = (nameSql: string): string => `hashtextextended('feedwright.lock ' || ${nameSql}, 0)`;
const TRY_LOCK = prepared(`SELECT pg_try_advisory_lock(${lockKey('$1')}) AS locked`);
const UNLOCK = prepared(`SELECT pg_advisory_unlock(${lockKey('$1')})`);

/** SQL that is true while a process holds the lock of this name. */
export const sessionLockIsHeld = (nameSql: string): string => `
  ${lockKey(nameSql)} IN (
    SELECT classid::bigint << 32 | objid::bigint FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE locktype = 'advisory' AND objsubid = 1 AND datname = current_database())`;

/** Waits for the holder of this lock, and keeps others from it until the transaction ends. */
export async function awaitSessionLock(tx: Queryable, name: string): Promise<void> {
  await tx.run(`SELECT pg_advisory_xact_lock(${lockKey('$1')})`, [name]);
}

export interface SessionLocks {
  /** Runs `work` unless another process holds the lock of this name. */
  whileHolding(name: string, work: (lost: AbortSignal) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

/** Session locks on one connection: PostgreSQL frees them the moment their process dies. */
export function openSessionLocks(database: Database): SessionLocks {
  const inTurn = pLimit(1);
  let session: OwnSession | undefined;

  const tryLock = (name: string): Promise<OwnSession | undefined> =>
    inTurn(async () => {
      if (!session || session.lost.aborted) session = await database.connect();
      return (await session.one<{ locked: boolean }>(TRY_LOCK, [name])).locked ? session : undefined;
    });

  return {
    async whileHolding(name, work) {
      const holder = await tryLock(name);
      if (!holder) return;
      try {
        await work(holder.lost);
      } finally {
        if (!holder.lost.aborted) await inTurn(() => holder.run(UNLOCK, [name]));
      }
    },
    close: () => inTurn(async () => session?.close()),
  };
}

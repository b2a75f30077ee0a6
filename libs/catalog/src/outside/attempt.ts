import { Refusal } from '@feedwright/contracts';
import {
  LOCK_NOT_AVAILABLE,
  politeTransaction,
  sqlStateOf,
  type Database,
  type Session,
} from '@feedwright/database';

/** For a reader: long enough for another drain to end, but never for a long import. */
export const READER_WAIT_MS = 1_000;
/** For the watchdog, which comes again, and for statements that the application's writes queue behind. */
export const BRIEF_WAIT_MS = 50;
/** For an import. It waits in short tries, so that it never holds one table of a migration that has the other. */
export const NO_LIMIT = Infinity;

const LIMIT_WAITING = `SELECT set_config('lock_timeout', $1, true)`;

export interface Patience {
  waitMs: number;
  signal?: AbortSignal;
}

/** Gives nothing if a lock is in the way, or the table no longer fits its definition. Both are left to a later call. */
export async function attempt<Result>(
  database: Database,
  { waitMs, signal }: Patience,
  work: (tx: Session) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    if (waitMs === NO_LIMIT) return await politeTransaction(database, work, { patienceMs: waitMs, signal });
    return await database.transaction((tx) => tx.run(LIMIT_WAITING, [waitMs]).then(() => work(tx)), {
      signal,
    });
  } catch (error) {
    if (error instanceof Refusal || sqlStateOf(error) === LOCK_NOT_AVAILABLE) return undefined;
    throw error;
  }
}

import type { Queryable } from '@feedwright/database';
import type { Cursor } from './cursor';

/** The time since the last restore or failover. `migrations/0010_eras.sql` says how one is noticed. */
export interface Era {
  /** Its positions lie above this, and it is added to each version that is published in it. */
  base: number;
  cause: 'first' | 'failover' | 'restore' | 'upgrade' | 'copy' | 'operator';
  /** A copy sends nothing and pulls nothing, since the original may still be doing so. */
  isCopy: boolean;
}

export const timeOfBase = (base: number): Date => new Date(base / 1_000);

const CURRENT = `SELECT base::float8, cause, is_copy AS "isCopy" FROM feedwright.current_era()`;

/** Begins a new era first if the database has moved, so it cannot be called inside a snapshot. */
export const currentEra = (db: Queryable): Promise<Era> => db.one(CURRENT);

const BASE = 'SELECT max(base)::float8 AS base FROM feedwright.eras';

/** What a snapshot adds to its items' versions. Read it inside that snapshot. */
export async function versionBase(tx: Queryable): Promise<number> {
  return (await tx.one<{ base: number }>(BASE)).base;
}

/** An operator says whether this database is a copy. Either way, what it gave out before is left behind. */
export async function beginEra(db: Queryable, { isCopy }: Pick<Era, 'isCopy'>): Promise<void> {
  await db.run(`SELECT feedwright.begin_era('operator', $1)`, [isCopy]);
}

export const HELD_AS_COPY =
  'This database is a copy, so it sends and pulls nothing. "feedwright status" says what to do.';

// A cursor at the very end of an era is good, unless its reader may have seen something beyond it.
const IS_LOST = `
  SELECT EXISTS (
    SELECT FROM feedwright.eras WHERE $1 <= base AND ($3 OR ($1::bigint, $2::bigint) > (follows + 1, 0))
  ) AS lost`;

/** Whether the cursor's reader may hold changes that a restore or a failover has undone. */
export async function isLost(db: Queryable, { position, offset, ahead = false }: Cursor): Promise<boolean> {
  await currentEra(db);
  return (await db.one<{ lost: boolean }>(IS_LOST, [position, offset, ahead])).lost;
}

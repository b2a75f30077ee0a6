import pg from 'pg';

/** COMMIT was sent and no answer came, so the transaction may or may not have committed. */
export class CommitUnknown extends Error {
  constructor(cause: unknown) {
    super('The connection was lost before COMMIT was answered.', { cause });
  }
}

export const sqlStateOf = (error: unknown): string | undefined =>
  error instanceof pg.DatabaseError ? error.code : undefined;

export const UNIQUE_VIOLATION = '23505';
export const LOCK_NOT_AVAILABLE = '55P03';
export const DEADLOCK_DETECTED = '40P01';

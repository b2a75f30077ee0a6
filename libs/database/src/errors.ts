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
export const UNTRANSLATABLE_CHARACTER = '22P05';
export const LOCK_NOT_AVAILABLE = '55P03';
export const INSUFFICIENT_PRIVILEGE = '42501';

/** An error's message, unless it may quote a value: data errors, constraints, and what triggers raise. */
export function safeMessageOf(error: unknown): string {
  const sqlState = sqlStateOf(error);
  // A trigger may raise with any code that it likes.
  const raised = error instanceof pg.DatabaseError && error.routine === 'exec_stmt_raise';
  if (raised || /^(22|23|P0)/.test(sqlState ?? ''))
    return `PostgreSQL refused a value (SQLSTATE ${sqlState}).`;
  return error instanceof Error ? error.message : String(error);
}

/** What a database error is about, by name only. */
export function constraintOf(error: unknown): { name?: string; column?: string; routine?: string } {
  return error instanceof pg.DatabaseError
    ? { name: error.constraint, column: error.column, routine: error.routine }
    : {};
}

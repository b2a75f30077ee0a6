import pg from 'pg';

export * from './database';
export { storable } from './encoding';
export * from './errors';
export {
  asLockBusy,
  LockBusy,
  namingBlockers,
  pauseAfterLockMs,
  politeTransaction,
  SHORT_LOCK_TIMEOUT_MS,
} from './lock-waits';
export * from './migrate';
export { prepared } from './prepared';
export * from './session-locks';
export type { Queryable, Session } from './session';
export { textArray } from './text-array';

export const { escapeIdentifier: quoteName, escapeLiteral: quoteText } = pg;

import { duration } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { readVariables } from '@feedwright/runtime';
import * as z from 'zod';

export const DEFAULT_PERIODS = {
  files: '30d',
  plans: '30d',
  waiting: '30d',
  events: '30d',
  keys: '30d',
  audit: '365d',
};
export type RetentionPeriods = typeof DEFAULT_PERIODS;

const STORE_PERIODS = `
  UPDATE feedwright.retention SET periods = periods || $1, finished_at = NULL WHERE NOT periods @> $1`;

/** Only those that are set: FEEDWRIGHT_RETAIN_FILES for `files`. */
export function readRetentionPeriods(env: NodeJS.ProcessEnv): Partial<RetentionPeriods> {
  const names = Object.keys(DEFAULT_PERIODS).map(
    (kind) => [kind.toUpperCase(), duration.optional()] as const,
  );
  const given = readVariables(env, 'FEEDWRIGHT_RETAIN_', z.object(Object.fromEntries(names)));
  return Object.fromEntries(Object.entries(given).map(([name, period]) => [name.toLowerCase(), period]));
}

/** They are kept in the database, so a process that was started without them cannot shorten them. */
export async function storeRetentionPeriods(db: Queryable, given: Partial<RetentionPeriods>): Promise<void> {
  if (Object.keys(given).length > 0) await db.run(STORE_PERIODS, [given]);
}

import type { Queryable } from '@feedwright/database';
import type { ImportState } from '../import-state';
import { IS_EARLY } from './turns';

export const IS_MENDED = `
  EXISTS (
    SELECT FROM feedwright.imports mender
    WHERE mender.id = (imports.state->>'mendedBy')::uuid AND mender.status NOT IN ('cancelled', 'superseded'))`;

/**
 * SQL on a row of `imports`: true for a file that did not go in, and that the feed's next file does not make up for. That
 * is a partial file, or one for a later day. It is owed again if the import that was to mend it is given up.
 */
export const IS_OWED = `
  imports.status IN ('rejected', 'failed') AND NOT imports.state ? 'dismissed'
  AND (imports.state->'source' ? 'partial' OR ${IS_EARLY})
  AND NOT ${IS_MENDED}`;

const OWED = `
  SELECT state FROM feedwright.imports WHERE tenant = $1 AND feed = $2 AND ${IS_OWED}
  ORDER BY received_at DESC LIMIT $3`;

/** Newest first. */
export async function owedImports(
  db: Queryable,
  { tenant, feed }: Pick<ImportState, 'tenant' | 'feed'>,
  limit: number,
): Promise<ImportState[]> {
  return (await db.rows<{ state: ImportState }>(OWED, [tenant, feed, limit])).map(({ state }) => state);
}

const ONE_OWED = `SELECT FROM feedwright.imports WHERE id = $1 AND ${IS_OWED}`;

export async function isOwed(db: Queryable, { id, status }: ImportState): Promise<boolean> {
  return (status === 'rejected' || status === 'failed') && (await db.first(ONE_OWED, [id])) !== undefined;
}

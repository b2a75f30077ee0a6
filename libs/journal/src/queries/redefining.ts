import { awaitSessionLock, type Queryable } from '@feedwright/database';
import { dueStep } from '../due-step';
import type { ImportState } from '../import-state';
import { lockStream } from '../streams';
import { stepLockName } from './due-work';

const OF_FEED = `(feed = $2 OR state #>> '{source,reviewOf}' = $2)`;

const OPEN = `
  SELECT state FROM feedwright.imports
  WHERE tenant = $1 AND (${OF_FEED} OR catalog = $3 OR state->'parts' ? $3)
    AND status NOT IN ('reconciled', 'mismatched', 'rejected', 'superseded', 'cancelled', 'failed', 'partial', 'unresolved')
  ORDER BY received_at`;

/** The imports of a feed, or into a catalog, that have not ended. */
export async function openImports(
  db: Queryable,
  tenant: string,
  { feed, catalog }: { feed?: string; catalog?: string },
): Promise<ImportState[]> {
  return (await db.rows<{ state: ImportState }>(OPEN, [tenant, feed, catalog])).map(({ state }) => state);
}

const MOVE = `
  WITH moved AS (
    UPDATE feedwright.imports
    SET feed = CASE WHEN feed IS NOT NULL THEN $3 END,
      state = jsonb_set(feedwright.with_feed(state, $3), '{feed}', CASE WHEN feed IS NULL THEN 'null' ELSE to_jsonb($3::text) END)
    WHERE tenant = $1 AND ${OF_FEED} RETURNING id
  )
  UPDATE feedwright.journal SET feed_now = $3 FROM moved WHERE import_id = moved.id AND position = 0`;

/** Files a feed's imports under another name. A step that is running has read the old one, so it is waited for. */
export async function moveImports(tx: Queryable, tenant: string, from: string, to: string): Promise<void> {
  for (const state of await openImports(tx, tenant, { feed: from })) {
    const step = dueStep(state);
    if (step) await awaitSessionLock(tx, stepLockName(step, state.id));
    await lockStream(tx, state.id);
  }
  await tx.run(MOVE, [tenant, from, to]);
}

/** SQL on a row of `imports`: true if its catalog has been removed since. Nothing can then verify, undo or repair it. */
export const LOST_ITS_CATALOG = `EXISTS (
  SELECT FROM feedwright.definition_versions v
  WHERE (v.tenant, v.kind, v.name) = (imports.tenant, 'catalog', imports.catalog)
    AND v.definition IS NULL AND v.at > imports.received_at)`;

const HAS_LOST = `SELECT FROM feedwright.imports WHERE id = $1 AND ${LOST_ITS_CATALOG}`;

export const hasLostItsCatalog = async (db: Queryable, id: string): Promise<boolean> =>
  (await db.first(HAS_LOST, [id])) !== undefined;

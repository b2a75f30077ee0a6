import type { Queryable } from '@feedwright/database';
import { OUTBOX_CHANNEL } from '@feedwright/outbox';
import type { CatalogName } from './cloud-event';
import { LOCK_HORIZONS } from './expiry';

// It uses up a position, so that even a cursor after the last event has expired.
const FORGET = `
  WITH deleted AS (DELETE FROM feedwright.outbox WHERE (tenant, catalog, kind) = ($1, $2, 'changes')),
    head AS (UPDATE feedwright.outbox_head SET position = position + 1 RETURNING position)
  INSERT INTO feedwright.outbox_horizons (tenant, catalog, kind, position) SELECT $1, $2, 'changes', position FROM head
  ON CONFLICT (tenant, catalog, kind) DO UPDATE SET position = excluded.position`;

/** Deletes a catalog's item events, and has every cursor that was given out expire. */
export async function forgetItemEvents(tx: Queryable, { tenant, catalog }: CatalogName): Promise<void> {
  await tx.run(LOCK_HORIZONS);
  await tx.run(FORGET, [tenant, catalog]);
}

const REMOVE_TOPIC =
  'DELETE FROM feedwright.destinations WHERE (tenant, catalog) = ($1, $2) AND subscriber IS NULL';

/** Stops sending to the catalog's own Kafka topic. True if it had one. */
export async function removeTopic(tx: Queryable, { tenant, catalog }: CatalogName): Promise<boolean> {
  return (await tx.run(REMOVE_TOPIC, [tenant, catalog])) > 0;
}

const SEND_ALL = `
  UPDATE feedwright.destinations SET snapshot_wanted = true, revision = revision + 1
  WHERE (tenant, catalog) = ($1, $2) AND coalesce(definition->'events' ? 'item', true)
  RETURNING subscriber, pg_notify('${OUTBOX_CHANNEL}', '')`;

/** Has a snapshot sent to all who follow the catalog's items. Gives their names, and null for its own topic. */
export async function snapshotForAll(
  tx: Queryable,
  { tenant, catalog }: CatalogName,
): Promise<(string | null)[]> {
  const rows = await tx.rows<{ subscriber: string | null }>(SEND_ALL, [tenant, catalog]);
  return rows.map(({ subscriber }) => subscriber).sort();
}

import type { Queryable } from '@feedwright/database';
import type { CatalogName } from './cloud-event';
import { LOCK_HORIZONS } from './expiry';

const FORGET = `
  WITH deleted AS (
    DELETE FROM feedwright.outbox WHERE (tenant, catalog, kind) = ($1, $2, 'changes')
  ), horizon AS (
    INSERT INTO feedwright.outbox_horizons (tenant, catalog, kind, position)
    SELECT $1, $2, 'changes', position + 1 FROM feedwright.outbox_head
    ON CONFLICT (tenant, catalog, kind) DO UPDATE SET position = excluded.position
  ), passed AS (UPDATE feedwright.outbox_head SET position = position + 1)
  DELETE FROM feedwright.destinations WHERE (tenant, catalog) = ($1, $2)`;

/**
 * Deletes a removed catalog's item events. It uses up a position, so that every cursor given out so far has expired
 * for a later catalog of the same name. True if the catalog had a Kafka topic.
 */
export async function forgetEvents(tx: Queryable, { tenant, catalog }: CatalogName): Promise<boolean> {
  await tx.run(LOCK_HORIZONS);
  return (await tx.run(FORGET, [tenant, catalog])) > 0;
}

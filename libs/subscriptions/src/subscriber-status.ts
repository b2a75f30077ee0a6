import type { SubscriberStatus } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { formatCursor, type Cursor } from '@feedwright/outbox';
import { IS_PUBLISHED } from './entry-events';

// Counted from the entries alone, so a filter by field is not taken into account. Unions, where OR would
// read better, let every branch use an index.
const LIST = `
  SELECT coalesce(subscriber, CASE WHEN catalog IS NULL THEN transport ELSE catalog || ' (default topic)' END) AS name,
    tenant, catalog, transport, json_build_object('position', next_position, 'offset', next_offset) AS cursor,
    coalesce(waiting.events, 0)::float8 AS lag,
    greatest(floor(extract(epoch FROM now() - waiting.since)), 0)::float8 AS "lagSeconds",
    (definition->>'enabled' = 'false') IS TRUE AS paused,
    snapshot_wanted AS "snapshotPending", last_error AS "lastError", retry_at AS "retryAt"
  FROM feedwright.destinations AS destination, LATERAL (
    WITH ahead AS NOT MATERIALIZED (
      SELECT position, at, tenant, catalog, kind, payload FROM feedwright.outbox WHERE position >= next_position
      UNION ALL
      SELECT position, at, tenant, catalog, kind, payload FROM feedwright.outbox WHERE position IS NULL)
    SELECT min(at) AS since, sum(greatest(
      coalesce((payload->>'events')::bigint, 1) - CASE position WHEN next_position THEN next_offset ELSE 0 END, 1)) AS events
    FROM (
      SELECT * FROM ahead WHERE destination.tenant IS NULL AND kind = 'import'
      UNION ALL
      SELECT * FROM ahead
      WHERE tenant = destination.tenant AND catalog = destination.catalog AND ${IS_PUBLISHED}
        AND coalesce(definition->'events' ? CASE kind WHEN 'changes' THEN 'item' ELSE kind END, true)
        AND coalesce(definition->'suppliers' ? (payload->>'supplier'), true)
    ) AS entries
  ) AS waiting
  WHERE CASE WHEN $1::text IS NULL THEN transport <> 'postgres-bus' ELSE tenant = $1 END
  ORDER BY tenant, name`;

type Row = Omit<SubscriberStatus, 'cursor' | 'retryAt'> & { cursor: Cursor; retryAt: Date | null };

/** A tenant's subscribers and default topics. With no tenant, everyone's, and the Kafka bus and EventStoreDB. */
export async function listSubscribers(db: Queryable, tenant?: string): Promise<SubscriberStatus[]> {
  return (await db.rows<Row>(LIST, [tenant])).map((row) => ({
    ...row,
    cursor: formatCursor(row.cursor),
    retryAt: row.retryAt?.toISOString() ?? null,
  }));
}

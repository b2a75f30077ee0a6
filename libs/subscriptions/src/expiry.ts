import { Refusal } from '@feedwright/contracts';
import type { Database, Queryable } from '@feedwright/database';
import { cursorAfterEntry, isLost, outboxHead, parseCursor, type Cursor } from '@feedwright/outbox';
import type { CatalogName } from './cloud-event';
import { IS_PUBLISHED, kindsOf, type EventFilter } from './entry-events';

const HORIZON = `
  SELECT coalesce(max(position), 0)::float8 AS position FROM feedwright.outbox_horizons
  WHERE tenant = $1 AND catalog = $2 AND kind = ANY($3)`;

async function horizonOf(
  db: Queryable,
  { tenant, catalog }: CatalogName,
  filter: EventFilter,
): Promise<number> {
  return (await db.one<{ position: number }>(HORIZON, [tenant, catalog, kindsOf(filter)])).position;
}

export async function refuseIfExpired(
  db: Queryable,
  of: CatalogName,
  filter: EventFilter,
  position: number,
): Promise<void> {
  if (position > (await horizonOf(db, of, filter))) return;
  throw new Refusal(
    'cursor.expired',
    'The cursor has expired: events after it have been deleted. Start again from an export and its cursor.',
  );
}

export async function refuseIfLost(db: Queryable, cursor: Cursor): Promise<void> {
  if (!(await isLost(db, cursor))) return;
  throw new Refusal(
    'cursor.lost',
    'The database was restored or has failed over, and has lost changes that came before this cursor. Discard what you hold, and start again from an export and its cursor.',
  );
}

/** The cursor that a user gave, once it is known to be good, or else the earliest that is retained. */
export async function startingCursor(
  db: Queryable,
  of: CatalogName,
  filter: EventFilter,
  after: string | undefined,
): Promise<Cursor> {
  if (after === undefined) return cursorAfterEntry(await horizonOf(db, of, filter));
  const cursor = parseCursor(after);
  await refuseIfLost(db, cursor);
  // An offset points into an entry, which must exist; without one the cursor may follow the last.
  if (cursor.position > (await outboxHead(db)) + (cursor.offset === 0 ? 1 : 0)) {
    throw new Refusal(
      'cursor.lost',
      'The cursor lies after the last event. It comes from another database, or this one was restored from its files and needs "feedwright take-over". Start again from an export and its cursor.',
    );
  }
  await refuseIfExpired(db, of, filter, cursor.position);
  return cursor;
}

/** Taken by whoever deletes entries or moves a cursor back. */
export const LOCK_HORIZONS = 'LOCK feedwright.outbox_horizons IN SHARE ROW EXCLUSIVE MODE';

const ENTRIES_PER_DELETE = 10_000;

// The buses hold nothing back: their messages only wake an import, and a stalled one is woken again.
const DELETE_DELIVERED = `
  WITH deleted AS (
    DELETE FROM feedwright.outbox WHERE id IN (
      SELECT id FROM feedwright.outbox
      WHERE position IS NOT NULL AND at < $1 AND NOT EXISTS (
        SELECT FROM feedwright.destinations AS behind
        WHERE behind.next_position <= outbox.position AND behind.tenant = outbox.tenant AND behind.catalog = outbox.catalog
      ) AND position < ALL (SELECT next_position FROM feedwright.destinations WHERE transport = 'eventstore')
      ORDER BY position LIMIT ${ENTRIES_PER_DELETE})
    RETURNING tenant, catalog, kind, position, ${IS_PUBLISHED} AS published
  ), horizons AS (
    INSERT INTO feedwright.outbox_horizons (tenant, catalog, kind, position)
    SELECT tenant, catalog, kind, max(position) FROM deleted WHERE published GROUP BY tenant, catalog, kind
    ON CONFLICT (tenant, catalog, kind) DO UPDATE SET position = greatest(outbox_horizons.position, excluded.position)
  )
  SELECT count(*)::integer AS entries FROM deleted`;

/** Deletes the entries from before `olderThan` that every destination has passed, and counts them. */
export async function deleteDeliveredEvents(
  database: Database,
  olderThan: Date,
  signal: AbortSignal,
): Promise<number> {
  let deleted = 0;
  for (;;) {
    const { entries } = await database.transaction(
      async (tx) => {
        await tx.run(LOCK_HORIZONS);
        return tx.one<{ entries: number }>(DELETE_DELIVERED, [olderThan]);
      },
      { signal },
    );
    deleted += entries;
    if (entries < ENTRIES_PER_DELETE) return deleted;
  }
}

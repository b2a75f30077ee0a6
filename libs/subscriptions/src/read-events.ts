import { catchUp, type Catalog } from '@feedwright/catalog';
import type { EventFamily } from '@feedwright/contracts';
import type { Database, Queryable } from '@feedwright/database';
import {
  cursorAfterEntry,
  formatCursor,
  numberOutbox,
  OUTBOX_CHANNEL,
  outboxHead,
  parseCursor,
} from '@feedwright/outbox';
import type { CatalogName, ResumableEvent } from './cloud-event';
import { eventsAfter, type EventRange } from './entry-events';
import { refuseIfExpired, refuseIfLost, startingCursor } from './expiry';

/** Gives a cursor to all that is committed, plain SQL writes too. Before a snapshot, it spares its reader repeats. */
export async function catchUpEvents(
  database: Database,
  catalog: Catalog,
  { paced = false } = {},
): Promise<number> {
  await catchUp(database, catalog, { paced });
  return numberOutbox(database);
}

const HAS_UNNUMBERED = `
  SELECT FROM feedwright.outbox WHERE position IS NULL AND kind = 'changes' AND tenant = $1 AND catalog = $2
  UNION ALL SELECT FROM feedwright.outside_writes WHERE tenant = $1 AND catalog = $2 LIMIT 1`;

/**
 * Read inside a snapshot, this is where its events go on. What was numbered by then had committed, so it
 * is in the snapshot; all else is numbered later, so it lies after the cursor.
 */
export async function currentCursor(tx: Queryable, { tenant, catalog }: CatalogName): Promise<string> {
  const ahead = (await tx.first(HAS_UNNUMBERED, [tenant, catalog])) !== undefined;
  return formatCursor({ ...cursorAfterEntry(await outboxHead(tx)), ahead });
}

export interface ReadEventsOptions {
  /** Default: the earliest event that is retained. */
  after?: string;
  /** Waits for more events until `signal` aborts. */
  follow?: boolean;
  events?: EventFamily[];
  signal?: AbortSignal;
}

/** Refuses a bad cursor before it resolves. A reader that retention or a restore overtakes is refused on the way. */
export async function readEvents(
  database: Database,
  catalog: Catalog,
  { after, follow, events = ['item'], signal }: ReadEventsOptions = {},
): Promise<AsyncIterable<ResumableEvent[]>> {
  const of = { tenant: catalog.tenant, catalog: catalog.name };
  const filter = { events };
  const range: EventRange = {
    of,
    filter,
    through: await catchUpEvents(database, catalog),
    after: await startingCursor(database, of, filter, after),
    checkPage: (from) => refuseIfExpired(database, of, filter, from),
  };
  return follow ? followEvents(database, catalog, range, signal) : unlessLost(database, range);
}

/** A reader can outlive a failover. It then stands in the lost future, where ids have come to mean other things. */
async function* unlessLost(database: Database, range: EventRange): AsyncIterable<ResumableEvent[]> {
  await refuseIfLost(database, range.after);
  for await (const events of eventsAfter(database, range)) {
    const last = events.at(-1);
    if (last) await refuseIfLost(database, parseCursor(last.cursor));
    yield events;
  }
}

/** Plain SQL writes notify nobody, and without a server nothing else drains them. */
const FOLLOW_POLL_MS = 2_000;

async function* followEvents(
  database: Database,
  catalog: Catalog,
  range: EventRange,
  signal: AbortSignal | undefined,
): AsyncIterable<ResumableEvent[]> {
  let wake = (): void => undefined;
  const onChange = (): void => wake();
  const listening = await database.listen(OUTBOX_CHANNEL, onChange);
  signal?.addEventListener('abort', onChange);
  const poll = setInterval(onChange, FOLLOW_POLL_MS);
  try {
    for (let { after } = range; !signal?.aborted;) {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const through = await catchUpEvents(database, catalog, { paced: true });
      yield* unlessLost(database, { ...range, after, through });
      after = cursorAfterEntry(through);
      await woken;
    }
  } finally {
    clearInterval(poll);
    signal?.removeEventListener('abort', onChange);
    await listening.stop();
  }
}

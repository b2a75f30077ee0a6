import { safeMessageOf, type Database } from '@feedwright/database';
import { currentEra, cursorAfterEntry } from '@feedwright/outbox';
import { backoffMs } from '@feedwright/runtime';
import type { Logger } from 'pino';
import { loadDestination, recordFailure, recordProgress, type Destination } from './destinations';
import { NotSendableHere, RetryLater, type EventTransport } from './transport';

// The jitter keeps subscribers behind one broken host from all returning at the same moment.
const RETRY_BACKOFF = { firstMs: 500, jitter: 0.25 };

export interface Delivery {
  database: Database;
  log: Logger;
  transport: EventTransport;
  destinationId: number;
  through: number;
  signal: AbortSignal;
}

/** `unfinished` calls for another look at the destination. */
type Outcome = 'caught-up' | 'unfinished' | 'not-sendable-here';

/** Brings one destination up to `through`, or stops at its first failure. The caller holds its lock. */
export async function deliver(delivery: Delivery): Promise<Outcome> {
  const { database, log, transport, signal } = delivery;
  let destination = await loadDestination(database, delivery.destinationId);
  if (!destination) return 'unfinished';
  try {
    const through = await untilSnapshot(database, destination, delivery.through);
    for await (const progress of transport.send(destination, through, signal)) {
      const advanced = await recordProgress(database, destination, progress);
      if (!advanced || signal.aborted) return 'unfinished';
      destination = advanced;
    }
    const last =
      destination.cursor.position > through
        ? destination
        : await recordProgress(database, destination, { cursor: cursorAfterEntry(through) });
    if (last && !last.snapshotWanted && through === delivery.through) return 'caught-up';
  } catch (error) {
    if (signal.aborted) return 'unfinished';
    const { tenant, catalog, subscriber, failures } = destination;
    const message = safeMessageOf(error);
    const retryInMs = retryDelayMs(error, failures, transport);
    log.warn(
      { transport: transport.name, tenant, catalog, subscriber, message, retryInMs },
      'delivery failed',
    );
    await recordFailure(database, destination, { message, retryInMs });
    if (error instanceof NotSendableHere) return 'not-sendable-here';
  }
  return 'unfinished';
}

/**
 * After a restore the snapshot goes before the new era's events. Otherwise its item could be dropped as no
 * newer than a `changed` event, which does not say whether the item is active.
 */
async function untilSnapshot(
  database: Database,
  { snapshotWanted, cursor }: Destination,
  through: number,
): Promise<number> {
  if (!snapshotWanted) return through;
  const { base } = await currentEra(database);
  return cursor.position <= base ? Math.min(through, base) : through;
}

function retryDelayMs(error: unknown, earlierFailures: number, { retryMsMax }: EventTransport): number {
  if (error instanceof NotSendableHere) return 0;
  const askedMs = error instanceof RetryLater ? error.afterMs : 0;
  return Math.round(Math.min(retryMsMax, Math.max(askedMs, backoffMs(earlierFailures, RETRY_BACKOFF))));
}

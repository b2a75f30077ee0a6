import { setTimeout } from 'node:timers/promises';
import type { Database } from '@feedwright/database';
import { backoffMs } from '@feedwright/runtime';
import { snapshotEvents } from '@feedwright/subscriptions';
import type { Destination } from './destinations';
import { catalogOf, inBatches, type BatchLimits, type EncodedEvent } from './pending-events';

const TRIES_MAX = 6;
const RETRY_BACKOFF = { firstMs: 500 };

/**
 * Posts every item. A snapshot that fails must begin again, so a large one would never get through to a
 * receiver that fails now and then. Once it is under way, each batch is therefore tried several times.
 */
export async function postSnapshot(
  database: Database,
  destination: Destination,
  limits: BatchLimits,
  post: (events: EncodedEvent[]) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const snapshot = snapshotEvents(database, catalogOf(destination), destination.definition ?? {});
  let triesMax = 1;
  for await (const { events } of inBatches(snapshot, limits)) {
    for (let failures = 0; ; failures++) {
      try {
        await post(events);
        break;
      } catch (error) {
        if (failures + 1 === triesMax) throw error;
        await setTimeout(backoffMs(failures, RETRY_BACKOFF), undefined, { signal });
      }
    }
    triesMax = TRIES_MAX;
  }
}

import type { Queryable } from '@feedwright/database';
import { eventsAfter, type ResumableEvent } from '@feedwright/events';
import type { Destination } from './destinations';

export interface Batch {
  events: ResumableEvent[];
  /** Of its last event. */
  cursor: string;
}

export interface BatchLimits {
  eventsMax: number;
  bytesMax: number;
}

export function catalogOf({ id, tenant, catalog }: Destination): { tenant: string; catalog: string } {
  if (tenant === null || catalog === null) throw new Error(`Destination ${id} follows no catalog.`);
  return { tenant, catalog };
}

/** What a destination has yet to be sent, in batches as full as the limits allow. */
export async function* pendingBatches(
  db: Queryable,
  destination: Destination,
  through: number,
  { eventsMax, bytesMax }: BatchLimits,
): AsyncIterable<Batch> {
  const range = {
    of: catalogOf(destination),
    after: destination.cursor,
    through,
    filter: destination.definition ?? {},
  };
  let batch: Batch = { events: [], cursor: '' };
  let batchBytes = 0;
  for await (const events of eventsAfter(db, range)) {
    for (const event of events) {
      // With its separator.
      const bytes = Buffer.byteLength(event.json) + 1;
      if (batch.events.length === eventsMax || (batchBytes > 0 && batchBytes + bytes > bytesMax)) {
        yield batch;
        batch = { events: [], cursor: '' };
        batchBytes = 0;
      }
      batch.events.push(event);
      batch.cursor = event.cursor;
      batchBytes += bytes;
    }
  }
  if (batchBytes > 0) yield batch;
}

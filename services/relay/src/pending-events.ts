import { setImmediate } from 'node:timers/promises';
import { UTF8_BYTES_PER_UNIT_MAX } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { eventsAfter, type SerialisedEvent } from '@feedwright/subscriptions';
import type { Destination } from './destinations';

/** As bytes, an event that waits for its turn costs the garbage collector little, and is measured for nothing. */
export type EncodedEvent = Omit<SerialisedEvent, 'json'> & { json: Buffer };

export interface Batch {
  events: EncodedEvent[];
  /** Of its last event. A snapshot's items have none. */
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

const SLAB_BYTES = 2 ** 18;

/** `Buffer.from` would read each text twice, once to measure it. */
function utf8Encoder(): (text: string) => Buffer {
  let slab = Buffer.alloc(0);
  let used = 0;
  return (text) => {
    const room = UTF8_BYTES_PER_UNIT_MAX * text.length;
    if (used + room > slab.length) [slab, used] = [Buffer.allocUnsafe(Math.max(room, SLAB_BYTES)), 0];
    const start = used;
    used += slab.write(text, start);
    return slab.subarray(start, used);
  };
}

/** What a destination has yet to be sent. */
export function pendingBatches(
  db: Queryable,
  destination: Destination,
  through: number,
  limits: BatchLimits,
): AsyncIterable<Batch> {
  const { cursor: after, definition } = destination;
  return inBatches(
    eventsAfter(db, { of: catalogOf(destination), after, through, filter: definition ?? {} }),
    limits,
  );
}

/** In batches as full as the limits allow. */
export async function* inBatches(
  all: AsyncIterable<(SerialisedEvent & { cursor?: string })[]>,
  { eventsMax, bytesMax }: BatchLimits,
): AsyncIterable<Batch> {
  const encode = utf8Encoder();
  let batch: Batch = { events: [], cursor: '' };
  let batchBytes = 0;
  for await (const events of all) {
    for (const { id, type, source, key, json: text, cursor = '' } of events) {
      const json = encode(text);
      // With its separator.
      const bytes = json.length + 1;
      if (batch.events.length === eventsMax || (batchBytes > 0 && batchBytes + bytes > bytesMax)) {
        yield batch;
        // A sender that reads ahead gets its request out first, so that the next batch is made while it waits.
        await setImmediate();
        batch = { events: [], cursor: '' };
        batchBytes = 0;
      }
      batch.events.push({ id, type, source, key, json });
      batch.cursor = cursor;
      batchBytes += bytes;
    }
  }
  if (batchBytes > 0) yield batch;
}

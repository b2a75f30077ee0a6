import { setTimeout } from 'node:timers/promises';
import type { EventStoreDBClient } from '@eventstore/db-client';
import type { RecordedEvent } from '@feedwright/contracts';

const APPEND_MS_MAX = 10_000;

/** The stream does not have this event's predecessor, or has another event in its place. */
export class StreamDiffers extends Error {}

export interface EventStore {
  /** Writes nothing if the event is already there. */
  append(stream: string, recorded: RecordedEvent, metadata: Record<string, string>): Promise<void>;
  close(): Promise<void>;
}

/** Connects on first use, and again after a failure. */
export function openEventStore(connectionString: string): EventStore {
  let client: EventStoreDBClient | undefined;

  async function close(): Promise<void> {
    const closing = client;
    client = undefined;
    await closing?.dispose();
  }

  async function append(
    stream: string,
    recorded: RecordedEvent,
    metadata: Record<string, string>,
  ): Promise<void> {
    const { jsonEvent, NO_STREAM, WrongExpectedVersionError } = await import('@eventstore/db-client');
    const { id, position, at, event } = recorded;
    client ??= await connect(connectionString);
    try {
      // One event at a time: a repeated append is recognised only when all its events are there.
      const appended = client.appendToStream(
        stream,
        jsonEvent({ id, type: event.type, data: event, metadata: { ...metadata, at } }),
        { expectedRevision: position === 0 ? NO_STREAM : BigInt(position - 1), deadline: APPEND_MS_MAX },
      );
      await withinDeadline(appended);
    } catch (error) {
      if (error instanceof WrongExpectedVersionError) {
        throw new StreamDiffers(`The stream ${stream} does not match the journal at event ${position}.`);
      }
      await close();
      throw error;
    }
  }

  return { append, close };
}

async function connect(connectionString: string): Promise<EventStoreDBClient> {
  const { EventStoreDBClient } = await import('@eventstore/db-client');
  try {
    return EventStoreDBClient.connectionString(connectionString);
  } catch {
    // The client's own message quotes the string, with its password.
    throw new Error('FEEDWRIGHT_EVENTSTORE_URL is not a valid connection string.');
  }
}

/** The client leaves an append's deadline to the server, so it would wait for ever on one that hangs. */
async function withinDeadline(appended: Promise<unknown>): Promise<void> {
  const settled = new AbortController();
  const expired = setTimeout(APPEND_MS_MAX, undefined, { signal: settled.signal }).then(() => {
    throw new Error(`EventStoreDB did not answer within ${APPEND_MS_MAX / 1_000} s.`);
  });
  await Promise.race([appended, expired]).finally(() => settled.abort());
}

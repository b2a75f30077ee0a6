import type { Database } from '@feedwright/database';
import { readStream } from '@feedwright/journal';
import { cursorAfterEntry, readEntries, timeOfBase, type NumberedEntry } from '@feedwright/outbox';
import { openEventStore, StreamDiffers } from './event-store';
import type { EventTransport } from './transport';

const RETRY_MS_MAX = 30_000;

/** Copies each import's stream, with the journal's event ids and positions. */
export function eventStoreTransport(database: Database, connectionString: string): EventTransport {
  const store = openEventStore(connectionString);

  /** An import that a restore took back repeats its steps, and its stream may hold the lost ones in their places. */
  async function streamOf({ base, payload: { recorded } }: NumberedEntry<'import'>): Promise<string> {
    // The text before the first dash is the stream's category.
    const name = `feedwright.import-${recorded.importId}`;
    if (base === 0) return name;
    const [received = recorded] = await readStream(database, recorded.importId);
    return new Date(received.at) < timeOfBase(base) ? `${name}-${base}` : name;
  }

  async function copy(entry: NumberedEntry<'import'>): Promise<void> {
    const { tenant, catalog, payload } = entry;
    const { recorded } = payload;
    const stream = await streamOf(entry);
    try {
      await store.append(stream, recorded, { tenant, catalog });
    } catch (error) {
      if (!(error instanceof StreamDiffers)) throw error;
      // Its beginning may have left the outbox before EventStoreDB was set up. The journal still has it.
      const journal = await readStream(database, recorded.importId);
      for (const event of [...journal.slice(0, recorded.position), recorded]) {
        await store.append(stream, event, { tenant, catalog });
      }
    }
  }

  return {
    name: 'eventstore',
    retryMsMax: RETRY_MS_MAX,
    close: store.close,
    async *send({ cursor }, through) {
      for await (const entries of readEntries(database, {
        kinds: ['import'],
        from: cursor.position,
        through,
      })) {
        for (const entry of entries) {
          await copy(entry);
          yield { cursor: cursorAfterEntry(entry.position) };
        }
      }
    },
  };
}

import type { Database } from '@feedwright/database';
import { readStream } from '@feedwright/journal';
import { cursorAfterEntry, readEntries, type NumberedEntry } from '@feedwright/outbox';
import { openEventStore, StreamDiffers } from './event-store';
import type { EventTransport } from './transport';

const RETRY_MS_MAX = 30_000;

/** Copies each import's stream, with the journal's event ids and positions. */
export function eventStoreTransport(database: Database, connectionString: string): EventTransport {
  const store = openEventStore(connectionString);

  async function copy({ tenant, catalog, payload: { recorded } }: NumberedEntry<'import'>): Promise<void> {
    try {
      await store.append(recorded, { tenant, catalog });
    } catch (error) {
      if (!(error instanceof StreamDiffers)) throw error;
      // Its beginning may have left the outbox before EventStoreDB was set up. The journal still has it.
      const stream = await readStream(database, recorded.importId);
      for (const event of [...stream.slice(0, recorded.position), recorded]) {
        await store.append(event, { tenant, catalog });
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

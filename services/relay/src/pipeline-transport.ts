import type { Bus } from '@feedwright/bus';
import type { Database } from '@feedwright/database';
import { cursorAfterEntry, readEntries } from '@feedwright/outbox';
import type { EventTransport } from './transport';

const RETRY_MS_MAX = 2_000;
/** NOTIFY keeps nothing for later, and a service that starts looks for due imports by itself. */
const NOTIFY_AGE_MS_MAX = 600_000;

/**
 * Puts each import's events on the bus. The two buses have a cursor each, so a command without Kafka
 * settings wakes its own services and takes nothing away from a deployment on the same database.
 */
export function pipelineTransport(database: Database, bus: Bus, onKafka: boolean): EventTransport {
  return {
    name: onKafka ? 'kafka-bus' : 'postgres-bus',
    retryMsMax: RETRY_MS_MAX,
    async *send({ cursor }, through) {
      const newerThan = onKafka ? undefined : new Date(Date.now() - NOTIFY_AGE_MS_MAX);
      const selection = { kinds: ['import' as const], from: cursor.position, through, newerThan };
      for await (const entries of readEntries(database, selection)) {
        const messages = entries.map(({ payload: { recorded } }) => ({
          key: recorded.importId,
          value: JSON.stringify(recorded),
        }));
        await bus.publish(messages);
        yield { cursor: cursorAfterEntry(Math.max(...entries.map(({ position }) => position))) };
      }
    },
  };
}

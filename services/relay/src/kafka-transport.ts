import { openKafkaProducer, type KafkaMessage, type KafkaSettings } from '@feedwright/bus';
import type { Database } from '@feedwright/database';
import { parseCursor } from '@feedwright/outbox';
import { readAhead } from '@feedwright/runtime';
import { snapshotEvents, type SerialisedEvent } from '@feedwright/subscriptions';
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import type { Destination, Progress } from './destinations';
import { catalogOf, pendingBatches, type EncodedEvent } from './pending-events';
import type { EventTransport } from './transport';

const RETRY_MS_MAX = 10_000;
/** One request, with keys and headers. Larger batches outlive the young generation, and collecting them takes most of the time. */
const BATCH_LIMITS = { eventsMax: 1_000, bytesMax: 520_000 };
/** Each holds a database connection for as long as it takes. */
const SNAPSHOTS_AT_ONCE = 2;

// After a restore, a topic that is new to this database may hold events of the lost future.
const REGISTER_DEFAULT_TOPICS = `
  INSERT INTO feedwright.destinations (transport, tenant, catalog, snapshot_wanted)
  SELECT 'kafka', tenant, name, EXISTS (SELECT FROM feedwright.eras WHERE base > 0) FROM feedwright.catalogs
  WHERE NOT EXISTS (
    SELECT FROM feedwright.destinations
    WHERE transport = 'kafka' AND subscriber IS NULL AND tenant = catalogs.tenant AND catalog = catalogs.name)
  ORDER BY id ON CONFLICT DO NOTHING`;

/** Names hold no dots, so no tenant can spell another's topic or the pipeline's. */
function topicOf({ tenant, catalog, subscriber, definition }: Destination, prefix: string): string {
  if (subscriber === null) return `${prefix}.catalog.${tenant}.${catalog}`;
  return definition?.kafka?.topic ?? `${prefix}.subscriber.${tenant}.${subscriber}`;
}

/** The CloudEvents binding's structured mode. It allows the binary mode's headers too, which help routing. */
const messageOf = ({ id, type, source, key, json }: SerialisedEvent | EncodedEvent): KafkaMessage => ({
  key,
  value: json,
  headers: {
    'content-type': 'application/cloudevents+json',
    ce_specversion: '1.0',
    ce_id: id,
    ce_source: source,
    ce_type: type,
  },
});

export async function kafkaTransport(
  database: Database,
  settings: KafkaSettings,
  log: Logger,
): Promise<EventTransport> {
  const producer = await openKafkaProducer(settings, log);
  const inSnapshotSlot = pLimit(SNAPSHOTS_AT_ONCE);

  async function sendSnapshot(destination: Destination, topic: string, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const snapshot = snapshotEvents(database, catalogOf(destination), destination.definition ?? {});
    for await (const events of readAhead(snapshot)) {
      signal.throwIfAborted();
      await producer.send(topic, events.map(messageOf));
    }
  }

  async function* sendPending(
    destination: Destination,
    topic: string,
    through: number,
  ): AsyncIterable<Progress> {
    const pending = pendingBatches(database, destination, through, BATCH_LIMITS);
    for await (const { events, cursor } of readAhead(pending)) {
      await producer.send(topic, events.map(messageOf));
      yield { cursor: parseCursor(cursor) };
    }
  }

  return {
    name: 'kafka',
    retryMsMax: RETRY_MS_MAX,
    register: async () => void (await database.run(REGISTER_DEFAULT_TOPICS)),
    close: () => producer.close(),

    async *send(destination, through, signal) {
      const topic = topicOf(destination, settings.topicPrefix);
      // The next batch is on its way while the progress of this one is stored.
      yield* readAhead(sendPending(destination, topic, through));
      if (!destination.snapshotWanted) return;
      await inSnapshotSlot(sendSnapshot, destination, topic, signal);
      yield { snapshotWanted: false };
    },
  };
}

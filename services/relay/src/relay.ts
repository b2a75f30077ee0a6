import type { Bus, KafkaSettings } from '@feedwright/bus';
import type { Database } from '@feedwright/database';
import { currentEra, HELD_AS_COPY, OUTBOX_CHANNEL } from '@feedwright/outbox';
import type { Running } from '@feedwright/runtime';
import type { Logger } from 'pino';
import { registerDestination } from './destinations';
import { eventStoreTransport } from './event-store-transport';
import { kafkaTransport } from './kafka-transport';
import { startLane } from './lane';
import { pipelineTransport } from './pipeline-transport';
import { readRelaySettings, type RelaySettings } from './settings';
import type { EventTransport } from './transport';
import { webhookTransport } from './webhook-transport';

export interface RelayOptions {
  database: Database;
  bus: Bus;
  log: Logger;
  /** Given exactly when `bus` is Kafka. */
  kafka?: KafkaSettings;
  settings?: RelaySettings;
}

export interface Relay extends Running {
  /** Resolves when each destination has been sent all that is committed by now, or is failing. */
  flush(): Promise<void>;
}

/** A copy's destinations are the original's. Each fails with that reason, which is what its status then shows. */
const unlessCopy = (database: Database, transport: EventTransport): EventTransport => ({
  ...transport,
  async *send(destination, through, signal) {
    if ((await currentEra(database)).isCopy) throw new Error(HELD_AS_COPY);
    yield* transport.send(destination, through, signal);
  },
});

export async function startRelay(options: RelayOptions): Promise<Relay> {
  const { database, bus, log, kafka, settings = readRelaySettings({}) } = options;
  const pipeline = pipelineTransport(database, bus, kafka !== undefined);
  await registerDestination(database, pipeline.name);

  const outward = [webhookTransport(database, settings.egress)];
  if (kafka) outward.push(await kafkaTransport(database, kafka, log));
  if (settings.eventStoreUrl) {
    const eventStore = eventStoreTransport(database, settings.eventStoreUrl);
    await registerDestination(database, eventStore.name);
    outward.push(eventStore);
  }

  // The pipeline has a lane of its own, so that an import's next step waits for no subscriber.
  const lanes = [
    startLane(database, log, [pipeline]),
    startLane(
      database,
      log,
      outward.map((transport) => unlessCopy(database, transport)),
    ),
  ];
  const wake = (): void => lanes.forEach((lane) => lane.wake());
  const listening = await database.listen(OUTBOX_CHANNEL, wake);
  // For what was committed before anybody listened.
  wake();

  return {
    flush: async () => void (await Promise.all(lanes.map((lane) => lane.flush()))),
    async stop() {
      await Promise.all([listening, ...lanes].map((running) => running.stop()));
    },
  };
}

import type { Bus } from '@feedwright/bus';
import type { Database } from '@feedwright/database';
import { OUTBOX_CHANNEL } from '@feedwright/outbox';
import type { Running } from '@feedwright/runtime';
import type { Logger } from 'pino';
import { registerDestination } from './destinations';
import { startLane } from './lane';
import { pipelineTransport } from './pipeline-transport';

export interface RelayOptions {
  database: Database;
  bus: Bus;
  log: Logger;
  /** Given exactly when `bus` is Kafka. */
  kafka?: object;
}

export interface Relay extends Running {
  /** Resolves when each destination has been sent all that is committed by now, or is failing. */
  flush(): Promise<void>;
}

export async function startRelay({ database, bus, log, kafka }: RelayOptions): Promise<Relay> {
  const pipeline = pipelineTransport(database, bus, kafka !== undefined);
  await registerDestination(database, pipeline.name);
  const lanes = [startLane(database, log, [pipeline])];
  const wake = (): void => lanes.forEach((lane) => lane.wake());
  const listening = await database.listen(OUTBOX_CHANNEL, wake);
  wake();

  return {
    flush: async () => void (await Promise.all(lanes.map((lane) => lane.flush()))),
    async stop() {
      await listening.stop();
      await Promise.all(lanes.map((lane) => lane.stop()));
    },
  };
}

import type { Database } from '@feedwright/database';
import { currentEra } from '@feedwright/outbox';
import { startLoop, type Running } from '@feedwright/runtime';
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import type { Bus } from './bus';
import { openPostgresBus } from './postgres-bus';

const LOOK_EVERY_MS = 2_000;

/**
 * Uses `kafka`, but PostgreSQL for as long as the database is a copy. A copy has the original's settings. In its
 * consumer groups it would be given some of the original's imports, which then nobody would carry on.
 */
export async function keepCopyOffKafka(kafka: Bus, database: Database, log: Logger): Promise<Bus> {
  const postgres = openPostgresBus(database);
  const choose = async (): Promise<Bus> => ((await currentEra(database)).isCopy ? postgres : kafka);
  let chosen = await choose();
  const movers = new Set<() => Promise<void>>();
  const loop = startLoop({ name: 'choice of bus', intervalMs: LOOK_EVERY_MS, log }, async () => {
    chosen = await choose();
    await Promise.all([...movers].map((move) => move()));
  });

  return {
    publish: (messages) => chosen.publish(messages),

    async subscribe(group, handle) {
      const inTurn = pLimit(1);
      let bus = chosen;
      let running: Running = await bus.subscribe(group, handle);
      // What is published during a move may be missed, and the reconciler repeats it.
      const move = (): Promise<void> =>
        inTurn(async () => {
          const [wanted, old] = [chosen, running];
          if (wanted === bus) return;
          running = await wanted.subscribe(group, handle);
          bus = wanted;
          await old.stop();
        });
      movers.add(move);
      return {
        stop() {
          movers.delete(move);
          return inTurn(() => running.stop());
        },
      };
    },

    lag: () => chosen.lag(),
    check: () => chosen.check(),
    async close() {
      await loop.stop();
      await kafka.close();
    },
  };
}

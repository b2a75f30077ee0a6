import { prepared, type Database } from '@feedwright/database';
import type { Bus, Message } from './bus';
import { Handlers } from './handlers';

const CHANNEL = 'feedwright_pipeline';
const NOTIFY = prepared('SELECT pg_notify($1, value) FROM unnest($2::text[]) AS value');
const NOTIFY_BYTES_MAX = 7_999;

/** A longer one would stop the bus for every import. Only a failure's problems get so long, and it wakes nobody. */
const fitsNotify = ({ value }: Message): boolean => Buffer.byteLength(value) <= NOTIFY_BYTES_MAX;

/**
 * The embedded transport. Every subscriber hears every message, and the lock on an import picks the one
 * that acts. What is sent while nobody listens is lost, and found again by the step runner's poll.
 */
export function openPostgresBus(database: Database): Bus {
  return {
    async publish(messages) {
      const values = messages.filter(fitsNotify).map(({ value }) => value);
      if (values.length > 0) await database.run(NOTIFY, [CHANNEL, values]);
    },

    async subscribe(_group, handle) {
      const handlers = new Handlers(handle);
      const listening = await database.listen(CHANNEL, (value) => {
        if (value !== undefined) handlers.start(value);
      });
      return {
        async stop() {
          await listening.stop();
          await handlers.allFinished();
        },
      };
    },

    check: async () => undefined,
    lag: async () => [],
    close: async () => undefined,
  };
}

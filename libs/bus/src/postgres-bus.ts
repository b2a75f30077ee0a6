import type { Database } from '@feedwright/database';
import type { Bus } from './bus';
import { Handlers } from './handlers';

const CHANNEL = 'feedwright_pipeline';
const NOTIFY = 'SELECT pg_notify($1, value) FROM unnest($2::text[]) AS value';

/**
 * The embedded transport. Every subscriber hears every message, and the lock on an import picks the one
 * that acts. What is sent while nobody listens is lost, and found again by the step runner's poll.
 */
export function openPostgresBus(database: Database): Bus {
  return {
    async publish(messages) {
      if (messages.length > 0) await database.run(NOTIFY, [CHANNEL, messages.map(({ value }) => value)]);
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

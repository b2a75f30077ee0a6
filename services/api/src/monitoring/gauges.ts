import type { Bus } from '@feedwright/bus';
import type { Database } from '@feedwright/database';
import { countAlerts } from '@feedwright/feed-health';
import { countDueImports, countNeedingAttention, countStuckImports } from '@feedwright/journal';
import { currentEra } from '@feedwright/outbox';
import { listSubscribers } from '@feedwright/subscriptions';

/** A figure that is read when it is scraped. Labels never hold a tenant's names, as scraping needs no token. */
export interface GaugeSource {
  name: string;
  help: string;
  label?: string;
  /** `name` is the label's value. */
  read(): Promise<{ name?: string; value: number }[]>;
}

const STUCK_AFTER_MINUTES = 15;

const DEAD_LETTERS = 'SELECT count(*)::int AS value FROM feedwright.dead_letters';

export function gaugesOf({ database, bus }: { database: Database; bus: Bus }): GaugeSource[] {
  return [
    {
      name: 'feedwright_imports_waiting',
      help: 'Imports that wait for a person',
      label: 'status',
      read: () => countNeedingAttention(database),
    },
    {
      name: 'feedwright_imports_due',
      help: 'Imports that a step is running or has yet to run',
      label: 'step',
      read: () => countDueImports(database),
    },
    {
      name: 'feedwright_imports_stuck',
      help: `Imports whose step has been due for more than ${STUCK_AFTER_MINUTES} minutes`,
      read: async () => [{ value: await countStuckImports(database, STUCK_AFTER_MINUTES) }],
    },
    {
      name: 'feedwright_feed_alerts',
      help: 'Feeds for which each alert stands',
      label: 'alert',
      read: () => countAlerts(database),
    },
    {
      name: 'feedwright_database_is_copy',
      help: '1 while the database is a copy, which sends and pulls nothing',
      read: async () => [{ value: Number((await currentEra(database)).isCopy) }],
    },
    {
      name: 'feedwright_dead_letters',
      help: 'Messages that no service could read',
      read: () => database.rows(DEAD_LETTERS),
    },
    {
      name: 'feedwright_consumer_lag',
      help: 'Pipeline messages that a consumer group of this process has not finished',
      label: 'group',
      read: async () => (await bus.lag()).map(({ group, messages }) => ({ name: group, value: messages })),
    },
    {
      name: 'feedwright_outbox_lag',
      help: 'Events not yet delivered to the slowest destination of each kind',
      label: 'destination',
      async read() {
        const worst = new Map<string, number>();
        for (const { transport: kind, lag } of await listSubscribers(database))
          worst.set(kind, Math.max(lag, worst.get(kind) ?? 0));
        return [...worst].map(([name, value]) => ({ name, value }));
      },
    },
  ];
}

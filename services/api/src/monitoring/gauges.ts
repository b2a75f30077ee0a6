import type { Bus } from '@feedwright/bus';
import type { Database } from '@feedwright/database';
import { countAlerts } from '@feedwright/feed-health';
import { listSubscribers } from '@feedwright/subscriptions';
import { SHOWN_STATUS } from '../commands/imports/standing';

/** A figure that is read when it is scraped. Labels never hold a tenant's names, as scraping needs no token. */
export interface GaugeSource {
  name: string;
  help: string;
  label?: string;
  /** `name` is the label's value. */
  read(): Promise<{ name?: string; value: number }[]>;
}

const STUCK_AFTER_MINUTES = 15;

const OPEN_IMPORTS = `
  SELECT name, count(shown)::int AS value
  FROM unnest('{planned,partial,unresolved,mismatched}'::text[]) AS name
  LEFT JOIN (
    SELECT ${SHOWN_STATUS} AS shown FROM feedwright.imports
    WHERE status IN ('planned', 'applying', 'partial', 'unresolved', 'mismatched')
  ) AS open ON shown = name
  GROUP BY name`;
const DUE = `SELECT due_step AS name, count(*)::int AS value FROM feedwright.imports WHERE due_step IS NOT NULL GROUP BY 1`;
const STUCK = `
  SELECT count(*)::int AS value FROM feedwright.imports
  WHERE due_step IS NOT NULL AND updated_at < now() - make_interval(mins => ${STUCK_AFTER_MINUTES})`;
const DEAD_LETTERS = 'SELECT count(*)::int AS value FROM feedwright.dead_letters';

export function gaugesOf({ database, bus }: { database: Database; bus: Bus }): GaugeSource[] {
  return [
    {
      name: 'feedwright_imports_waiting',
      help: 'Imports that wait for a person',
      label: 'status',
      read: () => database.rows(OPEN_IMPORTS),
    },
    {
      name: 'feedwright_imports_due',
      help: 'Imports that a step is running or has yet to run',
      label: 'step',
      read: () => database.rows(DUE),
    },
    {
      name: 'feedwright_imports_stuck',
      help: `Imports whose step has been due for more than ${STUCK_AFTER_MINUTES} minutes`,
      read: () => database.rows(STUCK),
    },
    {
      name: 'feedwright_feed_alerts',
      help: 'Feeds for which each alert stands',
      label: 'alert',
      read: () => countAlerts(database),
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

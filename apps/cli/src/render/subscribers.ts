import type { SubscriberStatus } from '@feedwright/contracts';
import { counted, figure } from '@feedwright/words';
import { table, type Line } from '../terminal/text';

export const renderSubscribers = (subscribers: SubscriberStatus[]): Line[] =>
  table(
    ['SUBSCRIBER', 'CATALOG', 'BY', 'BEHIND', 'LAST ERROR'],
    subscribers.map(({ name, catalog, transport, lag, lagSeconds, paused, snapshotPending, lastError }) => [
      paused ? `${name} (paused)` : name,
      catalog ?? '',
      transport,
      [snapshotPending && 'a snapshot', lag > 0 && `${counted(lag, 'event')}, ${figure(lagSeconds)} s`]
        .filter(Boolean)
        .join(' and ') || 'no',
      lastError ?? '',
    ]),
  );

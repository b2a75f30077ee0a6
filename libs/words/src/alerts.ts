import type { FeedHealth } from '@feedwright/contracts';
import type { Standing } from './standing';
import { ON_HOLD, STATUS_WORDS } from './statuses';

/** Each alert, the most urgent first, and then the states of a feed that has none. */
export const HEALTH_WORDS: Record<FeedHealth['state'], Standing> = {
  failed: { label: 'Last file has problems', tone: 'bad' },
  held: ON_HOLD,
  'source-failing': { label: 'Cannot be pulled', tone: 'bad' },
  'capture-broken': { label: 'Writes to the table go unseen', tone: 'bad' },
  late: { label: 'Late', tone: 'warn' },
  frozen: { label: 'Not changing', tone: 'warn' },
  waiting: { label: STATUS_WORDS.planned.label, tone: STATUS_WORDS.planned.tone },
  new: { label: 'Nothing applied yet', tone: 'plain' },
  ok: { label: 'Up to date', tone: 'good' },
};

export const urgencyOf = (health: Pick<FeedHealth, 'state'> | undefined): number =>
  Object.keys(HEALTH_WORDS).indexOf(health?.state ?? 'ok');

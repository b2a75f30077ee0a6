import type { FeedHealth } from '@feedwright/client';
import { ON_HOLD, STATUS_WORDS, type Standing } from '../words/statuses';

/** The most urgent first. */
export const HEALTH_WORDS: Record<FeedHealth['state'], Standing> = {
  failed: { label: 'Last file has problems', tone: 'bad' },
  held: ON_HOLD,
  'source-failing': { label: 'Cannot be pulled', tone: 'bad' },
  late: { label: 'Late', tone: 'warn' },
  frozen: { label: 'Not changing', tone: 'warn' },
  waiting: STATUS_WORDS.planned,
  new: { label: 'Nothing applied yet', tone: 'plain' },
  ok: { label: 'Up to date', tone: 'good' },
};

export const urgencyOf = (health: Pick<FeedHealth, 'state'> | undefined): number =>
  Object.keys(HEALTH_WORDS).indexOf(health?.state ?? 'ok');

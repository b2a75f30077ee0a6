import type { FeedHealth } from '@feedwright/contracts';
import { counted } from './figures';
import type { Standing } from './standing';
import { ON_HOLD, STATUS_WORDS } from './statuses';

/** Each alert, the most urgent first, and then the states of a feed that has none. */
export const HEALTH_WORDS: Record<FeedHealth['state'], Standing> = {
  failed: { label: 'A file has problems', tone: 'bad' },
  held: ON_HOLD,
  'source-failing': { label: 'Cannot be pulled', tone: 'bad' },
  'capture-broken': { label: 'Writes to the table go unseen', tone: 'bad' },
  late: { label: 'Late', tone: 'warn' },
  frozen: { label: 'Not changing', tone: 'warn' },
  waiting: { label: STATUS_WORDS.planned.label, tone: STATUS_WORDS.planned.tone },
  'items-set-aside': { label: 'Items to review', tone: 'warn' },
  paused: { label: 'Paused', tone: 'plain' },
  new: { label: 'Nothing applied yet', tone: 'plain' },
  ok: { label: 'Up to date', tone: 'good' },
};

export const urgencyOf = (health: Pick<FeedHealth, 'state'> | undefined): number =>
  Object.keys(HEALTH_WORDS).indexOf(health?.state ?? 'ok');

/** Of the files that did not go in, given the oldest. */
export const owedInWords = ({ fileName }: { fileName: string }, count: number): string =>
  count === 1
    ? `${fileName} did not go in. Mend it or dismiss it.`
    : `${counted(count, 'file')} did not go in, the first being ${fileName}. Mend or dismiss each.`;

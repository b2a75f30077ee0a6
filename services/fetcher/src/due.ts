import { isWatched, nextCheckMs } from './schedule';
import type { SourcedFeed } from './sourced-feeds';

/**
 * When the feed's source must next be looked at. It counts from the last check and not from now, so a
 * fetcher that was down catches up, with one check however many it missed.
 */
export function checkDueAtMs(feed: SourcedFeed): number {
  const quietUntilMs = feed.redefined ? 0 : (feed.quietUntil?.getTime() ?? 0);
  return Math.max(plannedAtMs(feed), quietUntilMs);
}

function plannedAtMs({ source, createdAt, checkedAt, recheckAt, redefined }: SourcedFeed): number {
  if (isWatched(source) && (!checkedAt || redefined)) return 0;
  const scheduledMs = nextCheckMs(source, checkedAt ?? createdAt);
  if (!recheckAt || scheduledMs === Infinity) return scheduledMs;
  // The new definition may be the cure for a failure.
  return redefined ? 0 : Math.min(scheduledMs, recheckAt.getTime());
}

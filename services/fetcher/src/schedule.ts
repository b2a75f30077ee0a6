import { sourceKindOf, type SourceDefinition } from '@feedwright/contracts';
import { Cron } from 'croner';

/** Finds what the operating system does not report, as on a network share. */
const WATCHED_POLL_MS = 60_000;

export const isWatched = ({ url, schedule }: SourceDefinition): boolean =>
  schedule === undefined && sourceKindOf(url) === 'folder';

/** When the source is next looked at, in milliseconds; Infinity for never. Throws on a bad expression. */
export function nextCheckMs(source: SourceDefinition, after: Date): number {
  if (isWatched(source)) return after.getTime() + WATCHED_POLL_MS;
  if (source.schedule === undefined) return Infinity;
  // With no function to run, this starts no timer.
  const cron = new Cron(source.schedule, { timezone: source.timeZone ?? 'UTC', mode: '5-or-6-parts' });
  return cron.nextRun(after)?.getTime() ?? Infinity;
}

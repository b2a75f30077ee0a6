import type { ReactNode } from 'react';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;
const RELATIVE_MS_MAX = 7 * 86_400_000;

const RELATIVE = new Intl.RelativeTimeFormat('en');
const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' });
const EXACT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'medium' });

export const exactTime = (at: string): string => EXACT.format(new Date(at));

const ZONED = new Intl.DateTimeFormat('en-GB', {
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'short',
});

/** For a time that people agree on, and may read in different places. */
export const timeWithZone = (at: string): string => ZONED.format(new Date(at));

function roughTime(at: string): string {
  const fromNowMs = Date.parse(at) - Date.now();
  if (Math.abs(fromNowMs) > RELATIVE_MS_MAX) return DATE.format(new Date(at));
  const unit = UNITS.find(([, ms]) => Math.abs(fromNowMs) >= ms);
  return unit ? RELATIVE.format(Math.trunc(fromNowMs / unit[1]), unit[0]) : 'just now';
}

export function Time({ at, exact }: { at: string; exact?: boolean }): ReactNode {
  return (
    <time dateTime={at} title={exactTime(at)}>
      {exact ? exactTime(at) : roughTime(at)}
    </time>
  );
}

import type { ReactNode } from 'react';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;
const RELATIVE_MS_MAX = 7 * 86_400_000;

/** Setting up a format takes milliseconds, which a page without times need not spend. */
function formatter(options: Intl.DateTimeFormatOptions): (at: string) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (at) => (format ??= new Intl.DateTimeFormat('en-GB', options)).format(new Date(at));
}

const dayOf = formatter({ dateStyle: 'medium' });
export const exactTime = formatter({ dateStyle: 'medium', timeStyle: 'medium' });

/** For a time that people agree on, and may read in different places. */
export const timeWithZone = formatter({
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'short',
});

function roughTime(at: string): string {
  const fromNowMs = Date.parse(at) - Date.now();
  if (Math.abs(fromNowMs) > RELATIVE_MS_MAX) return dayOf(at);
  const unit = UNITS.find(([, ms]) => Math.abs(fromNowMs) >= ms);
  return unit
    ? new Intl.RelativeTimeFormat('en').format(Math.trunc(fromNowMs / unit[1]), unit[0])
    : 'just now';
}

export function Time({ at, exact }: { at: string; exact?: boolean }): ReactNode {
  return (
    <time dateTime={at} title={exactTime(at)}>
      {exact ? exactTime(at) : roughTime(at)}
    </time>
  );
}

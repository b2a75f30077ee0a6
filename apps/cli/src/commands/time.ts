import { InvalidArgumentError } from 'commander';

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:(Z)|([+-]\d\d):?(\d\d)?))?$/i;

/** An ISO date or time as people and `date` type it, in the spelling that the API takes. */
export function parseTime(text: string): string {
  const [, date, clock, seconds = ':00', utc, offsetHours, offsetMinutes = '00'] =
    TIME.exec(text.trim()) ?? [];
  if (!date) {
    throw new InvalidArgumentError(
      'Use a date, or a time with its zone: 2027-03-04, 2027-03-04T09:30Z, 2027-03-04T09:30+01:00.',
    );
  }
  return clock ? `${date}T${clock}${seconds}${utc ? 'Z' : `${offsetHours}:${offsetMinutes}`}` : date;
}

/** As `parseTime`, or "now". A date alone is taken only where it has one reading: where local midnight is that of UTC. */
export function parseEffective(text: string): string {
  if (text === 'now') return text;
  const time = parseTime(text);
  if (time.includes('T')) return time;
  const minutesAhead = -new Date(`${time}T00:00`).getTimezoneOffset();
  if (!minutesAhead) return `${time}T00:00:00Z`;
  const offset = `${minutesAhead > 0 ? '+' : '-'}${new Date(Math.abs(minutesAhead) * 60_000).toISOString().slice(11, 16)}`;
  throw new InvalidArgumentError(
    `Say which midnight you mean: ${time}T00:00${offset} is yours, and ${time}T00:00Z is that of UTC.`,
  );
}

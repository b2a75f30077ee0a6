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

import type { DateOrder } from './row-reader-types';

/** Days are ISO dates. */
export interface WrittenDate {
  /** Set when the order of the parts makes no difference. */
  day?: string;
  /** Otherwise: the day under each order in which it exists. */
  days?: Partial<Record<DateOrder, string>>;
  sinceMidnightMs: number;
  finerThanMs: boolean;
  offsetMs?: number;
}

const CHARACTERS_MAX = 80;
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /;
const TIME =
  /(?:t|,? )(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?([ap]m)? ?(?:(z|utc|gmt)|(?:utc|gmt)?([-+])(\d\d)(?::?([0-5]\d))?)?$/;
const YEAR_FIRST = /^(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?$/;
const COMPACT = /^((?:19|2\d)\d\d)(\d\d)(\d\d)$/;
const ANY_ORDER = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4}|\d\d)$/;
const NAME_THEN_DAY = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/;

export function readWrittenDate(written: string): WrittenDate | undefined {
  if (written.length > CHARACTERS_MAX) return undefined;
  const text = written.toLowerCase().replace(/\s+/g, ' ').replace(WEEKDAY, '');
  const clock = TIME.exec(text);
  const time = clock ? readTime(clock) : { sinceMidnightMs: 0, finerThanMs: false };
  const date = readDay(text.slice(0, clock?.index));
  return date && time && { day: date.day, days: date.days, ...time };
}

function readTime(clock: RegExpExecArray): Omit<WrittenDate, 'day' | 'days'> | undefined {
  const [, hourText, minutes, seconds = 0, fraction = '', half, utc, sign, offsetHours, offsetMinutes = 0] =
    clock;
  if (Number(hourText) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  if (Number(offsetHours) > 15) return undefined;
  const hours = half ? (Number(hourText) % 12) + (half === 'pm' ? 12 : 0) : Number(hourText);
  const offsetMs = (Number(offsetHours) * 60 + Number(offsetMinutes)) * (sign === '-' ? -60_000 : 60_000);
  return {
    sinceMidnightMs:
      ((hours * 60 + Number(minutes)) * 60 + Number(seconds)) * 1_000 +
      Number(fraction.slice(0, 3).padEnd(3, '0')),
    finerThanMs: Number(fraction.slice(3)) > 0,
    offsetMs: sign ? offsetMs : utc ? 0 : undefined,
  };
}

function readDay(text: string): Pick<WrittenDate, 'day' | 'days'> | undefined {
  const parts = ANY_ORDER.exec(text);
  if (!parts) {
    const day = readUnmistakableDay(text);
    return day === undefined ? undefined : { day };
  }
  const [, first = '', , second, third = ''] = parts;
  const days: WrittenDate['days'] = {};
  const dmy = isoDay(third, second, first);
  const mdy = isoDay(third, first, second);
  const ymd = first.length === 2 && third.length === 2 ? isoDay(first, second, third) : undefined;
  if (dmy) days.dmy = dmy;
  if (mdy) days.mdy = mdy;
  if (ymd) days.ymd = ymd;
  const [day, ...others] = Object.values(days);
  if (day === undefined) return undefined;
  return others.length > 0 && others.every((other) => other === day) ? { day } : { days };
}

function readUnmistakableDay(text: string): string | undefined {
  let parts = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (parts) return isoDay(parts[1], parts[2], parts[3]);
  if ((parts = DAY_THEN_NAME.exec(text))) return isoDay(parts[3], monthNumber(parts[2]), parts[1]);
  if ((parts = NAME_THEN_DAY.exec(text))) return isoDay(parts[3], monthNumber(parts[1]), parts[2]);
  return undefined;
}

function monthNumber(name = ''): string {
  return String(MONTHS.findIndex((month) => month.startsWith(name)) + 1);
}

const MONTH_DAYS = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

function isoDay(yearText = '', month = '', day = ''): string | undefined {
  // Two digits mean 1969 to 2068, as in POSIX.
  const fullYear = yearText.length === 2 ? (yearText < '69' ? '20' : '19') + yearText : yearText;
  const year = Number(fullYear);
  const leapDay = Number(month) === 2 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const lastDay = (MONTH_DAYS[Number(month)] ?? 0) + Number(leapDay);
  if (year < 1 || Number(day) < 1 || Number(day) > lastDay) return undefined;
  return `${fullYear}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
}

import { isWeekday, monthNumber } from './calendar-names';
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
  /** In place of an offset, in capitals: `CET`. */
  zoneName?: string;
}

const CHARACTERS_MAX = 80;

const FIRST_WORD = /^(\p{L}+)\.?,? /u;
const TIME =
  /(?:t|,? )(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?([ap]m)?(?: ?uhr| ?uur)? ?(?:(z|utc?|gmt)|(?:(?:utc|gmt)([-+])(\d\d?)|([-+])(\d\d))(?::?([0-5]\d))?|([a-z][a-z/_]+))?$/;
const YEAR_FIRST = /^(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?$/;
const COMPACT = /^((?:19|2\d)\d\d)(\d\d)(\d\d)$/;
const ANY_ORDER = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const DAY_THEN_NAME =
  /^(\d\d?)(?:st|nd|rd|th|er|[.º°])?(?: de\b)?[- /.]?(\p{L}{3,10})\.?,?(?: del?)?[- /]?(\d{4}|\d\d)(?: ?г\.?| года)?$/u;
const NAME_THEN_DAY = /^(\p{L}{3,10})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/u;

function split(written: string): { date: string; clock: RegExpExecArray | null } {
  const spaced = written.normalize('NFC').toLowerCase().replace(/\s+/g, ' ');
  const [start = '', word] = FIRST_WORD.exec(spaced) ?? [];
  const clock = TIME.exec(spaced);
  const date = spaced.slice(0, clock?.index);
  // `mar` is March in `Mar 4, 2027`, and Tuesday in `mar. 2 mars 2027`.
  const hasWeekday = word !== undefined && isWeekday(word) && !NAME_THEN_DAY.test(date);
  return { date: hasWeekday ? date.slice(start.length) : date, clock };
}

export function readWrittenDate(written: string): WrittenDate | undefined {
  if (written.length > CHARACTERS_MAX) return undefined;
  const { date: text, clock } = split(written);
  const time = clock ? readTime(clock) : { sinceMidnightMs: 0, finerThanMs: false };
  const date = readDay(text);
  return date && time && { day: date.day, days: date.days, ...time };
}

/** Why `readWrittenDate` gave nothing, as the end of a sentence about the text. */
export function whyUnreadable(written: string): string {
  const { date, clock } = split(written.slice(0, CHARACTERS_MAX));
  if (clock && !readTime(clock)) return 'has a time of day that does not exist';
  const name = DAY_THEN_NAME.exec(date)?.[2] ?? NAME_THEN_DAY.exec(date)?.[1];
  if (name && !monthNumber(name))
    return `has the word "${name}", which is not one month's name in English, Dutch, French, German, Italian, Russian or Spanish`;
  if (name ?? [YEAR_FIRST, COMPACT, ANY_ORDER].some((form) => form.test(date)))
    return 'is not a date that exists';
  return /^\d+:\d\d/.test(date)
    ? 'is a time with no day'
    : 'is not written as a date with a day, a month and a year';
}

function readTime(clock: RegExpExecArray): Omit<WrittenDate, 'day' | 'days'> | undefined {
  const [, hourText, minutes, seconds = 0, fraction = '', half, utc] = clock;
  // An offset's hours may have one digit only after GMT or UTC.
  const [sign, offsetHours] = clock[7] ? clock.slice(7, 9) : clock.slice(9, 11);
  const [offsetMinutes = 0, zoneName] = clock.slice(11);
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
    zoneName: zoneName?.toUpperCase(),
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
  if ((parts = DAY_THEN_NAME.exec(text))) return isoDay(parts[3], monthOf(parts[2]), parts[1]);
  if ((parts = NAME_THEN_DAY.exec(text))) return isoDay(parts[3], monthOf(parts[1]), parts[2]);
  return undefined;
}

const monthOf = (name = ''): string => String(monthNumber(name));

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

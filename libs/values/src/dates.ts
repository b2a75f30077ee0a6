import type { Problem } from '@feedwright/contracts';
import { RESPELLED } from './evidence';
import { inOtherNotation } from './other-notation';
import { fault, quote, type Notation, type Parser } from './parser';
import { instantsIn, wallClockIn } from './time-zone';
import { readWrittenDate, whyUnreadable, type WrittenDate } from './written-date';
import { instantInNamedZone } from './zone-names';

/** Days that every month has, so that no calendar is needed. */
const DAY = '[12]\\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\\d|2[0-8])';
const CLEAN_DATE = new RegExp(`^${DAY}$`);
const CLEAN_TIMESTAMP = new RegExp(`^${DAY}T(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d{3})?Z$`);
const STORABLE_YEAR = /^(?!0000)\d{4}-/;
const DAY_MS = 86_400_000;
/** The days from 1927 to 2091, as a spreadsheet counts them. */
const DATE_NUMBER = /^([1-6]\d{4})(?:[.,]\d+)?$/;
const UNIX_TIME = /^1\d{9}(?:\d{3})?$/;

export function dateParser(notation: Notation): Parser {
  const { timeZone } = notation;
  const wallClockAt = timeZone === undefined ? undefined : wallClockIn(timeZone);

  return (text) => {
    if (CLEAN_DATE.test(text)) return text;
    const written = readWrittenDate(text);
    if (!written) return notADate(text, '2027-03-04');
    const day = chooseDay(text, written, notation);
    if (typeof day !== 'string') return day;
    const instant = wallClockAt && statedInstant(text, day, written);
    if (typeof instant === 'object') return instant;
    if (!wallClockAt || instant === undefined) {
      if (notation.round || written.sinceMidnightMs === 0) return day;
      return tooPrecise(`${quote(text)} has a time of day, and the field is a date.`, notation);
    }

    const wallClockMs = wallClockAt(instant);
    const local = storable(text, wallClockMs);
    if (typeof local !== 'string') return local;
    const localDay = local.slice(0, 10);
    // Many programs write a plain day as its midnight in UTC. Only `round` says that a column holds times of day.
    if (!notation.round && instant === Date.parse(day) && written.sinceMidnightMs === 0) return day;
    if (notation.key && localDay !== day) notation.note(RESPELLED);
    const isPlainDay = written.sinceMidnightMs === 0 && localDay === day;
    if (notation.round || isPlainDay || wallClockMs % DAY_MS === 0) return localDay;
    return tooPrecise(
      `${quote(text)} is ${local.slice(11, 16)} on ${localDay} in ${timeZone}, and the field is a date.`,
      notation,
    );
  };
}

export function timestampParser(notation: Notation): Parser {
  const { timeZone } = notation;
  const instantsAt = timeZone === undefined ? (wallClockMs: number) => [wallClockMs] : instantsIn(timeZone);

  return (text) => {
    if (CLEAN_TIMESTAMP.test(text)) return text.includes('.') ? text : `${text.slice(0, -1)}.000Z`;
    const written = readWrittenDate(text);
    if (!written) return notADate(text, '2027-03-04T09:30:00Z');
    if ((written.offsetMs ?? written.zoneName ?? timeZone) === undefined) notation.note('timeZone=UTC');
    const day = chooseDay(text, written, notation);
    if (typeof day !== 'string') return day;
    if (written.finerThanMs && !notation.round) {
      return tooPrecise(`${quote(text)} is finer than a millisecond.`, notation);
    }

    const stated = statedInstant(text, day, written);
    if (typeof stated === 'object') return stated;
    const instants = stated === undefined ? instantsAt(Date.parse(day) + written.sinceMidnightMs) : [stated];
    if (instants[0] === undefined || instants.length > 1) {
      return fault(
        'cell.ambiguous_time',
        `${quote(text)} ${instants.length ? 'occurs twice' : 'never occurs'} in ${timeZone}: the clocks change then.`,
        'Add the offset to the cell, such as +01:00.',
      );
    }
    return storable(text, instants[0]);
  };
}

/** The instant, if the cell itself gives an offset or names a zone. */
function statedInstant(text: string, day: string, written: WrittenDate): number | Problem | undefined {
  const { sinceMidnightMs, offsetMs, zoneName } = written;
  if (zoneName) return instantInNamedZone(text, zoneName, Date.parse(day) + sinceMidnightMs);
  return offsetMs === undefined ? undefined : Date.parse(day) + sinceMidnightMs - offsetMs;
}

function storable(text: string, timeMs: number): string | Problem {
  const value = new Date(timeMs).toISOString();
  if (STORABLE_YEAR.test(value)) return value;
  return fault('cell.out_of_range', `${quote(text)} is outside the years 1 to 9999.`, 'Correct the value.');
}

function chooseDay(text: string, { day, days = {} }: WrittenDate, notation: Notation): string | Problem {
  if (day) return day;
  notation.note(`dateOrder=${Object.keys(days).join('|')}`);
  const readings = Object.values(days);
  return (
    inOtherNotation(text, 'dateOrder', Object.keys(days), notation) ??
    (readings.length === 1 ? readings[0] : notation.dateOrder && days[notation.dateOrder]) ??
    fault(
      'cell.ambiguous_date',
      `${quote(text)} may be ${[...new Set(readings)].join(' or ')}.`,
      notation.literal
        ? 'Write it as year-month-day.'
        : `Nothing else in the column settles it. Set file.dateOrder to ${Object.keys(days).join(' or ')} in the feed.`,
    )
  );
}

function notADate(text: string, example: string): Problem {
  const days = DATE_NUMBER.exec(text)?.[1];
  if (days) {
    // Workbooks from old Macs count from 1904, so the number alone does not settle the day.
    const likely = new Date(Date.UTC(1899, 11, 30 + Number(days))).toISOString().slice(0, 10);
    return fault(
      'cell.not_a_date',
      `${quote(text)} looks like a spreadsheet's date number, probably for ${likely}.`,
      'Format the column as a date, and save the file again.',
    );
  }
  const why = UNIX_TIME.test(text) ? 'looks like a Unix time, counted from 1970' : whyUnreadable(text);
  return fault('cell.not_a_date', `${quote(text)} ${why}.`, `Write it like ${example}.`);
}

function tooPrecise(message: string, { literal }: Notation): Problem {
  return fault(
    'cell.too_precise',
    message,
    literal ? 'Leave that part out.' : 'Set round: down on the column to drop it.',
  );
}

import type { Problem } from '@feedwright/contracts';
import { fault, quote, type Notation, type Parser } from './parser';
import { instantsIn } from './time-zone';
import { readWrittenDate, type WrittenDate } from './written-date';

/** Days that every month has, so that no calendar is needed. */
const DAY = '[12]\\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\\d|2[0-8])';
const CLEAN_DATE = new RegExp(`^${DAY}$`);
const CLEAN_TIMESTAMP = new RegExp(`^${DAY}T(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d{3})?Z$`);
const STORABLE_YEAR = /^(?!0000)\d{4}-/;

export function dateParser(notation: Notation): Parser {
  return (text) => {
    if (CLEAN_DATE.test(text)) return text;
    const written = readWrittenDate(text);
    if (!written) return notADate(text, '2027-03-04');
    const day = chooseDay(text, written, notation);
    if (typeof day !== 'string' || notation.round || written.sinceMidnightMs === 0) return day;
    return tooPrecise(`${quote(text)} has a time of day, and the field is a date.`, notation);
  };
}

export function timestampParser(notation: Notation): Parser {
  const { timeZone } = notation;
  const instantsAt = timeZone === undefined ? (wallClockMs: number) => [wallClockMs] : instantsIn(timeZone);

  return (text) => {
    if (CLEAN_TIMESTAMP.test(text)) return text.includes('.') ? text : `${text.slice(0, -1)}.000Z`;
    const written = readWrittenDate(text);
    if (!written) return notADate(text, '2027-03-04T09:30:00Z');
    if (written.offsetMs === undefined && timeZone === undefined) notation.note('timeZone=UTC');
    const day = chooseDay(text, written, notation);
    if (typeof day !== 'string') return day;
    if (written.finerThanMs && !notation.round) {
      return tooPrecise(`${quote(text)} is finer than a millisecond.`, notation);
    }

    const wallClockMs = Date.parse(day) + written.sinceMidnightMs;
    const instants =
      written.offsetMs === undefined ? instantsAt(wallClockMs) : [wallClockMs - written.offsetMs];
    if (instants[0] === undefined || instants.length > 1) {
      return fault(
        'cell.ambiguous_time',
        `${quote(text)} ${instants.length ? 'occurs twice' : 'never occurs'} in ${timeZone}: the clocks change then.`,
        'Add the offset to the cell, such as +01:00.',
      );
    }
    const value = new Date(instants[0]).toISOString();
    return STORABLE_YEAR.test(value)
      ? value
      : fault(
          'cell.out_of_range',
          `${quote(text)} is outside the years 1 to 9999 in UTC.`,
          'Correct the value.',
        );
  };
}

function chooseDay(text: string, { day, days = {} }: WrittenDate, notation: Notation): string | Problem {
  if (day) return day;
  notation.note(`dateOrder=${Object.keys(days).join('|')}`);
  const readings = Object.values(days);
  return (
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
  return fault('cell.not_a_date', `${quote(text)} is not a date that exists.`, `Write it like ${example}.`);
}

function tooPrecise(message: string, { literal }: Notation): Problem {
  return fault(
    'cell.too_precise',
    message,
    literal ? 'Leave that part out.' : 'Set round: down on the column to drop it.',
  );
}

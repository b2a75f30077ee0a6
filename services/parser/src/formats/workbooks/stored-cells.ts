import type { Cell, DateCell, ErrorCell, NumberCell } from '@feedwright/contracts';
import { movePoint } from '@feedwright/values';
import { withoutExponent } from '../without-exponent';
import type { NumberFormat } from './number-format';

// The rules that turn what a workbook stores into cells. Every workbook reader goes through them.

export const NO_RESULT: ErrorCell = { type: 'error', value: '' };
const NOT_A_NUMBER: ErrorCell = { type: 'error', value: '#NUM!' };

/** A spreadsheet shows and keeps this many digits. Any more are the noise of binary fractions. */
const DIGITS_KEPT = 15;
const ALREADY_PLAIN = /^(0|-?[1-9]\d*|-?(0|[1-9]\d*)\.\d*[1-9])$/;
const STORED_NUMBER = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;

const DAY_MS = 86_400_000;
const EPOCH_1900_MS = Date.UTC(1899, 11, 30);
const EPOCH_1904_MS = Date.UTC(1904, 0, 1);
const YEAR_10000_MS = Date.UTC(10_000, 0, 1);
/** The 1900 system counts a 29 February that never was. */
const FALSE_LEAP_DAY = 60;
const REMEMBERED_DAYS_MAX = 20_000;
/** By the days since 1970. A list has few different days, and spelling one takes longer than parsing its cell. */
const isoDays = new Map<number, string>();

/** A stored number, given as its text, which its format may make a date or a time. */
export function numericCell(stored: string, format: NumberFormat, date1904 = false): Cell {
  const isPlain = stored.length <= DIGITS_KEPT && ALREADY_PLAIN.test(stored);
  if (!isPlain && !STORED_NUMBER.test(stored)) return stored;
  if (format.kind !== 'number') {
    const date = serialDate(Number(stored), format.kind, date1904);
    if (date) return shownDate(date, format);
  }
  const cell = isPlain ? { type: 'number' as const, value: stored } : withoutNoise(Number(stored));
  return cell.type === 'number' && format.kind === 'number' ? decorated(cell, format) : cell;
}

/** A date stored as ISO 8601 text. Spreadsheets have no zones, so a `Z` that a producer added means nothing. */
export function isoDateCell(stored: string): DateCell {
  const value = stored.replace(/(\.0+)?Z?$/, '').replace(/T00:00:00$|^T/, '');
  return { type: 'date', value };
}

/** A time of day or a length of time, whose hours may pass 24. */
export function timeCell(ms: number): DateCell {
  const hours = String(Math.floor(ms / 3_600_000)).padStart(2, '0');
  return isoDateCell(hours + new Date(ms % DAY_MS).toISOString().slice('1970-01-01T00'.length));
}

function withoutNoise(number: number): NumberCell | ErrorCell {
  if (!Number.isFinite(number)) return NOT_A_NUMBER;
  const inexact = Math.abs(number) >= 10 ** DIGITS_KEPT;
  const shortest = String(number);
  const isKept = inexact || shortest.length <= DIGITS_KEPT;
  const value = withoutExponent(isKept ? shortest : String(Number(number.toPrecision(DIGITS_KEPT))));
  if (value === undefined) return NOT_A_NUMBER;
  return inexact ? { type: 'number', value, inexact } : { type: 'number', value };
}

function decorated(cell: NumberCell, { currency, percent, show }: NumberFormat): NumberCell {
  if (currency) cell.currency = currency;
  if (percent) cell.percent = percent === 'scaled' ? movePoint(cell.value, 2) : cell.value;
  const shown = show?.(cell.percent ?? cell.value) ?? (percent && `${cell.percent}%`);
  if (shown && shown !== cell.value) cell.shown = shown;
  return cell;
}

/** Adds what the cell's format shows. */
export function shownDate(cell: DateCell, { kind, show }: NumberFormat): DateCell {
  const shown = kind === 'number' ? undefined : show?.(cell.value);
  if (shown && shown !== cell.value) cell.shown = shown;
  return cell;
}

/** Undefined when no date has this serial number, so that it stays a number. All arithmetic is in UTC. */
function serialDate(days: number, kind: 'date' | 'time', date1904: boolean): DateCell | undefined {
  const ms = Math.round(days * DAY_MS);
  const epochMs = date1904 ? EPOCH_1904_MS : EPOCH_1900_MS + (days < FALSE_LEAP_DAY ? DAY_MS : 0);
  if (ms < 0 || epochMs + ms >= YEAR_10000_MS) return undefined;
  if (kind === 'time' || ms < DAY_MS) return timeCell(ms);
  if (!date1904 && Math.floor(days) === FALSE_LEAP_DAY) return undefined;
  if (ms % DAY_MS !== 0) return isoDateCell(new Date(epochMs + ms).toISOString());
  const day = (epochMs + ms) / DAY_MS;
  let value = isoDays.get(day);
  if (value === undefined) {
    value = new Date(epochMs + ms).toISOString().slice(0, 10);
    if (isoDays.size < REMEMBERED_DAYS_MAX) isoDays.set(day, value);
  }
  return { type: 'date', value };
}

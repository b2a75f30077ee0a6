import { createRequire } from 'node:module';
import type * as SheetJs from 'xlsx';

/** Gives what a sheet shows for a cell's stored value, or nothing where the stored value says it better. */
export type Shower = (value: string) => string | undefined;

const REMEMBERED_VALUES_MAX = 20_000;
const DAY_MS = 86_400_000;
const EPOCH_1900_MS = Date.UTC(1899, 11, 30);

/** One character of a number format: a place for a digit, the decimal point, or text that is shown as it is. */
export type Place = { digit: string } | { point: true } | { text: string };

/**
 * Fills a format of digits and text, such as `"AB-"00000` or `0.00`. Most numbers of a price list have one, so this
 * is done by hand: SSF takes microseconds for each. A format that would round a number is not followed, since two
 * codes could become one.
 */
export function digitShower(places: readonly Place[]): Shower {
  const point = places.findIndex((place) => 'point' in place);
  const wholePlaces = point < 0 ? places : places.slice(0, point);
  const fractionPlaces = point < 0 ? [] : places.slice(point + 1);
  const firstDigit = wholePlaces.findIndex((place) => 'digit' in place);
  const textOf = (some: readonly Place[]): string =>
    some.map((place) => ('text' in place ? place.text : '')).join('');
  const prefix = textOf(firstDigit < 0 ? wholePlaces : wholePlaces.slice(0, firstDigit));
  const fromRight = firstDigit < 0 ? [] : wholePlaces.slice(firstDigit).reverse();
  const decimals = fractionPlaces.filter((place) => 'digit' in place);
  const leastDecimals = decimals.findLastIndex(({ digit }) => digit === '0') + 1;
  const suffix = textOf(fractionPlaces);

  return (value) => {
    const sign = value.startsWith('-') ? '-' : '';
    const at = value.indexOf('.');
    const whole = value.slice(sign.length, at < 0 ? value.length : at);
    const fraction = at < 0 ? '' : value.slice(at + 1);
    if (fraction.length > decimals.length) return undefined;
    let left = whole.length;
    let shown = '';
    for (const place of fromRight) {
      if ('text' in place) shown = place.text + shown;
      else if (left > 0) shown = whole.charAt(--left) + shown;
      else if ('digit' in place && place.digit === '0') shown = `0${shown}`;
    }
    const padded = fraction.padEnd(leastDecimals, '0');
    return (sign + prefix + whole.slice(0, left) + shown + (padded && `.${padded}`) + suffix).trim();
  };
}

let sheetJs: typeof SheetJs | undefined;

/** For fractions, conditions and dates, whose values repeat. */
export function ssfShower(code: string, serialOf: (value: string) => number = Number): Shower {
  const remembered = new Map<string, string | undefined>();
  return (value) => {
    if (remembered.has(value)) return remembered.get(value);
    const shown = formatted(code, serialOf(value));
    if (remembered.size < REMEMBERED_VALUES_MAX) remembered.set(value, shown);
    return shown;
  };
}

function formatted(code: string, serial: number): string | undefined {
  if (Number.isNaN(serial)) return undefined;
  // Loaded on first use, and without await because parsers call back without waiting.
  const { SSF }: typeof SheetJs = (sheetJs ??= createRequire(import.meta.url)('xlsx'));
  try {
    return String(SSF.format(code, serial)).replace(/\s+/g, ' ').trim() || undefined;
  } catch {
    // SSF knows most codes, but not all that spreadsheets accept.
    return undefined;
  }
}

/** The serial number of a date cell that is a day or a time. One that is both has none here, and is read as ISO 8601. */
export function serialOfDate(value: string): number {
  const [, hours, minutes, seconds] = /^(\d+):(\d\d):(\d\d)$/.exec(value) ?? [];
  if (hours) return ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) / 86_400;
  // Before March 1900 a spreadsheet's calendar is a day off.
  return value.includes('T') || value < '1900-03' ? NaN : (Date.parse(value) - EPOCH_1900_MS) / DAY_MS;
}

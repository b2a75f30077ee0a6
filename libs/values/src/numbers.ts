import type { Cell, Problem } from '@feedwright/contracts';
import { damagedCode } from './codes';
import { currencyOf, isMinorUnit } from './currency';
import { decimalOf, formatDecimal, parseDecimal, roundDecimal, type Decimal } from './decimal';
import { inOtherNotation } from './other-notation';
import { fault, quote, type FieldOf, type Notation, type Parser } from './parser';
import { readWrittenNumber, type WrittenNumber } from './written-number';

/** After the digits, or before them as in Turkish. */
const PERCENT_SIGN = /[%％](?=\)?$)|(?<=^-?)[%％]/;
const CLEAN_INTEGER = /^(?:0|[1-9]\d{0,14})$/;
const CLEAN_AMOUNT = /^(?:0|[1-9]\d{0,14})\.\d\d?$/;
/** PostgreSQL's own limits are far beyond this, and so is any real amount. */
const DIGITS_MAX = 1_000;

export function numberParser(field: FieldOf<'integer' | 'decimal'>, notation: Notation): Parser {
  const scale = field.type === 'integer' ? 0 : field.scale;
  const zeros = scale ? `.${'0'.repeat(scale)}` : '';
  // At scale 3 the canonical spelling has two readings, so it takes the long way.
  const canonical = scale && scale !== 3 ? new RegExp(`^(?:0|[1-9]\\d{0,14})\\.\\d{${scale}}$`) : undefined;

  return (text, cell) => {
    if (typeof cell === 'string') {
      if (canonical?.test(text) && notation.decimal !== ',') {
        notation.note('decimal=.');
        return text;
      }
      if (CLEAN_INTEGER.test(text)) return text + zeros;
      if (scale === undefined && notation.decimal !== ',' && CLEAN_AMOUNT.test(text)) {
        notation.note('decimal=.');
        return text.endsWith('0') ? text.replace(/\.?0+$/, '') : text;
      }
    }
    const damage =
      (notation.key || field.type === 'integer') && damagedCode(text, cell, notation.key === true);
    if (damage) return damage;

    let number = readNumber(text, cell, notation);
    if ('code' in number) return number;
    if (scale !== undefined && number.fraction.length > scale) {
      if (!notation.round) return tooPrecise(text, scale, notation);
      number = roundDecimal(number, scale, notation.round);
    }
    const value = formatDecimal(number, scale);
    const fits = field.type === 'integer' ? Number.isSafeInteger(Number(value)) : value.length <= DIGITS_MAX;
    if (fits) return value;
    return fault(
      'cell.out_of_range',
      `${quote(text)} has too many digits.`,
      'If it is a code, make the field text.',
    );
  };
}

function readNumber(text: string, cell: Cell, notation: Notation): Decimal | Problem {
  const isPercent = (text.includes('%') || text.includes('％')) && PERCENT_SIGN.test(text);
  const number = readAmount(text, isPercent ? text.replace(PERCENT_SIGN, '').trim() : text, cell, notation);
  if (!isPercent || 'code' in number || notation.percent === 'points') return number;
  const fraction = decimalOf(number.negative, number.whole, number.fraction, -2);
  if (notation.percent === 'fraction') return fraction;
  const [asPoints, asFraction] = [formatDecimal(number), formatDecimal(fraction)];
  return fault(
    'cell.percent',
    `${quote(text)} is a percentage, which may be stored as ${asPoints} or as ${asFraction}.`,
    notation.literal
      ? 'Write the number to store, without the sign.'
      : `Set percent: points on the column for ${asPoints}, or percent: fraction for ${asFraction}.`,
  );
}

/** `amount` is the text without its percent sign. */
function readAmount(text: string, amount: string, cell: Cell, notation: Notation): Decimal | Problem {
  const written = typeof cell === 'string' ? readWrittenNumber(amount) : storedNumber(cell);
  if (!written) return notANumber(text, cell, notation);
  const { '.': point, ',': comma, currency } = written;

  if (currency && isMinorUnit(currency)) return inMinorUnit(text, currency);

  // Clues come before any verdict, because evidence may not depend on the interpretation.
  if (point || comma) notation.note(point && comma ? 'decimal=.|,' : point ? 'decimal=.' : 'decimal=,');
  if (currency) notation.note(`currency=${currency}`);

  if (currency && notation.currency && currency !== notation.currency) {
    return fault(
      'cell.currency_differs',
      `${quote(text)} is in ${currency}, but the column is in ${notation.currency}.`,
      'Give the whole column in one currency, or move the currency to a column of its own.',
    );
  }
  const stray = !point !== !comma && inOtherNotation(text, 'decimal', [point ? '.' : ','], notation);
  if (stray) return stray;
  if (!point || !comma) return written.either ?? point ?? comma ?? notANumber(text, cell, notation);
  const mark = notation.literal && text.includes('.') ? '.' : notation.decimal;
  if (mark) return mark === '.' ? point : comma;
  return fault(
    'cell.ambiguous_number',
    `${quote(text)} may be ${formatDecimal(point)} or ${formatDecimal(comma)}.`,
    notation.literal
      ? 'Write it with a decimal point and no thousands separator.'
      : 'Nothing else in the column settles it. Set file.decimal to "." or "," in the feed.',
  );
}

function storedNumber(cell: Exclude<Cell, string>): WrittenNumber | undefined {
  if (typeof cell === 'boolean' || cell.type !== 'number') return undefined;
  const currency = cell.currency && (currencyOf(cell.currency) ?? cell.currency.replace(/[\s=|]/g, ''));
  return { either: parseDecimal(cell.percent ?? cell.value), currency };
}

function notANumber(text: string, cell: Cell, { literal }: Notation): Problem {
  const hint =
    typeof cell === 'object' && cell.type === 'date'
      ? 'The spreadsheet holds it as a date. Format the column as a number and type the value again.'
      : literal
        ? 'Write digits, such as 12 or 19.90.'
        : "Correct the cell. The column's emptyValues, map or extract can handle words and units.";
  return fault('cell.not_a_number', `${quote(text)} is not a number.`, hint);
}

function inMinorUnit(text: string, unit: string): Problem {
  return fault(
    'cell.minor_unit',
    `${quote(text)} is counted in ${unit}, which is not a currency's main unit.`,
    "Write it in the main unit, as 0.99 for 99¢. If the field does count in this unit, take the digits with the column's extract.",
  );
}

function tooPrecise(text: string, scale: number, { literal }: Notation): Problem {
  const hint = literal ? 'Round it first.' : 'Correct the cell, or set round on the column.';
  return scale === 0
    ? fault('cell.not_an_integer', `${quote(text)} is not a whole number.`, hint)
    : fault('cell.too_many_decimals', `${quote(text)} has more decimals than the ${scale} allowed.`, hint);
}

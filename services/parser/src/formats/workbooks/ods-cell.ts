import type { Cell, DateCell } from '@feedwright/contracts';
import { currencyInFormat } from '@feedwright/values';
import { decodeXML } from 'entities/decode';
import type { NumberFormat } from './number-format';
import { isoDateCell, NO_RESULT, numericCell, shownDate, timeCell } from './stored-cells';
import type { Attributes } from './workbook-part';

const DURATION = /^P(?:(\d{1,6})D)?T(?:(\d{1,8})H)?(?:(\d{1,8})M)?(?:(\d{1,9}(?:\.\d+)?)S)?$/;
const PLAIN_NUMBER = /^[-\d.,]*$/;
const FRACTION = /^\s*-?(\d+ +)?\d+\/\d+\D*$/;
const GROUPS = /^[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?!\d)/;
/** No number format gives more, and longer text is not worth a search. */
const SHOWN_CHARACTERS_MAX = 255;
const ERROR_TEXT = /^(#[A-Z/0]+[!?]|#N\/A|Err:\d+)$/;

/** An OpenDocument cell stores its value in attributes, and beside it the text that it shows. */
export function odsCell(stored: ReturnType<Attributes>, shown: string | undefined): Cell {
  const text = shown ?? '';
  const hasFormula = stored['table:formula'] !== undefined;
  if (stored['calcext:value-type'] === 'error' || (hasFormula && ERROR_TEXT.test(text))) {
    return { type: 'error', value: text };
  }
  const type = stored['office:value-type'];
  switch (type) {
    case 'float':
    case 'percentage':
    case 'currency': {
      const value = stored['office:value'];
      if (value === undefined) return hasFormula ? NO_RESULT : text;
      return numericCell(
        value,
        formatShown(text.slice(0, SHOWN_CHARACTERS_MAX), type, stored['office:currency']),
      );
    }
    case 'date':
      return asShown(isoDateCell(stored['office:date-value'] ?? text), text);
    case 'time': {
      const time = duration(stored['office:time-value'] ?? '');
      return time ? asShown(time, text) : text;
    }
    case 'boolean':
      return stored['office:boolean-value'] === 'true';
    default:
      if (hasFormula && type === undefined && shown === undefined) return NO_RESULT;
      return shown ?? decodeXML(stored['office:string-value'] ?? '');
  }
}

const asShown = (cell: DateCell, text: string): DateCell =>
  shownDate(cell, {
    kind: 'date',
    show: (value) => (value.includes('T') || (value.includes('-') && text.includes(':')) ? undefined : text),
  });

/** What the text of a number says about its format, to the same effect as a format code in the other workbooks. */
function formatShown(text: string, type: string, declared: string | undefined): NumberFormat {
  const around = PLAIN_NUMBER.test(text) ? '' : text.replace(/[\d.,]*\d/g, ' ');
  const currency = declared ?? (around && !/\p{L}-?0\d/u.test(text) ? currencyInFormat(around) : undefined);
  if (currency) return { kind: 'number', currency };
  const percent = type === 'percentage' ? 'scaled' : /^[-\s]*%\s*$/.test(around) ? 'as-stored' : undefined;
  return {
    kind: 'number',
    percent,
    show: (value) => (text === value ? undefined : shownNumber(text, value)),
  };
}

/** The text with no digit grouping and with a decimal point, since its marks are those of the author's country. */
function shownNumber(text: string, value: string): string | undefined {
  if (FRACTION.test(text)) return text.trim();
  const [whole = '', fraction = ''] = value.replace('-', '').split('.');
  const [, before = '', digits = '', after = ''] = /^(\D*)(.*\d)(\D*)$/.exec(text) ?? [];
  if (/\dE[-+]?\d/i.test(digits) || (value.startsWith('-') && !before.includes('-'))) return undefined;
  const grouped = digits.startsWith(whole) ? undefined : GROUPS.exec(digits)?.[0];
  const plain = grouped?.replace(/\D/g, '') === whole ? whole + digits.slice(grouped.length) : digits;
  const [, wholeShown = '', decimals = ''] = /^(\d+)[.,](\d+)$/.exec(plain) ?? [];
  if (Number(wholeShown || NaN) === Number(whole) && decimals.replace(/0+$/, '') === fraction)
    return `${before}${wholeShown}.${decimals}${after}`.trim();
  // Any other text counts only if it has all the digits, which one that is rounded has not.
  return fraction === '' && plain.replace(/\D/g, '').includes(whole)
    ? (before + plain + after).trim()
    : undefined;
}

function duration(stored: string): DateCell | undefined {
  const match = DURATION.exec(stored);
  if (!match) return undefined;
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = match.slice(1).map((part = '0') => Number(part));
  return timeCell(Math.round((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000));
}

import type { Cell } from '@feedwright/contracts';
import { decodeXML } from 'entities/decode';
import { GENERAL } from './number-format';
import type { NumberFormat } from './number-format';
import { isoDateCell, NO_RESULT, numericCell, timeCell } from './stored-cells';
import type { Attributes } from './workbook-part';

const DURATION = /^P(?:(\d{1,6})D)?T(?:(\d{1,8})H)?(?:(\d{1,8})M)?(?:(\d{1,9}(?:\.\d+)?)S)?$/;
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
      return numericCell(value, formatShown(text, value, stored['office:currency']));
    }
    case 'date':
      return isoDateCell(stored['office:date-value'] ?? text);
    case 'time':
      return duration(stored['office:time-value'] ?? '') ?? text;
    case 'boolean':
      return stored['office:boolean-value'] === 'true';
    default:
      if (hasFormula && type === undefined && shown === undefined) return NO_RESULT;
      return shown ?? decodeXML(stored['office:string-value'] ?? '');
  }
}

function formatShown(shown: string, value: string, currency: string | undefined): NumberFormat {
  if (currency) return { kind: 'number', currency };
  const isCode =
    /^(0[\d\- ]*|\d+-[\d-]*)\d$/.test(shown) && Number(shown.replace(/\D/g, '')) === Number(value);
  return isCode ? { kind: 'number', zeros: shown.replace(/\d/g, '0') } : GENERAL;
}

function duration(stored: string): Cell | undefined {
  const match = DURATION.exec(stored);
  if (!match) return undefined;
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = match.slice(1).map((part = '0') => Number(part));
  return timeCell(Math.round((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000));
}

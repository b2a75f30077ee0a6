import type { Cell, Problem } from '@feedwright/contracts';
import { fault, quote, type Parser } from './parser';

/** `5.51294E+12`, as a spreadsheet saves a long number. Part numbers such as `12E34` do not match. */
const SCIENTIFIC = /^\d(?:[.,]\d+E\+?|E\+)\d{2,3}$/i;
const AS_TEXT = 'Format the column as text and enter the codes again, or use the file as first exported.';

/** What a spreadsheet does to a code. Only where the cell must be a code is its text suspected too. */
export function damagedCode(text: string, cell: Cell, mustBeCode: boolean): Problem | undefined {
  const stored = typeof cell === 'object' ? cell : undefined;
  const lostDigits = stored?.type === 'number' && stored.inexact;
  if (lostDigits || (mustBeCode && SCIENTIFIC.test(text))) {
    return fault(
      'cell.damaged_code',
      `${quote(text)} is a code whose last digits a spreadsheet lost.`,
      AS_TEXT,
    );
  }
  if (mustBeCode && stored?.type === 'date') {
    return fault('cell.damaged_code', `${quote(text)} is a code that a spreadsheet made a date of.`, AS_TEXT);
  }
  return undefined;
}

const GTIN = /^(?:\d{8}|\d{12,14})$/;
/** What a code picks up on its way through a number column: `.0` and grouping. The check digit still has to hold. */
const NUMBER_DRESSING = /[.,]00?$|[\s-]|[.,'](?=\d{3}\b)/g;

export const parseGtin: Parser = (text, cell) => {
  const digits = GTIN.test(text) ? text : text.normalize('NFKC').replace(NUMBER_DRESSING, '');
  if (!GTIN.test(digits)) {
    return (
      damagedCode(text, cell, true) ??
      fault(
        'cell.not_a_gtin',
        `${quote(text)} is not a GTIN of 8, 12, 13 or 14 digits.`,
        'Correct the cell. Set pad on the column if leading zeros were lost, or emptyValues for a placeholder.',
      )
    );
  }
  const expected = checkDigit(digits);
  if (digits.endsWith(expected)) return digits;
  return fault(
    'cell.check_digit',
    `${quote(text)} fails the GTIN check: with these digits it would end in ${expected}.`,
    'Look for a mistyped or swapped digit.',
  );
};

function checkDigit(gtin: string): string {
  let sum = 0;
  for (let at = gtin.length - 2, weight = 3; at >= 0; at--, weight = 4 - weight) {
    sum += (gtin.charCodeAt(at) - 48) * weight;
  }
  return String((10 - (sum % 10)) % 10);
}

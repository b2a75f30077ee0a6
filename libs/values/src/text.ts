import type { Cell, Problem } from '@feedwright/contracts';
import { damagedCode } from './codes';
import { fault, quote, type FieldOf, type Parser } from './parser';
import { compilePattern } from './pattern';

const NEEDS_A_LOOK = /[\0\r\ud800-\udfff]/;
const UNSTORABLE = /[\0\p{Surrogate}]/u;
const CONTROL = /[\p{Cc}\p{Surrogate}]/u;
/** Printable ASCII, less the signs that mark a damaged code or an error. */
const PLAIN_KEY = /^[ -"$-*\-/-~]+$/;
/** Zero-width spaces and direction marks come along when a code is copied from a web page. */
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g;
const ERROR_TEXT = /^#(?:N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!)$/;

export const parseKeyText: Parser = (text, cell) => {
  if (typeof cell === 'string' && PLAIN_KEY.test(text)) return text;
  const key = text.replace(INVISIBLE, '').trim().normalize('NFC');
  if (key === '')
    return fault('cell.bad_character', 'The cell holds only invisible characters.', 'Type it again.');
  if (ERROR_TEXT.test(key)) return errorCell(key);
  return damagedCode(key, cell, true) ?? badCharacter(key, CONTROL, 'a key may not have') ?? key;
};

function parseFreeText(text: string, cell: Cell): string | Problem {
  if (typeof cell !== 'string') return damagedCode(text, cell, false) ?? text;
  if (!NEEDS_A_LOOK.test(text)) return text;
  return badCharacter(text, UNSTORABLE, 'cannot be stored') ?? text.replace(/\r\n?/g, '\n');
}

export function textParser(field: FieldOf<'text'>, key = false): Parser {
  const parse = key ? parseKeyText : parseFreeText;
  const { minLength = 0, maxLength = Infinity } = field;
  const pattern = field.pattern === undefined ? undefined : compilePattern(field.pattern);
  if (!pattern && minLength === 0 && maxLength === Infinity) return parse;

  return (text, cell) => {
    const value = parse(text, cell);
    if (typeof value !== 'string') return value;
    // A character takes one or two units, so most values need no counting.
    if (value.length > maxLength || value.length < minLength * 2) {
      const length = value.length - (value.match(/[\ud800-\udbff]/g)?.length ?? 0);
      const has = `${quote(value)} has ${length} characters`;
      if (length > maxLength) {
        return fault('cell.too_long', `${has}; at most ${maxLength} are allowed.`, 'Shorten the text.');
      }
      if (length < minLength) {
        return fault('cell.too_short', `${has}; at least ${minLength} are needed.`, 'Complete the text.');
      }
    }
    if (!pattern || pattern.test(value)) return value;
    return fault('cell.pattern', `${quote(value)} does not match ${field.pattern}.`, 'Correct the value.');
  };
}

export function errorCell(error: string): Problem {
  return error === ''
    ? fault(
        'cell.formula_without_value',
        'The cell holds a formula that was saved without its result.',
        'Open the file in a spreadsheet and save it again.',
      )
    : fault(
        'cell.error',
        `The cell holds the error ${quote(error)}.`,
        "Repair the formula, or list the error under the column's emptyValues.",
      );
}

/** For a database that is not in UTF-8. */
export function unstorableCharacter(text: string, unstorable: RegExp): Problem | undefined {
  return badCharacter(text, unstorable, "the database's encoding does not have");
}

function badCharacter(text: string, forbidden: RegExp, why: string): Problem | undefined {
  const found = forbidden.exec(text)?.[0];
  if (found === undefined) return undefined;
  const number = found.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return fault(
    'cell.bad_character',
    `${quote(text)} holds the character U+${number}, which ${why}.`,
    'Remove it.',
  );
}

// The full-width signs start a formula in East Asian editions of Excel.
const SIGN = '[=+\\-@＝＋－＠]';
/** A whole cell of digits, capitals and separators, such as `00123` or `AB-12`. `90s` and `68 Mustang` are words. */
const CODE = '(?=[A-Z.,/:_-]*\\d)[A-Z\\d][A-Z\\d.,/:_+-]*\\s*$';
const NEEDS_GUARD = new RegExp(`^['\\s]*${SIGN}`);
const GUARDED = new RegExp(`^\\s*'(?=['\\s]*(?:${SIGN}|${CODE}))`);
const QUOTING_FORMULA = /^\s*="((?:[^"]|"")*)"\s*$/;
const NEGATIVE_NUMBER = /^-\d+([.,]\d+)?$/;

/** For CSV: an apostrophe in front of text that a spreadsheet would run, or that looks guarded already. */
export function addGuard(text: string): string {
  return NEEDS_GUARD.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : protectApostrophe(text);
}

/** For a workbook's text cells, which never run: only keeps reading from taking a part of the text for a guard. */
export function protectApostrophe(text: string): string {
  return removeGuard(text) === text ? text : `'${text}`;
}

/**
 * Undoes either of the above, and the two ways in which suppliers keep a spreadsheet from making a number of a code:
 * `'00123` and `="00123"`. Any other apostrophe, as in `'t Hoekje`, is part of the text.
 */
export function removeGuard(text: string): string {
  const first = text.trimStart().charAt(0);
  if (first === "'") return text.replace(GUARDED, '');
  return (first === '=' ? QUOTING_FORMULA.exec(text)?.[1]?.replaceAll('""', '"') : undefined) ?? text;
}

// The full-width signs start a formula in East Asian editions of Excel.
const SIGN = '[=+\\-@＝＋－＠]';
const NEEDS_GUARD = new RegExp(`^['\\s]*${SIGN}`);
const GUARDED = new RegExp(`^\\s*'(?=['\\s]*${SIGN})`);
const NEGATIVE_NUMBER = /^-\d+([.,]\d+)?$/;

/** For CSV: an apostrophe in front of text that a spreadsheet would run, or that looks guarded already. */
export function addGuard(text: string): string {
  return NEEDS_GUARD.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

/** For a workbook's text cells, which never run: only keeps reading from taking an apostrophe for a guard. */
export function protectApostrophe(text: string): string {
  return GUARDED.test(text) ? `'${text}` : text;
}

/** Undoes either of the above. Any other apostrophe, as in `'t Hoekje`, is part of the text. */
export function removeGuard(text: string): string {
  return text.replace(GUARDED, '');
}

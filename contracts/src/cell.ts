/** A number as a workbook or JSON document stores it, so no separator is in doubt. */
export interface NumberCell {
  type: 'number';
  /** Plain decimal digits with no exponent and no binary noise: `133.8`, `-0.000077`. */
  value: string;
  /** What the sheet shows, such as `AB-00277` or `1/2`, if that is more than the value with its digits grouped. */
  shown?: string;
  /** The name of `shown` in the stored texts of release 0.1.0. */
  padded?: string;
  /** The digits before the percent sign that the sheet shows, unrounded: `19` for a value of `0.19`. */
  percent?: string;
  /** The currency that the number format shows. */
  currency?: string;
  /** The source held more than the 15 digits that a spreadsheet keeps. */
  inexact?: true;
}

/** A wall-clock reading with no zone: `2021-01-01`, `2021-01-01T10:10:10`, or a time such as `255:10:10`. */
export interface DateCell {
  type: 'date';
  value: string;
  /** What the sheet shows for a day or a time, such as `4-Mar`. */
  shown?: string;
}

/** An error such as `#N/A`, or a formula that was saved without its result (an empty value). */
export interface ErrorCell {
  type: 'error';
  value: string;
}

/** Several values where one is expected, such as a net and a gross price in one element. */
export interface UnclearCell {
  type: 'unclear';
  value: string;
  /** The value is a sound text, and only a number field has the problem. */
  onlyAsNumber?: true;
  /** Set where the trouble is not that there are several values. */
  code?: 'cell.unknown_above';
  message: string;
  hint: string;
}

/** What a reader found in one cell. Text files give only strings; an empty cell is `''`. */
export type Cell = string | boolean | NumberCell | DateCell | ErrorCell | UnclearCell;

/** The cell as a person sees it. */
export function cellText(cell: Cell): string {
  if (typeof cell === 'string') return cell;
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  if (cell.type === 'error' || cell.type === 'unclear') return cell.value;
  return cell.shown ?? (cell.type === 'number' ? cell.padded : undefined) ?? cell.value;
}

export const isBlank = (cell: Cell | undefined): boolean =>
  cell === undefined || (typeof cell === 'string' && cell.trim() === '');

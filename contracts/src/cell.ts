/** A number as a workbook or JSON document stores it, so no separator is in doubt. */
export interface NumberCell {
  type: 'number';
  /** Plain decimal digits with no exponent and no binary noise: `133.8`, `-0.000077`. */
  value: string;
  /** What a format made of zeros shows, such as `00277`. */
  padded?: string;
  /** The currency that the number format shows. */
  currency?: string;
  /** The source held more than the 15 digits that a spreadsheet keeps. */
  inexact?: true;
}

/** A wall-clock reading with no zone: `2021-01-01`, `2021-01-01T10:10:10`, or a time such as `255:10:10`. */
export interface DateCell {
  type: 'date';
  value: string;
}

/** An error such as `#N/A`, or a formula that was saved without its result (an empty value). */
export interface ErrorCell {
  type: 'error';
  value: string;
}

/** What a reader found in one cell. Text files give only strings; an empty cell is `''`. */
export type Cell = string | boolean | NumberCell | DateCell | ErrorCell;

/** The cell as a person sees it. */
export function cellText(cell: Cell): string {
  if (typeof cell === 'string') return cell;
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  return (cell.type === 'number' ? cell.padded : undefined) ?? cell.value;
}

export const isBlank = (cell: Cell | undefined): boolean =>
  cell === undefined || (typeof cell === 'string' && cell.trim() === '');

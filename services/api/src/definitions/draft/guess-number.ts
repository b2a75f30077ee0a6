import { cellText, type Cell } from '@feedwright/contracts';
import { TWO_DECIMALS, type ColumnCells } from './column-cells';
import type { Column } from './columns';
import { suggests } from './header-words';
import type { Trial } from './try-reading';

export interface NumberGuess {
  field: { type: 'decimal' | 'integer'; scale?: number };
  percent?: 'points';
  /** Its header or a currency says that it is a price, or only its two decimals do. */
  price?: 'named' | 'likely';
  comment?: string;
  /** The comment without the names of settings, if it has any. */
  doubt?: string;
}

/** The days from 1982 to 2091, as a spreadsheet counts them. */
const DATE_NUMBER = /^[3-6]\d{4}(\.|$)/;

export const isPercent = (cell: Cell): boolean =>
  typeof cell === 'object' && cell.type === 'number'
    ? cell.percent !== undefined
    : /[%％]/.test(cellText(cell));

/** What kind of number a column holds, given its reading as decimals. */
export function guessNumber(column: Column, { valued, texts }: ColumnCells, trial: Trial): NumberGuess {
  if (valued.some(isPercent)) {
    const plain = valued.every(isPercent)
      ? ''
      : ' Cells with no percent sign are stored as they are: check them.';
    const comment = `19% is stored as 19; percent: fraction would store 0.19.${plain}`;
    return { field: { type: 'decimal' }, percent: 'points', comment, doubt: `19% is stored as 19.${plain}` };
  }
  const values = trial.values.filter((value) => value !== null);
  const decimals = values.reduce((most, value) => Math.max(most, value.split('.')[1]?.length ?? 0), 0);
  // A price list that happens to hold round prices today will not tomorrow.
  if (suggests(column, 'money') || trial.proved.currency)
    return { field: { type: 'decimal', ...(decimals <= 2 && { scale: 2 }) }, price: 'named' };

  const isWhole =
    decimals === 0 &&
    !texts.some((text) => /[.,]\d\d?$/.test(text)) &&
    values.every((value) => Number.isSafeInteger(Number(value)));
  const field = { type: isWhole ? 'integer' : 'decimal' } as const;
  if (suggests(column, 'date') && values.some((value) => DATE_NUMBER.test(value))) {
    const doubt =
      "These look like a spreadsheet's date numbers. For dates, format the column as a date, save the file again";
    return { field, comment: `${doubt}, and use type: date.`, doubt: `${doubt}, and start anew.` };
  }
  const hasCents = !suggests(column, 'quantity') && texts.every((text) => TWO_DECIMALS.test(text));
  return { field, price: hasCents ? 'likely' : undefined };
}

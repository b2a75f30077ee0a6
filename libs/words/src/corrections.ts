import type { Correction } from '@feedwright/contracts';
import { placeInWords, type RowPlace } from '@feedwright/contracts/sheets';
import { counted } from './figures';

const rowName = (place: RowPlace): string => placeInWords(place).replace('row', 'Row');

export const quoted = (text: string): string => (text.trim() === '' ? 'an empty cell' : `“${text}”`);

export function correctionInWords(fix: Correction): string {
  if (fix.kind === 'cell') return `${rowName(fix)}: ${fix.field} becomes ${quoted(fix.value)}`;
  if (fix.kind === 'alike')
    return `Every row: in ${fix.field}, ${quoted(fix.from)} becomes ${quoted(fix.value)}`;
  const {
    rows: [row = null, ...others],
    sheet,
  } = fix;
  const many = counted(fix.rows.length, 'row') + (sheet === undefined ? '' : ` of sheet "${sheet}"`);
  return `${others.length === 0 ? rowName({ row, sheet }) : many} left out: ${fix.reason}`;
}

import type { Correction } from '@feedwright/client';
import type { CorrectedFile } from '@feedwright/contracts/corrections';
import { placeInWords, type RowPlace } from '@feedwright/contracts/sheets';
import { counted } from '@feedwright/words';

export interface CellPlace {
  row: number;
  sheet?: string;
  field: string;
  /** What the file itself says there. */
  original: string;
}

export const correctedValue = (file: CorrectedFile, place: CellPlace): string | undefined =>
  file.valueAt(file.rowOf(place), place.field, () => [place.original]);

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

import type { Correction } from '@feedwright/client';
import type { CorrectedFile } from '@feedwright/contracts/corrections';
import { counted } from '@feedwright/words';

export interface CellPlace {
  row: number;
  field: string;
  /** What the file itself says there. */
  original: string;
}

export const correctedValue = (
  file: CorrectedFile,
  { row, field, original }: CellPlace,
): string | undefined => file.valueAt(row, field, () => [original]);

export const quoted = (text: string): string => (text.trim() === '' ? 'an empty cell' : `“${text}”`);

export function correctionInWords(fix: Correction): string {
  if (fix.kind === 'cell') return `Row ${fix.row}: ${fix.field} becomes ${quoted(fix.value)}`;
  if (fix.kind === 'alike')
    return `Every row: in ${fix.field}, ${quoted(fix.from)} becomes ${quoted(fix.value)}`;
  return `${fix.rows.length === 1 ? `Row ${fix.rows[0]}` : counted(fix.rows.length, 'row')} left out: ${fix.reason}`;
}

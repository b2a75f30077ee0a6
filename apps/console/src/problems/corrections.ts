import type { Correction } from '@feedwright/client';
import { counted } from '../words/figures';

export interface CellPlace {
  row: number;
  field: string;
  /** What the file itself says there. */
  original: string;
}

/** Looks corrections up as the server applies them: the later one wins, and one cell's beats "all alike". */
export class CorrectedFile {
  private readonly cells = new Map<string, string>();
  private readonly alike = new Map<string, string>();
  private readonly reasons = new Map<number, string>();

  constructor(corrections: readonly Correction[]) {
    for (const fix of corrections) {
      if (fix.kind === 'cell') this.cells.set(`${fix.field} ${fix.row}`, fix.value);
      else if (fix.kind === 'alike') this.alike.set(`${fix.field} ${fix.from.trim()}`, fix.value);
      else for (const row of fix.rows) this.reasons.set(row, fix.reason);
    }
  }

  hasOwnValue({ row, field }: CellPlace): boolean {
    return this.cells.has(`${field} ${row}`);
  }

  valueAt({ row, field, original }: CellPlace): string | undefined {
    return this.cells.get(`${field} ${row}`) ?? this.alike.get(`${field} ${original.trim()}`);
  }

  reasonToExclude(row: number): string | undefined {
    return this.reasons.get(row);
  }
}

export const quoted = (text: string): string => (text.trim() === '' ? 'an empty cell' : `“${text}”`);

export function correctionInWords(fix: Correction): string {
  if (fix.kind === 'cell') return `Row ${fix.row}: ${fix.field} becomes ${quoted(fix.value)}`;
  if (fix.kind === 'alike')
    return `Every row: in ${fix.field}, ${quoted(fix.from)} becomes ${quoted(fix.value)}`;
  return `${fix.rows.length === 1 ? `Row ${fix.rows[0]}` : counted(fix.rows.length, 'row')} left out: ${fix.reason}`;
}

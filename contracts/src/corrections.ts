// Apart from the schemas, so that the console can bundle it without zod.
import type { Correction } from './reading';
import { runningRow, type RowPlace, type SheetSpan } from './sheets';

/** How problems, corrections and the preview name a field of a catalog under `also`. */
export const fieldOfPart = (catalog: string, field: string): string => `${catalog}.${field}`;

/** The reverse. The feed's own fields have no catalog. */
export function splitField(name: string): { catalog?: string; field: string } {
  const dot = name.lastIndexOf('.');
  return dot < 0 ? { field: name } : { catalog: name.slice(0, dot), field: name.slice(dot + 1) };
}

/**
 * A file as a person's corrections leave it. Of two corrections of one kind for the same place, the
 * later wins. A correction of one cell beats one for all cells alike, whichever came first.
 * With `sheets`, it is asked by running row numbers.
 */
export class CorrectedFile {
  private readonly cells = new Map<string, Map<number, string>>();
  private readonly alike = new Map<string, Map<string, string>>();
  private readonly reasons = new Map<number, string>();

  constructor(
    corrections: readonly Correction[],
    private readonly sheets?: readonly SheetSpan[],
  ) {
    for (const fix of corrections) {
      if (fix.kind === 'cell') ofField(this.cells, fix.field).set(this.rowOf(fix), fix.value);
      else if (fix.kind === 'alike') ofField(this.alike, fix.field).set(fix.from.trim(), fix.value);
      else for (const row of fix.rows) this.reasons.set(this.rowOf({ row, sheet: fix.sheet }), fix.reason);
    }
  }

  /** The number by which to ask for this row. */
  rowOf(place: RowPlace): number {
    return runningRow(place, this.sheets);
  }

  /** The fields in which any cell is corrected. */
  fields(): string[] {
    return [...new Set([...this.cells.keys(), ...this.alike.keys()])];
  }

  /** Whether a row in this range may be read otherwise than its bytes say. */
  touches(firstRow: number, endRow: number): boolean {
    const named = [...this.cells.values(), this.reasons].flatMap((byRow) => [...byRow.keys()]);
    return this.alike.size > 0 || named.some((row) => row >= firstRow && row < endRow);
  }

  reasonToExclude(row: number): string | undefined {
    return this.reasons.get(row);
  }

  /** The correction of this very cell, if it has one. */
  ownValueAt(row: number, field: string): string | undefined {
    return this.cells.get(field)?.get(row);
  }

  /**
   * What the cell is corrected to, if anything. `spellings` gives the ways in which a person may have
   * named what the file says there, the likeliest first. It is called only when that matters.
   */
  valueAt(row: number, field: string, spellings: () => string[]): string | undefined {
    const own = this.ownValueAt(row, field);
    const alike = this.alike.get(field);
    if (own !== undefined || !alike) return own;
    const from = spellings().find((text) => alike.has(text.trim()));
    return from === undefined ? undefined : alike.get(from.trim());
  }
}

function ofField<Key>(byField: Map<string, Map<Key, string>>, field: string): Map<Key, string> {
  const values = byField.get(field) ?? new Map<Key, string>();
  byField.set(field, values);
  return values;
}

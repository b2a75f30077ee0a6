import { readJson, type BlobStore } from '@feedwright/blobs';
import {
  cellText,
  FileRefused,
  problem,
  type Cell,
  type Correction,
  type Field,
} from '@feedwright/contracts';
import { reportText } from '@feedwright/values';
import { CONSTANT } from './layout';
import type { Rules } from './rules';

type Target = Pick<Rules, 'spec' | 'layout' | 'corrections'>;

/** A person's fixes, ready to look up by row. Of two fixes for one cell, the later wins. */
export class Corrections {
  private readonly cells = new Map<number, Map<number, string>>();
  private readonly alike = new Map<number, Map<string, string>>();
  private readonly reasons = new Map<number, string>();

  private readonly types: (Field | undefined)[];

  constructor(corrections: readonly Correction[], { spec, layout: { fields, columns } }: Target) {
    this.types = fields.map((field) => spec.catalog.fields[field]);
    for (const correction of corrections) {
      if (correction.kind === 'exclude') {
        for (const row of correction.rows) this.reasons.set(row, correction.reason);
        continue;
      }
      const field = fields.indexOf(correction.field);
      if (field < 0 || columns[field] === CONSTANT) throw unknownField(correction.field);
      if (correction.kind === 'cell') inner(this.cells, correction.row).set(field, correction.value);
      else inner(this.alike, field).set(correction.from.trim(), correction.value);
    }
  }

  /** Whether a row in this range may be read otherwise than its bytes say. */
  touches(firstRow: number, endRow: number): boolean {
    const named = [...this.cells.keys(), ...this.reasons.keys()];
    return this.alike.size > 0 || named.some((row) => row >= firstRow && row < endRow);
  }

  reasonToExclude(row: number): string | undefined {
    return this.reasons.get(row);
  }

  /** Takes a cell per field, undefined where the row is too short. Returns whether it changed any. */
  apply(cells: (Cell | undefined)[], row: number): boolean {
    let changed = false;
    const set = (value: string | undefined, field: number): void => {
      if (value !== undefined) [cells[field], changed] = [value, true];
    };
    this.alike.forEach((values, field) => {
      const cell = cells[field];
      if (cell === undefined) return;
      // A person names the cell as the file has it, or as a report of problems showed it.
      const fix = (text: string): string | undefined => values.get(text.trim());
      const type = this.types[field];
      set(fix(cellText(cell)) ?? fix(reportText(cell, type, '.')) ?? fix(reportText(cell, type, ',')), field);
    });
    this.cells.get(row)?.forEach(set);
    return changed;
  }
}

function inner<Key>(outer: Map<number, Map<Key, string>>, key: number): Map<Key, string> {
  const map = outer.get(key) ?? new Map<Key, string>();
  outer.set(key, map);
  return map;
}

function unknownField(field: string): FileRefused {
  return new FileRefused([
    problem('correction.unknown_field', `No column of this file fills the field "${field}".`, { field }),
  ]);
}

export async function loadCorrections(blobs: BlobStore, target: Target): Promise<Corrections | undefined> {
  return (
    target.corrections && new Corrections(await readJson<Correction[]>(blobs, target.corrections), target)
  );
}

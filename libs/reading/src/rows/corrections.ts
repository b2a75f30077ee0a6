import { readJson, type BlobStore } from '@feedwright/blobs';
import {
  cellText,
  fieldOfColumn,
  FileRefused,
  problem,
  type Cell,
  type Correction,
  type Field,
} from '@feedwright/contracts';
import { CorrectedFile } from '@feedwright/contracts/corrections';
import { reportText } from '@feedwright/values';
import { CONSTANT } from './layout';
import type { Rules } from './rules';

type Target = Pick<Rules, 'spec' | 'layout' | 'corrections'>;

/** A person's fixes, fitted to the columns of one file. */
export class Corrections extends CorrectedFile {
  private readonly corrected: { field: string; place: number; column?: number; type: Field | undefined }[];

  constructor(corrections: readonly Correction[], { spec, layout: { fields, columns, sheets } }: Target) {
    super(corrections, sheets);
    this.corrected = this.fields().map((field) => {
      const place = fields.indexOf(field);
      if (place < 0 || columns[place] === CONSTANT) throw unknownField(field);
      return { field, place, column: columns[place], type: fieldOfColumn(spec, field) };
    });
  }

  /** Takes a cell per field, undefined where the row is too short. Returns whether it changed any. */
  apply(cells: (Cell | undefined)[], row: number): boolean {
    let changed = false;
    for (const { field, place, type } of this.corrected) {
      const value = this.valueAt(row, field, () => spellingsOf(cells[place], type));
      if (value === undefined) continue;
      cells[place] = value;
      changed = true;
    }
    return changed;
  }

  /** What the cell in this column is corrected to, if anything. */
  inColumn(column: number, cell: Cell | undefined, row: number): string | undefined {
    for (const { field, type, ...own } of this.corrected) {
      const value =
        own.column === column ? this.valueAt(row, field, () => spellingsOf(cell, type)) : undefined;
      if (value !== undefined) return value;
    }
    return undefined;
  }
}

/** A person names a cell as the file has it, or as a report of problems showed it. */
const spellingsOf = (cell: Cell | undefined, type: Field | undefined): string[] =>
  cell === undefined ? [] : [cellText(cell), reportText(cell, type, '.'), reportText(cell, type, ',')];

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

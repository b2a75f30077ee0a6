import { readJson, type BlobStore } from '@feedwright/blobs';
import {
  fieldOfColumn,
  FileRefused,
  placeInWords,
  problem,
  runningRow,
  sheetNamed,
  splitField,
  type Cell,
  type Correction,
  type Field,
  type Problem,
  type Reading,
} from '@feedwright/contracts';
import { CorrectedFile } from '@feedwright/contracts/corrections';
import { spellingsOf } from '@feedwright/values';
import { rowDivider } from './each';
import { cellAt, columnsRead, CONSTANT } from './layout';
import { rulesByPart } from './parts';
import type { Rules } from './rules';

type Target = Pick<Rules, 'spec' | 'layout' | 'corrections'>;

/** No correction of one cell names this row, so only those for all cells alike apply. */
const ANY_ROW = 0;

interface Corrected {
  /** As the corrections name it. */
  name: string;
  part: number;
  place: number;
  /** CONSTANT if the field's values come from several cells of a row. */
  column: number;
  type: Field | undefined;
  /** `each` fills it. */
  isDivided: boolean;
}

/** Each changes the cells that it is given. */
export interface PartCorrections {
  /** The file's own cells: those that were corrected for another part, and one that `each` splits. */
  toRow(row: Cell[], rowNumber: number): void;
  /** A cell per field, undefined where the row is too short. */
  toFields(cells: (Cell | undefined)[], rowNumber: number): void;
  /** The cells by field of a record that `each` has made. */
  toPiece(cells: Cell[]): void;
}

/** A person's fixes, fitted to the columns of one file. */
export class Corrections extends CorrectedFile {
  private readonly corrected: Corrected[];
  private readonly columnsRead: number[];
  private readonly columnsByPart: number[][];

  constructor(corrections: readonly Correction[], target: Target) {
    super(corrections, target.layout.sheets);
    const parts = rulesByPart(target);
    this.columnsByPart = parts.map(({ layout }) => layout.columns);
    this.columnsRead = columnsRead(target.layout);
    this.corrected = this.fields().map((name) => {
      const { catalog, field } = splitField(name);
      const part = parts.findIndex((candidate) => candidate.catalog === catalog);
      const rules = parts[part];
      const place = rules?.layout.fields.indexOf(field) ?? -1;
      if (!rules || place < 0) throw unknownField(name);
      const { each } = rules.spec.feed;
      const isDivided = each !== undefined && rowDivider(rules).places.includes(place);
      const isScattered = isDivided && !each.split;
      const column = isScattered ? CONSTANT : (rules.layout.columns[place] ?? CONSTANT);
      if (!isScattered && column === CONSTANT) throw unknownField(name);
      if (isScattered && corrections.some((fix) => fix.kind === 'cell' && fix.field === name))
        throw severalCells(name);
      return { name, part, place, column, type: fieldOfColumn(rules.spec, field), isDivided };
    });
  }

  inPart(part: number): PartCorrections {
    const own = this.corrected.filter((fix) => fix.part === part);
    const ofPieces = own.filter(({ isDivided }) => isDivided);
    // A sheet's name and a heading are no cells of the row, so they are corrected wherever this part reads them.
    const ofContext = this.corrected.flatMap((fix) =>
      fix.part !== part && fix.column < CONSTANT
        ? (this.columnsByPart[part] ?? []).flatMap((column, place) =>
            column === fix.column ? { ...fix, place } : [],
          )
        : [],
    );
    const ofFields = [...ofContext, ...own.filter((fix) => !ofPieces.includes(fix))];
    const ofRow = this.corrected.filter((fix) => fix.column >= 0 && !ofFields.includes(fix));
    return {
      toRow: (row, rowNumber) => this.apply(ofRow, 'column', row, rowNumber),
      toFields: (cells, rowNumber) => this.apply(ofFields, 'place', cells, rowNumber),
      toPiece: (cells) => this.apply(ofPieces, 'place', cells, ANY_ROW),
    };
  }

  /** What the cell in this column is corrected to, if anything. */
  inColumn(column: number, cell: Cell | undefined, row: number): string | undefined {
    for (const { name, type, ...own } of this.corrected) {
      const value =
        own.column === column ? this.valueAt(row, name, () => spellingsOf(cell, type)) : undefined;
      if (value !== undefined) return value;
    }
    return undefined;
  }

  /** Whether the row may read otherwise than its bytes say. */
  mayChange(row: readonly Cell[], rowNumber: number): boolean {
    return this.corrected.some(
      ({ name, column, type, isDivided }) =>
        isDivided ||
        this.valueAt(rowNumber, name, () => spellingsOf(cellAt(row, column), type)) !== undefined,
    );
  }

  /**
   * Whether the fixes leave nothing unsaid in a row of the wrong length. A short row needs the cells that it lacks. In
   * a long one any cell may have slipped, so it needs all that are read.
   */
  completes({ length }: readonly Cell[], rowNumber: number, isLong = false): boolean {
    const cut = this.columnsRead.filter((column) => column >= (isLong ? 0 : length));
    const isGiven = (wanted: number): boolean =>
      this.corrected.some(
        ({ name, column }) => column === wanted && this.ownValueAt(rowNumber, name) !== undefined,
      );
    return cut.length > 0 && cut.every(isGiven);
  }

  private apply(fixes: Corrected[], by: 'column' | 'place', cells: (Cell | undefined)[], row: number): void {
    for (const fix of fixes) {
      const value = this.valueAt(row, fix.name, () => spellingsOf(cells[fix[by]], fix.type));
      if (value !== undefined) cells[fix[by]] = value;
    }
  }
}

function unknownField(field: string): FileRefused {
  return new FileRefused([
    problem('correction.unknown_field', `No column of this file fills the field "${field}".`, { field }),
  ]);
}

function severalCells(field: string): FileRefused {
  return new FileRefused([
    problem(
      'correction.unknown_field',
      `A row has several values of "${field}", so its number names no one cell.`,
      {
        field,
        hint: 'Correct all cells with that text, or leave the row out.',
      },
    ),
  ]);
}

export async function loadCorrections(blobs: BlobStore, target: Target): Promise<Corrections | undefined> {
  return (
    target.corrections && new Corrections(await readJson<Correction[]>(blobs, target.corrections), target)
  );
}

/** The first correction that does not say on which of the sheets that were read its row is. */
export function misplacedCorrection(
  corrections: readonly Correction[],
  { sheet, sheets }: Pick<Reading, 'sheet' | 'sheets'>,
): Problem | undefined {
  const read = sheets ?? (sheet === undefined ? [] : [{ name: sheet }]);
  for (const fix of corrections) {
    if (fix.kind === 'alike') continue;
    const isKnown = (row: number): boolean =>
      sheets
        ? runningRow({ row, sheet: fix.sheet }, sheets) > 0
        : !fix.sheet || !!sheetNamed(read, fix.sheet);
    const row = (fix.kind === 'cell' ? [fix.row] : fix.rows).find((named) => !isKnown(named));
    if (row === undefined) continue;
    const lack = fix.sheet === undefined && read.length > 1 ? 'but no sheet' : 'which was not read';
    return problem(
      'correction.unknown_row',
      `A correction names ${placeInWords({ row, sheet: fix.sheet })}, ${lack}.`,
      {
        hint: read.length > 0 ? `The sheets are "${read.map(({ name }) => name).join('", "')}".` : null,
      },
    );
  }
  return undefined;
}

import { isBlank, type Cell, type Limits } from '@feedwright/contracts';
import { place } from './bounds';
import type { SheetRow } from './sheet';

/** The corners of a merged cell. Rows count from 1 and columns from 0. */
export interface Merge {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/**
 * Gives each row of a merged cell its value, in the merge's first column. The further columns stay empty, so that a
 * title does not become a row full of text, and the row's `spans` say how far the cell reaches.
 */
export class MergedCells {
  /** By column, the latest merge over it. */
  private covering: ((Merge & { value: Cell }) | undefined)[] = [];
  private lastRow = 0;

  constructor(private readonly limits: Limits) {}

  /** Call it after the rows above the merge were filled, and before its first one is. */
  open({ top, left, bottom, right }: Merge): void {
    if (top > this.lastRow) this.covering = [];
    const merge = { top, left, bottom, right: Math.min(right, this.limits.columns - 1), value: '' };
    for (let column = left; column <= merge.right; column++) this.covering[column] = merge;
    this.lastRow = Math.max(this.lastRow, bottom);
  }

  reaches(rowNumber: number): boolean {
    return rowNumber <= this.lastRow;
  }

  /** Alters the row. One with nothing of its own is only the lower part of a tall row, and is left with no cells. */
  fill(row: SheetRow): void {
    const { rowNumber, cells } = row;
    if (!this.reaches(rowNumber)) return;
    for (const [column, cell] of cells.entries()) {
      const merge = this.covering[column];
      if (!merge || merge.bottom < rowNumber) continue;
      if (merge.top === rowNumber && merge.left === column) merge.value = cell;
      // A covered cell may still hold what it did before the merge, which nobody sees.
      else cells[column] = '';
    }
    while (cells.at(-1) === '') cells.pop();
    if (cells.every(isBlank)) return;

    this.covering.forEach((merge, column) => {
      if (merge?.left !== column || merge.bottom < rowNumber || merge.value === '') return;
      place(cells, column, merge.value, this.limits);
      if (merge.right > column) (row.spans ??= []).push([column, merge.right]);
    });
  }
}

/** The row's cells, with each merged cell that `spreads` repeated over all its columns. */
export function spreadMerges(
  { cells, spans }: SheetRow,
  spreads: (cell: Cell) => boolean = () => true,
): Cell[] {
  if (!spans) return cells;
  const spread = [...cells];
  for (const [first, last] of spans) {
    const cell = cells[first] ?? '';
    if (!spreads(cell)) continue;
    while (spread.length <= last) spread.push('');
    spread.fill(cell, first, last + 1);
  }
  return spread;
}

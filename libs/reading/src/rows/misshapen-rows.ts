import { isBlank, problem, type Cell, type Problem } from '@feedwright/contracts';
import type { RowShape } from './layout';

export function hasExtraCells(cells: readonly Cell[], { least, unnamed, most }: RowShape): boolean {
  if (cells.length <= unnamed) return false;
  return cells.length > (most ?? Infinity) || cells.some((cell, column) => column >= least && !isBlank(cell));
}

export const extraCells = (cells: readonly Cell[], { least }: RowShape): Problem =>
  problem('row.extra_cells', `The row has ${cells.length} cells where ${least} are expected.`, {
    hint: cells.some((cell) => typeof cell === 'string' && cell.endsWith('\\'))
      ? "If this supplier puts a backslash before a quote inside a cell, set file.escape to '\\'."
      : 'A cell that holds the delimiter must be in quotes.',
  });

export const shortRow = (cells: number, { least }: RowShape): Problem =>
  problem('row.short', `The row has ${cells} of ${least} cells.`, {
    hint: 'The file may be cut off, or a cell with a line break may lack its quotes. An empty cell still needs its delimiter.',
  });

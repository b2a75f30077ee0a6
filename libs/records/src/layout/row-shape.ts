import { problem, type Cell, type Problem } from '@feedwright/contracts';
import { best, isBlank } from './head';
import type { RowShape } from './layout';

/** The number of cells that most rows have. */
export function usualWidth(rows: readonly Cell[][], headerWidth: number): number {
  const counts = new Map([[headerWidth, 0]]);
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  return best([...counts], ([, count]) => count)?.[0] ?? headerWidth;
}

/** `rows` are the first records. They show whether the supplier ends rows with a delimiter. */
export function rowShape(
  headers: readonly string[],
  columns: readonly number[],
  rows: readonly Cell[][],
): RowShape {
  const usual = usualWidth(rows, headers.length);
  const width = headers.length || usual;
  const named = headers.length
    ? headers.findLastIndex((header) => header !== '') + 1
    : rows.reduce(
        (most, cells) => Math.max(most, cells.slice(0, usual).findLastIndex((cell) => !isBlank(cell)) + 1),
        0,
      );
  const least = Math.max(named, ...columns.map((column) => column + 1));
  // Where the last column may be empty, a row that ends in a spare empty cell may be one that has slipped.
  const endsEmpty = rows.some((cells) => cells.length === usual && isBlank(cells[least - 1]));
  return {
    least,
    unnamed: Math.max(least, Math.min(width, usual)),
    most: endsEmpty ? Math.max(least, width, usual) : null,
  };
}

export function hasExtraCells(cells: readonly Cell[], { least, unnamed, most }: RowShape): boolean {
  if (cells.length <= unnamed) return false;
  return cells.length > (most ?? Infinity) || cells.some((cell, column) => column >= least && !isBlank(cell));
}

export const extraCells = (cells: number, { least }: RowShape): Problem =>
  problem('row.extra_cells', `The row has ${cells} cells where ${least} are expected.`, {
    hint: 'A cell that holds the delimiter must be in quotes.',
  });

export const shortRow = (cells: number, { least }: RowShape): Problem =>
  problem('row.short', `The row has ${cells} of ${least} cells.`, {
    hint: 'The file may be cut off, or a cell with a line break may lack its quotes. An empty cell still needs its delimiter.',
  });

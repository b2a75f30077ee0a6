import { isBlank, type Cell } from '@feedwright/contracts';
import type { RowShape } from '@feedwright/reading';
import { best } from './head';

/** The number of cells that most rows have. */
export function usualWidth(rows: readonly Cell[][], headerWidth: number): number {
  const counts = new Map([[headerWidth, 0]]);
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  return best([...counts], ([, count]) => count)?.[0] ?? headerWidth;
}

/** `rows` are the first records that are not ignored. They show whether the supplier ends rows with a delimiter. */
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
  const lastRead = Math.max(0, ...columns.map((column) => column + 1));
  // Some formats end the header with a remark. One row alone proves nothing, since it may have been cut off.
  const hasSpareHeader =
    rows.length > 1 && usual === named - 1 && rows.every(({ length }) => length <= usual);
  const least = Math.max(hasSpareHeader ? usual : named, lastRead);
  // Where the last column may be empty, a row that ends in a spare empty cell may be one that has slipped.
  const endsEmpty = rows.some((cells) => cells.length === usual && isBlank(cells[least - 1]));
  return {
    least,
    unnamed: Math.max(least, Math.min(width, usual)),
    most: endsEmpty ? Math.max(least, hasSpareHeader ? 0 : width, usual) : null,
  };
}

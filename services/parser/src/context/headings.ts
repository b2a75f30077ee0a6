import { isBlank, type Cell } from '@feedwright/contracts';
import { hasExtraCells, isTotalLabel, type Layout } from '@feedwright/reading';

const isText = (cell: Cell | undefined): cell is string => typeof cell === 'string' && /\p{L}/u.test(cell);

/** The column of a row's only cell with letters, or -1. */
export function onlyTextColumn(cells: readonly Cell[]): number {
  const first = cells.findIndex(isText);
  return first === cells.findLastIndex(isText) ? first : -1;
}

/** What a feed makes of one table's columns. */
export interface ColumnUses {
  read: number[];
  key: number[];
  filled: number[];
}

/**
 * Gives the function that finds the column of a row's heading, or -1. A heading has text in just one cell. It may
 * have numbers beside it, such as those of its group, where they cannot be an item's values.
 */
export function headingFinder(
  { shape, ignoreEmpty }: Layout,
  { read, key, filled }: ColumnUses,
): (cells: readonly Cell[]) => number {
  /** With its key filled down, a row needs no more than a size or a picture to be a record. */
  const continuesItem = (column: number): boolean =>
    read.includes(column) &&
    !filled.includes(column) &&
    key.some((part) => filled.includes(part)) &&
    key.every((part) => part === column || filled.includes(part));

  return (cells) => {
    const column = onlyTextColumn(cells);
    const text = cells[column];
    if (!isText(text) || continuesItem(column) || (shape && hasExtraCells(cells, shape))) return -1;
    const numbers = [...cells.keys()].filter((other) => other !== column && !isBlank(cells[other]));
    if (numbers.length === 0) return column;
    const isIgnored = ignoreEmpty.length > 0 && ignoreEmpty.every((other) => isBlank(cells[other]));
    const isNoValue = (other: number): boolean =>
      !read.includes(other) || (isIgnored && other < column && !filled.includes(other));
    return numbers.every(isNoValue) && !isTotalLabel(text.trim()) ? column : -1;
  };
}

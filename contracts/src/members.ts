import type { Cell } from './cell';

/*
 * A document's record is one row, however many elements `each` finds in it. So each path inside those elements is
 * one column, whose cell lists its value in every element. The column of the elements themselves lists their positions.
 */

const MARK = '[each]';

export const eachHeader = (path: string, inner?: string): string =>
  inner === undefined ? path + MARK : `${path}${MARK}/${inner}`;

export function splitEachHeader(header: string): { path: string; inner?: string } | undefined {
  const at = header.indexOf(MARK);
  return at < 0
    ? undefined
    : { path: header.slice(0, at), inner: header.slice(at + MARK.length + 1) || undefined };
}

/** No table can give a cell of this type, so what it holds can be trusted. */
export const membersCell = (cells: readonly Cell[]): Cell => ({
  type: 'unclear',
  value: JSON.stringify(cells),
  message: '',
  hint: '',
});

/** Undefined for a cell that is no such list. */
export function membersOf(cell: Cell = ''): Cell[] | undefined {
  if (cell === '') return [];
  // `membersCell` wrote it.
  return typeof cell === 'object' && cell.type === 'unclear' && cell.message === ''
    ? (JSON.parse(cell.value) as Cell[])
    : undefined;
}

/** The same for a path through all elements, and through any one of them by its position. */
export const pathOfAnyMember = (header: string): string => header.replaceAll(/\[(each|\d+)\]/g, '');

import type { Cell, FeedSpec, Value } from '@feedwright/contracts';
import { RESPELLED } from './evidence';
import { protectApostrophe } from './formula-guard';
import { createRowReader } from './row-reader';
import type { Interpretation } from './row-reader-types';

export const showsRespelledKey = (evidence: string): boolean => evidence.includes(RESPELLED);

/**
 * Reads a key's cells as the file stores them: `1234` for a cell that shows `AB-01234`, `'00123` with its apostrophe,
 * and the day that is written in a time with an offset. A catalog may hold its items under that spelling.
 */
export function storedKeyReader(
  { feed, ...spec }: FeedSpec,
  interpretation: Interpretation,
): (cells: readonly Cell[]) => Value[] {
  const withoutZone = { ...spec, feed: { ...feed, file: { ...feed.file, timeZone: undefined } } };
  const read = createRowReader(withoutZone, spec.catalog.key, interpretation);
  return (cells) => read(cells.map(asStored)).values;
}

function asStored(cell: Cell): Cell {
  if (typeof cell === 'string') return protectApostrophe(cell);
  return typeof cell === 'object' && cell.type === 'number' ? { type: 'number', value: cell.value } : cell;
}

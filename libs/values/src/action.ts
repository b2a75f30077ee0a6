import {
  ACTION,
  DEACTIVATE,
  feedColumns,
  problem,
  type Cell,
  type FeedSpec,
  type Problem,
} from '@feedwright/contracts';
import type { ColumnReader } from './column-reader';
import { fault } from './parser';

/** Turns the reader of the action column's words into one of what a record stores. */
export function actionReader({ feed: { action } }: FeedSpec, readWord: ColumnReader): ColumnReader {
  const unknownWord = (found: Problem): Problem =>
    fault(found.code, found.message, "Correct the cell, or add its word to the feed's action.");
  return (cell: Cell) => {
    const word = readWord(cell);
    if (word !== null && typeof word === 'object') return unknownWord(word);
    return word !== null && action?.deactivate.includes(word) ? DEACTIVATE : null;
  };
}

/**
 * A delta file that only deactivates needs no columns but its key and action. So any other that it lacks does not
 * refuse the file, and is a problem of each row that needs it.
 */
export function lackedColumns(spec: FeedSpec, names: readonly string[]): Problem[] {
  if (!names.includes(ACTION)) return [];
  return feedColumns(spec)
    .filter(([name, { optional }]) => !optional && !names.includes(name))
    .map(([field, { from = [field] }]) =>
      problem('column.missing', `The file has no column "${from.join('" or "')}", which this row needs.`, {
        field,
        column: from[0],
        hint: 'If it was renamed, add the new header to the feed. If it may be left out, mark it optional.',
      }),
    );
}

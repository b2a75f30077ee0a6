import type { Cell } from '@feedwright/contracts';
import { textAt, type Column } from './columns';
import { suggests } from './header-words';

type Rows = readonly Cell[][];

const LISTED_COLUMNS_MAX = 8;

/** Without the rows that have at most half as many cells as a full one. */
export function fullRows(columns: readonly Column[], rows: Rows): Cell[][] {
  const counts = rows.map((row) => columns.filter((column) => textAt(row, column) !== '').length);
  const usual = counts.toSorted((a, b) => a - b)[Math.floor(counts.length * 0.75)] ?? 0;
  return rows.filter((_, at) => (counts[at] ?? 0) * 2 > usual);
}

/**
 * Headings and footnotes, and the columns whose emptiness marks them. A sparse row alone proves
 * nothing, since a product may lack most values: it must also have words in just one cell, no price,
 * and a key that is empty or unlike the others.
 */
export function guessHeadings(
  columns: readonly Column[],
  rows: Rows,
  full: Rows,
  key: Column,
): { headings: Cell[][]; empty: Column[] } | undefined {
  const keys = full.map((row) => textAt(row, key)).filter(Boolean);
  const allHaveDigits = keys.every((text) => /\d/.test(text));
  const noneHasSpaces = keys.every((text) => !/\s/.test(text));
  const isFull = new Set(full);
  const headings = rows.filter((row) => {
    const text = textAt(row, key);
    return (
      !isFull.has(row) &&
      columns.filter((column) => /\p{L}/u.test(textAt(row, column))).length === 1 &&
      columns.every((column) => !suggests(column, 'money') || textAt(row, column) === '') &&
      (text === '' || (allHaveDigits && !/\d/.test(text)) || (noneHasSpaces && /\s/.test(text)))
    );
  });
  if (headings.length === 0) return undefined;

  const filledIn = (column: Column, some: Rows): number =>
    some.filter((row) => textAt(row, column) !== '').length;
  const empty = columns
    .filter((column) => column.place.at === undefined && filledIn(column, headings) === 0)
    .map((column) => ({ column, filled: filledIn(column, rows) }))
    .filter(({ filled }) => filled > 0)
    .sort((a, b) => b.filled - a.filled)
    .slice(0, LISTED_COLUMNS_MAX)
    .map(({ column }) => column);
  const ignored = rows.filter((row) => empty.every((column) => textAt(row, column) === ''));
  return empty.length >= 2 && ignored.length === headings.length ? { headings, empty } : undefined;
}

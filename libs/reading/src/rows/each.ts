import {
  cellText,
  feedColumns,
  isBlank,
  membersOf,
  problem,
  splitEachHeader,
  type Cell,
  type Problem,
} from '@feedwright/contracts';
import { membersOfArray } from '@feedwright/values';
import { keySources } from './key-sources';
import { columnName } from './layout';
import type { Rules } from './rules';

/** In one part. It bounds what one row can cost, and leaves room for every price of every variant of a product. */
export const ROW_RECORDS_MAX = 10_000;

/** What one record has of its own. */
export interface Piece {
  /** A cell for each field of the layout. */
  cells: Cell[];
  /** The column that it was taken from. */
  column: number;
}

/** Takes a row and its cells by field. */
export type RowDivider = (row: readonly Cell[], cells: readonly Cell[]) => Piece[] | Problem;

/** Gives the function that takes a row apart as the feed's `each` says, and the places of the fields that it fills. */
export function rowDivider({ spec, layout }: Pick<Rules, 'spec' | 'layout'>): {
  divide: RowDivider;
  places: number[];
} {
  const { by, columns: group, path } = spec.feed.each ?? {};
  const { fields, columns, headers, each: sources = [] } = layout;
  const [source = 0] = sources;
  const rules = new Map(feedColumns(spec));
  const placesOf = (given: string): number[] =>
    fields.flatMap((field, place) => (rules.get(field)?.from?.[0] === given ? place : []));
  const [values, names, indexes] = [placesOf('$value'), placesOf('$name'), placesOf('$index')];
  const listed = columns.flatMap((column, place) =>
    path !== undefined && splitEachHeader(headers[column] ?? '') ? place : [],
  );
  const emptyValues = new Set(
    values.flatMap((place) => rules.get(fields[place] ?? '')?.emptyValues ?? []).map(folded),
  );
  const isEmpty = (cell: Cell): boolean =>
    isBlank(cell) || (emptyValues.size > 0 && emptyValues.has(folded(cellText(cell))));
  const indexIsKey = keySources({ spec, layout }).names.some((name) =>
    indexes.includes(fields.indexOf(name)),
  );

  function pieceOf(shared: readonly Cell[], column: number, value: Cell, index: number, name = ''): Piece {
    const cells = shared.slice();
    for (const place of values) cells[place] = value;
    for (const place of names) cells[place] = name;
    for (const place of indexes) cells[place] = { type: 'number', value: String(index) };
    return { cells, column };
  }

  const atSource = (found: Problem): Problem => ({ ...found, column: columnName(headers, source) });
  const tooMany = atSource(
    problem(
      'row.too_many_records',
      `The row holds more than ${ROW_RECORDS_MAX.toLocaleString('en')} records.`,
      {
        hint: "Check the feed's each, or spread them over several rows.",
      },
    ),
  );

  const split: RowDivider = (row, cells) => {
    const cell = row[source] ?? '';
    // A document's repeated elements and arrays come as a JSON array.
    const members = typeof cell === 'string' ? (membersOfArray(cell.trim()) ?? cell.split(by ?? '')) : [cell];
    if (!Array.isArray(members)) return atSource(members);
    const all = members.map((member) => (typeof member === 'string' ? member.trim() : member));
    // Where the position is the key, a gap keeps its number and a value may come twice. Elsewhere both are slips.
    const parts = indexIsKey ? all : [...new Set(all)].filter((part) => !isEmpty(part));
    if (parts.length > ROW_RECORDS_MAX) return tooMany;
    return parts.flatMap((part, at) => (isEmpty(part) ? [] : pieceOf(cells, source, part, at + 1)));
  };

  const groupNames = Object.keys(group ?? {});
  const ofGroup: RowDivider = (row, cells) =>
    sources.flatMap((column, at) => {
      const cell = row[column] ?? '';
      return isEmpty(cell) ? [] : pieceOf(cells, column, cell, at + 1, groupNames[at]);
    });

  const notNested = atSource(
    problem('cell.several_values', `Only XML and JSON have elements at ${path}.`, {
      hint: 'Send the document itself.',
    }),
  );
  const nested: RowDivider = (row, cells) => {
    const positions = membersOf(row[source]);
    if (!positions) return notNested;
    if (positions.length > ROW_RECORDS_MAX) return tooMany;
    const lists = listed.map((place) => membersOf(cells[place]) ?? []);
    return positions.map((position, at) => {
      const piece = pieceOf(cells, source, '', Number(position));
      listed.forEach((place, list) => (piece.cells[place] = lists[list]?.[at] ?? ''));
      return piece;
    });
  };

  return {
    divide: path !== undefined ? nested : group ? ofGroup : split,
    places: [...values, ...names, ...indexes, ...listed],
  };
}

const folded = (text: string): string => text.trim().toLowerCase();

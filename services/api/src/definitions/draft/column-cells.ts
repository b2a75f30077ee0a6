import { cellText, type Cell } from '@feedwright/contracts';
import { removeGuard } from '@feedwright/values';
import type { Column } from './columns';
import { suggests } from './header-words';

/** A column's cells, with those that stand for no value set apart. */
export interface ColumnCells {
  /** Each filled cell once. */
  cells: Cell[];
  /** Those of them that hold a value, and their texts. */
  valued: Cell[];
  texts: string[];
  /** The texts of the others. */
  emptyValues: string[] | undefined;
  /** Those of them that are words, which a person should look at. */
  standIns: string[];
}

const PLACEHOLDER = /^(n\/a|n\.a\.|null|[-–—]+)$/i;
export const TWO_DECIMALS = /[.,]\d\d$/;
const SHOWN_UNIT = /(?<=\d) ?\p{L}\D*$/u;
/** More different words than this are no stand-ins for a missing number. */
const STAND_INS_MAX = 8;
/** The share of its cells that must be numbers for a column to be one of numbers, despite the others. */
export const NUMBERS_MIN = { price: 0.5, quantity: 0.7, other: 0.9 };

export const isError = (cell: Cell): boolean => typeof cell === 'object' && cell.type === 'error';
export const shownNumber = (cell: Cell): string | undefined =>
  typeof cell === 'object' && cell.type === 'number' ? cell.shown : undefined;
const textOf = (cell: Cell): string =>
  shownNumber(cell)?.replace(SHOWN_UNIT, '') ?? removeGuard(cellText(cell)).trim();

export function sortCells(column: Column, all: readonly Cell[]): ColumnCells {
  const filled = all.filter((cell) => isError(cell) || textOf(cell) !== '');
  const cells = [...new Set(filled)];
  const standIns = standInsOf(column, filled);
  const isGap = (cell: Cell): boolean =>
    isError(cell) || PLACEHOLDER.test(textOf(cell)) || standIns.includes(textOf(cell));
  const valued = cells.filter((cell) => !isGap(cell));
  return {
    cells,
    valued,
    texts: valued.map(textOf),
    emptyValues: distinctTexts(cells.filter(isGap)),
    standIns,
  };
}

/** The few words, such as `Call`, in a column that is otherwise numbers. No barcode is written as 0. */
function standInsOf(column: Column, cells: readonly Cell[]): string[] {
  const texts = cells
    .filter((cell) => !isError(cell))
    .map(textOf)
    .filter((text) => !PLACEHOLDER.test(text));
  if (suggests(column, 'gtin')) return texts.includes('0') ? ['0'] : [];
  const words = texts.filter((text) => !/\d/.test(text));
  const kind = suggests(column, 'money') ? 'price' : suggests(column, 'quantity') ? 'quantity' : 'other';
  // Among sizes such as 38 and 40, XL is a value.
  if (kind === 'other' && !texts.some((text) => TWO_DECIMALS.test(text))) return [];
  const least = NUMBERS_MIN[kind];
  const distinct = [...new Set(words)];
  return words.length <= texts.length * (1 - least) && distinct.length <= STAND_INS_MAX ? distinct : [];
}

export function distinctTexts(cells: readonly Cell[]): string[] | undefined {
  const texts = [...new Set(cells.map(textOf))].filter(Boolean);
  return texts.length > 0 ? texts : undefined;
}

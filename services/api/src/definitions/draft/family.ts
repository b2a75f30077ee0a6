import type { Cell } from '@feedwright/contracts';
import { fieldNameFor, type Column, type DraftedField } from './columns';

/** The columns and rows of the sample that fill one catalog. */
export interface Table {
  columns: Column[];
  key: Column[];
  rows: readonly Cell[][];
  /** What the feed, or its part, says besides the columns. */
  settings?: Setting[];
}

export type Setting = [key: string, value: unknown, why?: string];

/** A catalog under `also`. */
export interface Part extends Table {
  catalog: string;
  /** Among the columns. */
  parent: Column;
  /** About the key. */
  doubt?: string;
}

/** A file that fills several catalogs. */
export interface Family {
  own: Table;
  parts: Part[];
  /** What the file is, and how it is divided. */
  about: string;
  keyIsGuessed: boolean;
}

export const OWN_CATALOG = 'products';
export const TEXT: DraftedField = { type: 'text' };
export const TEXTS: DraftedField = { type: 'list', of: 'text' };

export const DELETES: Setting = ['missing', { delete: true }, 'those that a later file drops are deleted'];

/** A column that no cell of the sample stands for, under a name that none `beside` it has. */
export function addedColumn(
  name: string,
  place: Column['place'],
  type: DraftedField,
  beside: readonly Column[] = [],
): Column {
  const field = fieldNameFor(name, '', new Set(beside.map(({ field }) => field)));
  return { index: -1, label: name, field, place, type };
}

export const productColumn = (place: Column['place'], beside: readonly Column[] = []): Column =>
  addedColumn('product', place, { type: 'reference', to: OWN_CATALOG }, beside);

/** The same columns under other names, of which no two are alike. */
export function renamed(columns: readonly Column[], nameOf: (column: Column) => string): Column[] {
  const taken = new Set<string>();
  return columns.map((column) => ({ ...column, field: fieldNameFor(nameOf(column), '', taken) }));
}

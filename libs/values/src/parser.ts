import {
  problem,
  type Cell,
  type ColumnRules,
  type Field,
  type Problem,
  type ProblemCode,
} from '@feedwright/contracts';
import type { Note } from './evidence';
import type { ColumnReading } from './row-reader-types';

/** Turns a cell's trimmed text, which is never empty, into a canonical value. */
export type Parser = (text: string, cell: Cell) => string | Problem;

/** How one column is written. */
export interface Notation extends ColumnReading {
  key?: boolean;
  /** What the feed says of it. The rest is what the file showed. */
  settings?: ColumnReading;
  round?: ColumnRules['round'];
  percent?: ColumnRules['percent'];
  timeZone?: string;
  /** A person typed the value, so no feed setting can help and the canonical spelling is never in doubt. */
  literal?: boolean;
  note: Note;
}

export type FieldOf<Type extends Field['type']> = Extract<Field, { type: Type }>;

const QUOTED_CHARACTERS_MAX = 60;

/** Short, on one line, and storable whatever the cell held. */
export function quote(text: string): string {
  return JSON.stringify(
    text.length > QUOTED_CHARACTERS_MAX ? `${text.slice(0, QUOTED_CHARACTERS_MAX)}…` : text,
  );
}

export function fault(code: ProblemCode, message: string, hint: string): Problem {
  return problem(code, message, { hint });
}

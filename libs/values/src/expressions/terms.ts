import type { Field, Value } from '@feedwright/contracts';
import type { Exact } from './exact';
import { ExpressionMistake, type Node } from './syntax';

/** What each type of value is while an expression runs. Dates, timestamps and lists are their canonical texts. */
interface Held {
  number: Exact;
  text: string;
  boolean: boolean;
  date: string;
  timestamp: string;
  list: string;
}
export type ValueType = keyof Held;

/** A checked part of an expression. */
export interface Term<Type extends ValueType = ValueType> {
  /** Undefined for `null`, which fits anywhere. */
  type: Type | undefined;
  node: Node;
  /** The field or input, if the term is just its name. */
  named?: Named;
  /** Null for an empty result. */
  run(row: readonly Value[]): Held[Type] | null;
}

export interface Named {
  field: Field;
  /** Where its value is in a row. */
  place: number;
}

export interface Lookup {
  type: 'number' | 'text';
  /** Undefined for a key that it lacks. */
  get(key: string): Value | undefined;
}

/** All that an expression can reach. */
export interface Vocabulary {
  names: ReadonlyMap<string, Named>;
  lookups?: ReadonlyMap<string, Lookup>;
}

export function valueTypeOf({ type }: Field): ValueType {
  if (type === 'integer' || type === 'decimal') return 'number';
  return type === 'boolean' || type === 'date' || type === 'timestamp' || type === 'list' ? type : 'text';
}

export const TYPE_WORDS: Record<ValueType, string> = {
  number: 'a number',
  text: 'text',
  boolean: 'true or false',
  date: 'a date',
  timestamp: 'a timestamp',
  list: 'a list',
};

export function expect<Type extends ValueType>(type: Type, term: Term): Term<Type> {
  // The check on the line before is what the cast says.
  if ((term.type ?? type) === type) return term as Term<Type>;
  const { node } = term;
  const what = node.type === 'name' ? node.name : 'This';
  const advice = type === 'number' && term.named ? ' Give it "type: decimal".' : '';
  throw new ExpressionMistake(
    node.at,
    `${what} is ${TYPE_WORDS[term.type ?? type]}, where ${TYPE_WORDS[type]} is needed.${advice}`.slice(0, -1),
  );
}

/** A term of any type as text. A field keeps its own spelling, such as the zero of 12.50. */
export function spelled({ named, run }: Term): Term<'text'>['run'] {
  return named ? (row) => row[named.place] ?? null : (row) => run(row)?.toString() ?? null;
}

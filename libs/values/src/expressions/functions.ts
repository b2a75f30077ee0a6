import { EMPTY_LIST, memberOf, type Value } from '@feedwright/contracts';
import { membersOf } from '../lists';
import { quote } from '../parser';
import { compilePattern, type Pattern } from '../pattern';
import { alike, comparable, COMPARISONS, order } from './comparisons';
import { Exact, Incomputable } from './exact';
import { ExpressionMistake } from './syntax';
import { expect, spelled, valueTypeOf, type Term, type ValueType, type Vocabulary } from './terms';

type Result = Pick<Term, 'type' | 'run'>;
type Present<Type extends ValueType> = NonNullable<ReturnType<Term<Type>['run']>>;
/** The compiler has checked their number. */
type Operands = [Term, Term, Term, ...Term[]];

export interface Operation {
  /** The fewest and the most operands. */
  takes: [number, number];
  compile(operands: Operands, vocabulary: Vocabulary): Result;
}

export const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
const PLACES_MAX = 30;
/** Nested replacements could otherwise multiply a text's length again and again. */
const TEXT_CHARACTERS_MAX = 1_000_000;

function unary<From extends ValueType, To extends ValueType>(
  from: From,
  type: To,
  apply: (value: Present<From>) => Present<To>,
): Operation {
  return {
    takes: [1, 1],
    compile([operand]) {
      const { run } = expect(from, operand);
      return {
        type,
        run(row) {
          const value = run(row);
          return value === null ? null : apply(value);
        },
      };
    },
  };
}

/** Empty if either side is. */
function ofBoth<Type extends ValueType, Output>(
  { run: left }: Term<Type>,
  { run: right }: Term<Type>,
  apply: (a: Present<Type>, b: Present<Type>) => Output,
): (row: readonly Value[]) => Output | null {
  return (row) => {
    const a = left(row);
    const b = a === null ? null : right(row);
    return a === null || b === null ? null : apply(a, b);
  };
}

const arithmetic = (apply: (a: Exact, b: Exact) => Exact): Operation => ({
  takes: [2, 2],
  compile: ([a, b]) => ({ type: 'number', run: ofBoth(expect('number', a), expect('number', b), apply) }),
});

const comparison = (operator: string, holds: (order: number) => boolean): Operation => ({
  takes: [2, 2],
  compile(operands) {
    const [a, b] = comparable(operands, { ordered: operator !== '=' && operator !== '!=' }) as Operands;
    return { type: 'boolean', run: ofBoth(a, b, (left, right) => holds(order(left, right))) };
  },
});

/** The compiler gives the list's members as further operands. */
const membership = (wanted: boolean): Operation => ({
  takes: [2, Infinity],
  compile(operands) {
    const [sought, ...members] = comparable(operands, { ordered: false }) as Operands;
    return {
      type: 'boolean',
      run(row) {
        const value = sought.run(row);
        if (value === null) return null;
        for (const { run } of members) {
          const member = run(row);
          if (member !== null && order(value, member) === 0) return wanted;
        }
        return !wanted;
      },
    };
  },
});

/** For `'x' in tags`. */
export const listMembership = (wanted: boolean): Operation => ({
  takes: [2, 2],
  compile([given, operand]) {
    const { named, node, run: listOf } = expect('list', operand);
    if (named?.field.type !== 'list') throw new ExpressionMistake(node.at, 'Name a list here');
    const field = memberOf(named.field);
    const member = { type: valueTypeOf(field), node, named: { ...named, field }, run: () => null };
    const [, sought] = comparable([member, given], { ordered: false }) as Operands;
    return {
      type: 'boolean',
      run(row) {
        const [value, list] = [sought.run(row), listOf(row)];
        if (value === null || list === null) return null;
        const equals = (text: string): boolean =>
          typeof value === 'object'
            ? PLAIN_NUMBER.test(text) && value.compare(Exact.of(text)) === 0
            : text === String(value);
        return membersOf(list).some(equals) === wanted;
      },
    };
  },
});

/** As in SQL, a side that settles the result does so even if the other is empty. The right one then never runs. */
const logic = (settling: boolean): Operation => ({
  takes: [2, 2],
  compile([a, b]) {
    const [left, right] = [expect('boolean', a).run, expect('boolean', b).run];
    return {
      type: 'boolean',
      run(row) {
        const first = left(row);
        if (first === settling) return settling;
        const second = right(row);
        return second === settling || first !== null ? second : null;
      },
    };
  },
});

const extreme = (direction: 1 | -1): Operation => ({
  takes: [2, Infinity],
  compile: (operands) =>
    comparable(operands, { ordered: true }).reduce((best, next) => ({
      ...best,
      run: ofBoth(best, next, (a, b) => (order(b, a) * direction > 0 ? b : a)),
    })),
});

const typeOfAny = (terms: Term[]): Term['type'] => terms.find(({ type }) => type)?.type;

function quoted({ node }: Term, what: string): string {
  if (node.type === 'text') return node.text;
  throw new ExpressionMistake(node.at, `Write ${what} here, in quotes`);
}

function patternOf(term: Term): Pattern {
  const source = quoted(term, 'a pattern');
  try {
    return compilePattern(source);
  } catch (error) {
    throw new ExpressionMistake(term.node.at, `This pattern cannot be used: ${(error as Error).message}`);
  }
}

function checkLength(characters: number): void {
  if (characters > TEXT_CHARACTERS_MAX) throw new Incomputable('A text grows too long');
}

const WHOLE = Exact.of('1');
const TEN = Exact.of('10');

/** An ending of 0.99 comes once in each 1, and one of 9.90 once in each 10. */
function withEnding(price: Exact, ending: Exact): Exact {
  if (ending.sign < 0 || price.sign < 0) throw new Incomputable('A price with an ending cannot be negative');
  let period = WHOLE;
  while (period.compare(ending) <= 0) period = period.times(TEN);
  const above = price.minus(ending);
  return (period === WHOLE ? above.ceil() : above.dividedBy(period).ceil().times(period)).plus(ending);
}

export const OPERATORS: Record<string, Operation> = {
  '+': arithmetic((a, b) => a.plus(b)),
  '-': arithmetic((a, b) => a.minus(b)),
  '*': arithmetic((a, b) => a.times(b)),
  '/': arithmetic((a, b) => a.dividedBy(b)),
  negate: unary('number', 'number', (value) => value.negated()),
  ...Object.fromEntries(
    Object.entries(COMPARISONS).map(([name, { holds }]) => [name, comparison(name, holds)]),
  ),
  in: membership(true),
  'not in': membership(false),
  and: logic(false),
  or: logic(true),
  not: unary('boolean', 'boolean', (value) => !value),
};

export const FUNCTIONS: Record<string, Operation> = {
  if: {
    takes: [3, 3],
    compile([condition, ...branches]) {
      const test = expect('boolean', condition).run;
      const [then, otherwise] = alike(branches) as Operands;
      return {
        type: typeOfAny([then, otherwise]),
        run(row) {
          const holds = test(row);
          return holds === null ? null : (holds ? then : otherwise).run(row);
        },
      };
    },
  },
  coalesce: {
    takes: [2, Infinity],
    compile(operands) {
      const terms = alike(operands);
      return {
        type: typeOfAny(terms),
        run(row) {
          for (const { run } of terms) {
            const value = run(row);
            if (value !== null && value !== '') return value;
          }
          return null;
        },
      };
    },
  },
  empty: {
    takes: [1, 1],
    compile([{ type, run }]) {
      const nothing = type === 'list' ? EMPTY_LIST : '';
      return { type: 'boolean', run: (row) => (run(row) ?? nothing) === nothing };
    },
  },
  concat: {
    takes: [1, Infinity],
    compile(operands) {
      const parts = operands.map(spelled);
      return {
        type: 'text',
        run(row) {
          let text = '';
          for (const part of parts) text += part(row) ?? '';
          checkLength(text.length);
          return text || null;
        },
      };
    },
  },
  upper: unary('text', 'text', (text) => text.toUpperCase()),
  lower: unary('text', 'text', (text) => text.toLowerCase()),
  replace: {
    takes: [3, 3],
    compile(operands) {
      const runs = operands.map((operand) => expect('text', operand).run);
      return {
        type: 'text',
        run(row) {
          const [text = null, sought = null, instead = null] = runs.map((run) => run(row));
          if (text === null || sought === null || instead === null) return null;
          const pieces = sought === '' ? [text] : text.split(sought);
          checkLength(text.length + (pieces.length - 1) * (instead.length - sought.length));
          return pieces.join(instead) || null;
        },
      };
    },
  },
  matches: {
    takes: [2, 2],
    compile(operands, vocabulary) {
      const pattern = patternOf(operands[1]);
      return unary('text', 'boolean', (text) => pattern.test(text)).compile(operands, vocabulary);
    },
  },
  min: extreme(-1),
  max: extreme(1),
  abs: unary('number', 'number', (value) => (value.sign < 0 ? value.negated() : value)),
  round: {
    takes: [1, 2],
    compile(operands, vocabulary) {
      const node = operands.at(1)?.node;
      const places = !node ? 0 : node.type === 'number' ? Number(node.text) : NaN;
      if (node && !(Number.isInteger(places) && places <= PLACES_MAX))
        throw new ExpressionMistake(node.at, `Write the number of places here, from 0 to ${PLACES_MAX}`);
      return unary('number', 'number', (value) => value.round(places)).compile(operands, vocabulary);
    },
  },
  ceil: unary('number', 'number', (value) => value.ceil()),
  floor: unary('number', 'number', (value) => value.floor()),
  ending: arithmetic(withEnding),
  lookup: {
    takes: [2, 3],
    compile(operands, { lookups }) {
      const name = quoted(operands[0], "the lookup's name");
      const lookup = lookups?.get(name);
      if (!lookup) throw new ExpressionMistake(operands[0].node.at, `There is no lookup "${name}" here`);
      const keyOf = spelled(operands[1]);
      const fallback = operands.length > 2 ? expect(lookup.type, operands[2]).run : undefined;
      return {
        type: lookup.type,
        run(row) {
          const key = keyOf(row);
          const found = key === null ? undefined : lookup.get(key);
          if (typeof found === 'string') return lookup.type === 'number' ? Exact.of(found) : found;
          if (fallback) return fallback(row);
          // An empty price would pass for a cell to keep, and the old price would stay unnoticed.
          if (key !== null) throw new Incomputable(`The lookup ${name} has no value for ${quote(key)}`);
          return null;
        },
      };
    },
  },
};

import {
  feedColumns,
  fieldOfColumn,
  type FeedSpec,
  type Field,
  type FrozenLookup,
} from '@feedwright/contracts';
import {
  compileExpression,
  ExpressionMistake,
  pointAt,
  valueTypeOf,
  type Expression,
  type Lookup,
  type Vocabulary,
} from './expressions';
import { TYPE_WORDS } from './expressions/terms';

/** A feed's expressions, checked. Their rows have a value for each of `names`. */
export interface Formulas {
  where?: Expression;
  computed: Map<string, Expression>;
  /** The names that these depend on and then themselves, each after all that it needs. */
  inOrder(wanted: readonly string[]): string[];
  /** With the path of each in the feed's definition. A feed with mistakes reads no file. */
  mistakes: { path: string[]; message: string }[];
}

/** `names` are some of `feedColumns`. Any other of those is an optional column that the file lacks, and is empty. */
export function compileFormulas(spec: Omit<FeedSpec, 'basis'>, names?: readonly string[]): Formulas {
  const columns = feedColumns(spec);
  const placed = names ?? columns.map(([name]) => name);
  const vocabulary: Vocabulary = {
    names: new Map(
      columns.map(([name]) => [name, { field: fieldOfColumn(spec, name), place: placed.indexOf(name) }]),
    ),
    lookups: new Map(Object.entries(spec.lookups ?? {}).map(([name, frozen]) => [name, lookupOf(frozen)])),
  };
  const mistakes: Formulas['mistakes'] = [];
  const pathOf = (name: string): string[] => [
    name in spec.catalog.fields ? 'columns' : 'inputs',
    name,
    'compute',
  ];

  function checked(path: string[], source: string, compile: () => Expression): Expression | undefined {
    try {
      return compile();
    } catch (error) {
      if (!(error instanceof ExpressionMistake)) throw error;
      return void mistakes.push({ path, message: pointAt(source, error) });
    }
  }

  const computed = new Map<string, Expression>();
  for (const [name, { compute }] of columns) {
    if (compute === undefined) continue;
    const expression = checked(pathOf(name), compute, () =>
      fitting(compileExpression(compute, vocabulary), fieldOfColumn(spec, name)),
    );
    if (expression) computed.set(name, expression);
  }
  const { where: condition } = spec.feed;
  const where =
    condition === undefined
      ? undefined
      : checked(['where'], condition, () => compileExpression(condition, vocabulary, 'boolean'));

  function inOrder(wanted: readonly string[], onCircle?: (circle: string[]) => void): string[] {
    const done = new Set<string>();
    function visit(name: string, path: string[]): void {
      if (path.includes(name)) return onCircle?.([...path.slice(path.indexOf(name)), name]);
      if (done.has(name)) return;
      for (const needed of computed.get(name)?.names ?? []) visit(needed, [...path, name]);
      done.add(name);
    }
    for (const name of wanted) visit(name, []);
    return [...done];
  }
  inOrder([...computed.keys()], (circle) => {
    const advice = circle.length === 2 ? " Read the file's column as an input with another name." : '';
    mistakes.push({
      path: pathOf(circle[0] ?? ''),
      message: `It depends on itself: ${circle.join(' → ')}.${advice}`,
    });
  });
  return { where, computed, inOrder, mistakes };
}

/** Text can spell a date, and a number can be a code. But text where a number belongs is a forgotten type. */
function fitting(expression: Expression, field: Field): Expression {
  const [given, wanted] = [expression.type, valueTypeOf(field)];
  if (!given || given === wanted || wanted === 'text' || (given === 'text' && wanted !== 'number'))
    return expression;
  throw new ExpressionMistake(0, `This gives ${TYPE_WORDS[given]}, but the field is ${field.type}`);
}

export function lookupOf({ type, entries }: FrozenLookup): Lookup {
  let values: Map<string, string | null> | undefined;
  return { type, get: (key) => (values ??= new Map(entries)).get(lookupKey(key)) };
}

/** Keys are compared as a file's keys are: trimmed, and with accents in one spelling. */
export const lookupKey = (text: string): string => text.trim().normalize('NFC');

/** A lookup holds numbers if all its values are. With a leading zero, a value is a code. */
export function freezeValues(values: Record<string, string>): FrozenLookup {
  const isNumeric = Object.values(values).every((value) => /^-?(0|[1-9]\d*)(\.\d+)?$/.test(value));
  return {
    type: isNumeric ? 'number' : 'text',
    entries: Object.entries(values).map(([key, value]) => [lookupKey(key), value]),
  };
}

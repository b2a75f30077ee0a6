import type { Problem, Value } from '@feedwright/contracts';
import { closest } from 'fastest-levenshtein';
import { fault, quote } from '../parser';
import { Exact, Incomputable } from './exact';
import { FUNCTIONS, listMembership, OPERATORS, PLAIN_NUMBER } from './functions';
import { ExpressionMistake, parseExpression, type Node } from './syntax';
import {
  expect,
  spelled,
  valueTypeOf,
  type Named,
  type Term,
  type ValueType,
  type Vocabulary,
} from './terms';

export interface Expression {
  source: string;
  tree: Node;
  /** Undefined if it is always empty. */
  type: ValueType | undefined;
  /** The fields and inputs that it reads, in the order of their first mention. */
  names: string[];
  /** Takes canonical values and gives one; a number has the decimals that it needs. */
  evaluate(row: readonly Value[]): Value | Problem;
  /** For a problem: `cost / per, where cost is "10.00" and per is empty`. */
  explain(row: readonly Value[]): string;
}

/** Checks an expression once, so that no row can meet an unknown name or a wrong type. Throws ExpressionMistake. */
export function compileExpression(source: string, vocabulary: Vocabulary, wanted?: ValueType): Expression {
  const tree = parseExpression(source, (word) => vocabulary.names.has(word));
  const used = new Map<string, Named>();
  const term = compile(tree, vocabulary, used);
  const run = spelled(wanted ? expect(wanted, term) : term);

  function explain(row: readonly Value[]): string {
    const inputs = [...used].map(
      ([name, { place }]) => `${name} is ${row[place] ? quote(row[place]) : 'empty'}`,
    );
    return inputs.length > 0 ? `${source}, where ${inputs.join(' and ')}` : source;
  }

  return {
    source,
    tree,
    type: term.type,
    names: [...used.keys()],
    explain,
    evaluate(row) {
      try {
        return run(row) || null;
      } catch (error) {
        if (!(error instanceof Incomputable)) throw error;
        return fault(
          'row.expression',
          `${error.message} in ${explain(row)}.`,
          'Correct the row, or provide for it in the expression or the lookup.',
        );
      }
    },
  };
}

/** The message, then the expression with a mark under the place. */
export function pointAt(source: string, { at, message }: ExpressionMistake): string {
  const from = Math.max(0, at - 60);
  return `${message}:\n    ${source.slice(from, at + 40).replace(/\s/g, ' ')}\n    ${' '.repeat(at - from)}^`;
}

function compile(node: Node, vocabulary: Vocabulary, used: Map<string, Named>): Term {
  switch (node.type) {
    case 'number': {
      const number = Exact.of(node.text);
      return { type: 'number', node, run: () => number };
    }
    case 'text':
      return { type: 'text', node, run: () => node.text };
    case 'constant':
      return { type: node.value === null ? undefined : 'boolean', node, run: () => node.value };
    case 'list':
      throw new ExpressionMistake(node.at, 'A list belongs after "in"');
    case 'name': {
      const named = vocabulary.names.get(node.name);
      if (!named) throw unknown(node, 'field or input', [...vocabulary.names.keys()]);
      used.set(node.name, named);
      return { type: valueTypeOf(named.field), node, named, run: reader(named) };
    }
    case 'call': {
      const operation = looksInField(node)
        ? listMembership(node.name === 'in')
        : [OPERATORS, FUNCTIONS].find((table) => Object.hasOwn(table, node.name))?.[node.name];
      if (!operation) throw unknown(node, 'function', Object.keys(FUNCTIONS));
      const operands = operandsOf(node).map((operand) => compile(operand, vocabulary, used));
      const [fewest, most] = operation.takes;
      if (operands.length < fewest || operands.length > most) {
        const count =
          fewest === most ? fewest : most === Infinity ? `at least ${fewest}` : `${fewest} or ${most}`;
        throw new ExpressionMistake(
          node.at,
          `${node.name} takes ${count}, and is given ${operands.length} values`,
        );
      }
      // Each operation reads only as many as it takes.
      const { type, run } = operation.compile(operands as [Term, Term, Term], vocabulary);
      return { type, node, run };
    }
  }
}

type Call = Extract<Node, { type: 'call' }>;

const isMembership = ({ name }: Call): boolean => name === 'in' || name === 'not in';
const looksInField = (call: Call): boolean => isMembership(call) && call.operands[1]?.type === 'name';

function operandsOf(call: Call): Node[] {
  const { operands } = call;
  const [sought, list] = operands;
  if (!isMembership(call) || looksInField(call) || !sought || !list) return operands;
  if (list.type === 'list' && list.members.length > 0) return [sought, ...list.members];
  throw new ExpressionMistake(list.at, "Write a list here, such as ['a', 'b']");
}

function reader({ field, place }: Named): Term['run'] {
  const type = valueTypeOf(field);
  return (row) => {
    const value = row[place] ?? null;
    if (value === null || (type !== 'number' && type !== 'boolean')) return value;
    if (type === 'boolean') return value === 'true';
    // Plain SQL can store NaN and Infinity.
    if (!PLAIN_NUMBER.test(value)) throw new Incomputable(`${quote(value)} is not a number`);
    return Exact.of(value);
  };
}

function unknown(
  { at, name }: { at: number; name: string },
  kind: string,
  known: string[],
): ExpressionMistake {
  const nearest = known.length > 0 ? `. The nearest is ${closest(name, known)}` : '';
  return new ExpressionMistake(at, `There is no ${kind} "${name}" here${nearest}`);
}

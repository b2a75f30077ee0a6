import type { CatalogDefinition, Problem, Value } from '@feedwright/contracts';
import { compileExpression, type Expression } from './expressions';
import { COMPARISONS } from './expressions/comparisons';
import type { Node } from './expressions/syntax';
import { fault, quote } from './parser';

export interface Rule {
  /** The fields that it reads. */
  names: string[];
  /** It cannot be broken while any of them is empty. */
  needsEveryValue: boolean;
  /** Only a result of false breaks a rule. An empty one does not, as with a CHECK in SQL. */
  check(values: readonly Value[]): Problem | undefined;
}

/** `fields` name the values that `check` is given. Throws ExpressionMistake. */
export function compileRule(
  source: string,
  catalog: Pick<CatalogDefinition, 'fields'>,
  fields: readonly string[],
): Rule {
  const names = new Map(
    Object.entries(catalog.fields).map(([name, field]) => [name, { field, place: fields.indexOf(name) }]),
  );
  const expression = compileExpression(source, { names }, 'boolean');
  const [field = null] = expression.names;
  return {
    names: expression.names,
    needsEveryValue: passesOnEmpty(expression.tree),
    check(values) {
      const result = expression.evaluate(values);
      if (result === null || result === 'true') return undefined;
      if (typeof result === 'object') return { ...result, field };
      const valueOf = (name: string): string => quote(values[fields.indexOf(name)] ?? '');
      const message = inWords(expression, valueOf) ?? `This breaks the rule ${expression.explain(values)}.`;
      return { ...fault('row.rule', message, 'Correct one of these values.'), field };
    },
  };
}

const EMPTY_IF_ANY_OPERAND_IS = [...Object.keys(COMPARISONS), '+', '-', '*', 'not', 'matches'];

const passesOnEmpty = (node: Node): boolean =>
  node.type !== 'call' || (EMPTY_IF_ANY_OPERAND_IS.includes(node.name) && node.operands.every(passesOnEmpty));

/** The usual rule compares two fields, and reads better as a sentence. */
function inWords({ tree }: Expression, valueOf: (name: string) => string): string | undefined {
  if (tree.type !== 'call') return undefined;
  const [left, right] = tree.operands;
  const words = COMPARISONS[tree.name]?.words;
  if (!words || left?.type !== 'name' || right?.type !== 'name') return undefined;
  return `${left.name} is ${valueOf(left.name)}, but must be ${words} ${right.name}, which is ${valueOf(right.name)}.`;
}

/** The rules as far as a row alone can break them. An empty or absent cell may leave a stored value in place. */
export function rowRules(
  catalog: CatalogDefinition,
  fields: readonly string[],
  isComputed: (name: string) => boolean,
): Rule['check'][] {
  return catalog.rules.flatMap((source): Rule['check'][] => {
    const { names, check } = compileRule(source, catalog, fields);
    const places = names.map((name) => fields.indexOf(name));
    if (places.includes(-1)) return [];
    // A problem of a computed field has no column, which is what keeps its message from suppliers.
    const field = names.find(isComputed);
    return [
      (values) => {
        const broken = places.every((place) => values[place] !== null) ? check(values) : undefined;
        return broken && field ? { ...broken, field } : broken;
      },
    ];
  });
}

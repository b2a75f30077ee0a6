import type { CatalogDefinition, Field, Problem, Value } from '@feedwright/contracts';
import { compareValues } from './compare-values';
import { fault, quote } from './parser';

const OPERATORS: Record<string, { words: string; holds: (order: number) => boolean }> = {
  '<': { words: 'less than', holds: (order) => order < 0 },
  '<=': { words: 'at most', holds: (order) => order <= 0 },
  '>': { words: 'more than', holds: (order) => order > 0 },
  '>=': { words: 'at least', holds: (order) => order >= 0 },
  '=': { words: 'equal to', holds: (order) => order === 0 },
  '!=': { words: 'different from', holds: (order) => order !== 0 },
};

export function parseRule(rule: string): { left: string; operator: string; right: string } {
  const [left = '', operator = '', right = ''] = rule.split(' ');
  return { left, operator, right };
}

export function canCompare(left: Field, operator: string, right: Field): boolean {
  const [a, b] = [left, right].map(({ type }) =>
    type === 'integer'
      ? 'decimal'
      : ['decimal', 'date', 'timestamp', 'boolean'].includes(type)
        ? type
        : 'text',
  );
  return a === b && (operator === '=' || operator === '!=' || (a !== 'text' && a !== 'boolean'));
}

export type RuleCheck = (values: readonly Value[]) => Problem | undefined;

/** The catalog's rules whose two fields are both in the row. A rule says nothing about an empty cell. */
export function ruleChecks(catalog: CatalogDefinition, fields: readonly string[]): RuleCheck[] {
  return catalog.rules.map(parseRule).flatMap(({ left, operator, right }): RuleCheck[] => {
    const [leftAt, rightAt] = [fields.indexOf(left), fields.indexOf(right)];
    const [field, comparison] = [catalog.fields[left], OPERATORS[operator]];
    if (!field || !comparison || leftAt < 0 || rightAt < 0) return [];
    return [
      (values) => {
        const a = values[leftAt];
        const b = values[rightAt];
        if (!a || !b || comparison.holds(compareValues(field, a, b))) return undefined;
        const message = `${left} is ${quote(a)}, but must be ${comparison.words} ${right}, which is ${quote(b)}.`;
        return { ...fault('row.rule', message, 'Correct one of the two.'), field: left };
      },
    ];
  });
}

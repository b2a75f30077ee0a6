import { readLiteral } from '../literal';
import type { Exact } from './exact';
import { ExpressionMistake } from './syntax';
import { expect, TYPE_WORDS, type Term } from './terms';

export const COMPARISONS: Record<string, { words: string; holds(order: number): boolean }> = {
  '<': { words: 'less than', holds: (order) => order < 0 },
  '<=': { words: 'at most', holds: (order) => order <= 0 },
  '>': { words: 'more than', holds: (order) => order > 0 },
  '>=': { words: 'at least', holds: (order) => order >= 0 },
  '=': { words: 'equal to', holds: (order) => order === 0 },
  '!=': { words: 'different from', holds: (order) => order !== 0 },
};

type Present = NonNullable<ReturnType<Term['run']>>;

/** For two values of one type. Dates and timestamps have a fixed width, so they sort as text. */
export const order = (a: Present, b: Present): number =>
  typeof a === 'object' ? a.compare(b as Exact) : a < b ? -1 : Number(a > b);

/** Checks that the terms are of one type, and reads a quoted text beside a date as one. */
export function alike(terms: readonly Term[]): Term[] {
  const model =
    terms.find(({ named }) => named) ??
    terms.find(({ type, node }) => type && node.type !== 'text') ??
    terms.find(({ type }) => type);
  const type = model?.type;
  if (!type) return [...terms];
  return terms.map((term) => {
    const { node } = term;
    if (node.type !== 'text' || (type !== 'date' && type !== 'timestamp')) return expect(type, term);
    const read = readLiteral({ type, owner: 'supplier' }, node.text);
    if ('problem' in read) throw new ExpressionMistake(node.at, read.problem.message.replace(/\.$/, ''));
    return { type, node, run: () => read.value };
  });
}

/** The same for terms that are to be compared, which refuses a comparison that no row could pass. */
export function comparable(terms: readonly Term[], { ordered }: { ordered: boolean }): Term[] {
  const field = terms.find(({ named }) => named)?.named?.field;
  for (const { node, type } of terms) {
    if (!type || (node.type === 'text' && node.text === ''))
      throw new ExpressionMistake(node.at, 'A comparison with nothing is never true. Write empty(…)');
    if (node.type === 'text' && field?.type === 'enum' && !field.values.includes(node.text))
      throw new ExpressionMistake(node.at, `"${node.text}" is not one of ${field.values.join(', ')}`);
  }
  const checked = alike(terms);
  const [{ type, node, named } = { type: undefined }] = checked;
  if (ordered && node && (type === 'text' || type === 'boolean' || type === 'list')) {
    const advice = type === 'text' && named ? '. If it holds numbers, give it "type: decimal"' : '';
    throw new ExpressionMistake(node.at, `This is ${TYPE_WORDS[type]}, which has no order${advice}`);
  }
  return checked;
}

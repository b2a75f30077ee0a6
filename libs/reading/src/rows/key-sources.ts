import { identityOf, type Cell } from '@feedwright/contracts';
import { compileFormulas, createRowReader } from '@feedwright/values';
import { CONSTANT } from './layout';
import type { Rules } from './rules';

interface Sources {
  names: string[];
  columns: number[];
}

/** These fields and all that they are computed from, in the layout's order, with the column of each. */
export function sourcesOf(
  { spec, layout }: Pick<Rules, 'spec' | 'layout'>,
  fields: readonly string[],
): Sources {
  const needed = compileFormulas(spec).inOrder(fields);
  const names = layout.fields.filter((name) => needed.includes(name));
  return { names, columns: names.map((name) => layout.columns[layout.fields.indexOf(name)] ?? CONSTANT) };
}

export const keySources = (rules: Pick<Rules, 'spec' | 'layout'>): Sources =>
  sourcesOf(rules, rules.spec.catalog.key);

/** Gives the function that takes a cell for each of `keySources`, and gives the identity if it can be read. */
export function keyReader(rules: Rules): (cells: readonly Cell[]) => string | undefined {
  const { spec, interpretation } = rules;
  const unfiltered = { ...spec, feed: { ...spec.feed, where: undefined } };
  const read = createRowReader(unfiltered, keySources(rules).names, interpretation);
  const identity = identityOf(spec.catalog);
  return (cells) => {
    const { keyReadable, values } = read(cells);
    return keyReadable ? identity(values) : undefined;
  };
}

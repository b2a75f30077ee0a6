import { compileFormulas } from '@feedwright/values';
import { CONSTANT } from './layout';
import type { Rules } from './rules';

/** The key fields and all that they are computed from, in the layout's order, with the column of each. */
export function keySources({ spec, layout }: Pick<Rules, 'spec' | 'layout'>): {
  names: string[];
  columns: number[];
} {
  const needed = compileFormulas(spec).inOrder(spec.catalog.key);
  const names = layout.fields.filter((name) => needed.includes(name));
  return { names, columns: names.map((name) => layout.columns[layout.fields.indexOf(name)] ?? CONSTANT) };
}

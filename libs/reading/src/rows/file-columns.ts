import {
  eachHeader,
  feedColumns,
  OWN_TEXT,
  parsePath,
  readsCell,
  type ColumnRules,
  type FeedSpec,
} from '@feedwright/contracts';

/** Starts the names under which the columns that `each` takes apart are looked for. */
export const EACH_SOURCE = '$each';

/** All that is looked for in a file: `feedColumns` with their paths as the record has them, then the sources of `each`. */
export function fileColumns(spec: FeedSpec): [name: string, rules: ColumnRules][] {
  const columns = feedColumns(spec);
  if (!spec.feed.each) return columns;
  const { split, columns: group = {}, path } = spec.feed.each;
  const sources = path === undefined ? (split ? [split] : Object.values(group)) : [[eachHeader(path)]];
  return [
    ...columns.map(([name, rules]): [string, ColumnRules] => [
      name,
      path === undefined ? rules : inElement(path, name, rules),
    ]),
    ...sources.map((from, at): [string, ColumnRules] => [`${EACH_SOURCE}${at}`, { from }]),
  ];
}

function inElement(path: string, name: string, rules: ColumnRules): ColumnRules {
  if (rules.from?.[0] === '$value') return { ...rules, from: [eachHeader(path, OWN_TEXT)] };
  if (!readsCell(rules)) return rules;
  const xmlSteps = parsePath(path, '/')?.steps.length ?? 1;
  const toRecord = '../'.repeat(xmlSteps > 1 ? xmlSteps : (parsePath(path, '.')?.steps.length ?? 1));
  const from = (rules.from ?? [name]).map((header) => {
    if (header.startsWith(toRecord)) return header.slice(toRecord.length);
    return /^(\/|\$\.)/.test(header) ? header : eachHeader(path, header);
  });
  return { ...rules, from };
}

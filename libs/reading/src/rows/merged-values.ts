import { feedColumns, storedFields, type FeedSpec, type Problem, type Value } from '@feedwright/contracts';
import { emptyResult, rowRules } from '@feedwright/values';
import type { Rules } from './rules';

/** Under `onDuplicate: merge`, the fields that need a value in only one of an item's rows, with the problem if none has it. */
export function awaitedFields(spec: FeedSpec): Map<string, Problem> {
  const { key, belongsTo, fields } = spec.catalog;
  const awaited = new Map<string, Problem>();
  if (spec.feed.onDuplicate !== 'merge') return awaited;
  for (const [name, rules] of feedColumns(spec)) {
    const field = fields[name];
    const lack = field && !key.includes(name) && name !== belongsTo && emptyResult(field, rules);
    if (lack) awaited.set(name, { ...lack, field: name });
  }
  return awaited;
}

/** The spec under which a single row is read, in which those fields may be empty. */
export function specOfRow(spec: FeedSpec): FeedSpec {
  const awaited = awaitedFields(spec);
  if (awaited.size === 0) return spec;
  const columns = feedColumns(spec)
    .filter(([name]) => name in spec.catalog.fields)
    .map(([name, rules]) => [name, awaited.has(name) ? { ...rules, onEmpty: 'keep' } : rules]);
  return { ...spec, feed: { ...spec.feed, columns: Object.fromEntries(columns) } };
}

/** Gives the function that judges an item whose rows have been merged. */
export function mergedItemChecker({ spec, layout }: Rules): (values: readonly Value[]) => Problem[] {
  const fields = storedFields(spec, layout.fields);
  const awaited = awaitedFields(spec);
  const checks = rowRules(spec.catalog, fields, (name) => spec.feed.columns?.[name]?.compute !== undefined);
  return (values) => [
    ...fields.flatMap((field, place) => (values[place] === null && awaited.get(field)) || []),
    ...checks.flatMap((check) => check(values) ?? []),
  ];
}

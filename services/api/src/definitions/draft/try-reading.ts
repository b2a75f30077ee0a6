import {
  feedSchema,
  type Cell,
  type ColumnRules,
  type FeedSpec,
  type Field,
  type FileSettings,
  type Problem,
  type Value,
} from '@feedwright/contracts';
import { createRowReader, interpret, type ColumnReading, type EvidenceCount } from '@feedwright/values';

export interface Trial {
  values: Value[];
  problems: Problem[];
  proved: ColumnReading;
}

export interface TrialOptions {
  key?: boolean;
  rules?: ColumnRules;
  file?: FileSettings;
}

const FEED = feedSchema.parse({ catalog: 'trial', mode: 'partial' });

/** Reads one column with the importer's own rules, so that a draft never promises what an import refuses. */
export function tryReading(
  field: Field,
  cells: readonly Cell[],
  { key, rules = {}, file = {} }: TrialOptions,
): Trial {
  const spec: FeedSpec = {
    catalog: { key: key ? ['value'] : [], fields: { value: field }, publish: [], rules: [] },
    feed: { ...FEED, file, columns: { value: rules } },
    basis: '',
  };
  const firstPass = createRowReader(spec, ['value'], {});
  const evidence = cells.map((cell, at): EvidenceCount => ({
    evidence: firstPass([cell]).evidence,
    rows: 1,
    firstRow: at + 1,
  }));
  const { interpretation, problems } = interpret(spec, ['value'], evidence);
  const read = createRowReader(spec, ['value'], interpretation);
  const results = cells.map((cell) => read([cell]));
  return {
    values: results.map(({ values }) => values[0] ?? null),
    problems: [...problems, ...results.flatMap((result) => result.problems)],
    proved: interpretation['value'] ?? {},
  };
}

import type { CatalogDefinition, ColumnRules } from '@feedwright/client';
import { listed } from '../words/figures';
import type { Mapping } from './mapping';
import type { SampleColumn } from './sample';

export type Filling = { letter: string } | { value: string };

/** A person's choices for a catalog that exists. A suggestion is not in here until they have taken it. */
export interface Matching {
  sources: Record<string, Filling | undefined>;
  updatesOnly: boolean;
  mayShareColumns: boolean;
}

export const NO_MATCHES: Matching = { sources: {}, updatesOnly: false, mayShareColumns: false };

export const columnFor = (source: Filling | undefined, columns: SampleColumn[]): SampleColumn | undefined =>
  source && 'letter' in source ? columns.find(({ letter }) => letter === source.letter) : undefined;

export const unfilledRequired = ({ fields, key }: CatalogDefinition, { sources }: Matching): string[] =>
  Object.entries(fields).flatMap(([name, { required, owner }]) =>
    required && owner !== 'shop' && !key.includes(name) && !sources[name] ? name : [],
  );

export function sharedColumns({ sources }: Matching, columns: SampleColumn[]): string[] {
  return columns.flatMap((column) => {
    const fields = Object.keys(sources).filter((field) => columnFor(sources[field], [column]));
    return fields.length > 1
      ? `“${column.label}” fills ${listed(fields)}. Change one, or say that this is meant.`
      : [];
  });
}

export function mappingOfMatches(
  catalog: CatalogDefinition,
  matching: Matching,
  columns: SampleColumn[],
): Mapping {
  const { sources, updatesOnly, mayShareColumns } = matching;
  const filled = Object.entries(sources).flatMap(([field, source]): [string, ColumnRules][] => {
    const rules = source && 'value' in source ? source : columnFor(source, columns)?.rules;
    return rules ? [[field, rules]] : [];
  });
  const unfilled = unfilledRequired(catalog, matching);
  return {
    catalog,
    columns: Object.fromEntries(filled),
    operation: updatesOnly && unfilled.length > 0 ? 'update' : 'upsert',
    obstacles: [
      ...catalog.key
        .filter((field) => !sources[field])
        .map((field) => `Choose a column for ${field}: it identifies each item.`),
      ...(updatesOnly ? [] : unfilled).map(
        (field) => `Choose a column for ${field}: no new item can do without it.`,
      ),
      ...filled
        .filter(([, { value }]) => value === '')
        .map(([field]) => `Type the fixed value for ${field}.`),
      ...(mayShareColumns ? [] : sharedColumns(matching, columns)),
    ],
  };
}

import { ACTION, actionField } from './action';
import type { CatalogDefinition, Field } from './catalog';
import type { ColumnRules, FeedDefinition } from './feed';
import { keyFieldOfPrevious, previousKeyColumns, previousOf } from './previous-key';

/** A lookup's content when an import read it. */
export interface FrozenLookup {
  type: 'number' | 'text';
  entries: [key: string, value: string | null][];
}

/** All that is needed to read a feed's files. */
export interface FeedSpec {
  /** Narrowed to what the real columns can hold. */
  catalog: CatalogDefinition;
  feed: FeedDefinition;
  /** A regular expression for a character that the database's encoding lacks. */
  unstorable?: string;
  /** By name. They are no part of the basis, so a plan keeps the rates that it was made with. */
  lookups?: Record<string, FrozenLookup>;
  /** Only if the feed reads `$file`. */
  fileName?: string;
  /** The catalogs under `also`, parents first. They share this spec's basis, lookups and file name. */
  parts?: FeedSpec[];
  /** A hash over the definitions and the tables' shapes. A plan is void once its basis changes. */
  basis: string;
}

type Definitions = Pick<FeedSpec, 'catalog' | 'feed'>;

/** What a row has beside its cells. A column may take one as `from`, and an expression may name it. */
export const CONTEXT_NAMES = ['$file', '$sheet', '$heading'];

/** What `each` gives a record. They are used in the same ways. */
export const EACH_NAMES = ['$value', '$name', '$index'];

export const eachNames = ({ each }: FeedDefinition): string[] =>
  each ? ['$value', each.columns ? '$name' : '$index'] : [];

/** All that a feed reads or computes of a row: the key fields, the other fields in the catalog's order, and then the inputs. */
export function feedColumns({ catalog, feed }: Definitions): [name: string, rules: ColumnRules][] {
  const fields = [...new Set([...catalog.key, ...Object.keys(catalog.fields)])].flatMap(
    (name): [string, ColumnRules][] => {
      const fillsByName =
        catalog.key.includes(name) || (!feed.columns && catalog.fields[name]?.owner !== 'shop');
      const rules = feed.columns?.[name] ?? (fillsByName ? {} : undefined);
      return rules ? [[name, rules]] : [];
    },
  );
  for (const [field, from] of previousKeyColumns(catalog, feed)) {
    const { pad, extract } = feed.columns?.[field] ?? {};
    fields.push([previousOf(field), { from, pad, extract, optional: true, onEmpty: 'keep' }]);
  }
  if (feed.action) fields.push([ACTION, { from: feed.action.from }]);
  const named = [...fields, ...Object.entries(feed.inputs ?? {})];
  const expressions = [feed.where, ...named.map(([, { compute }]) => compute)].join(' ');
  const context = [...CONTEXT_NAMES, ...eachNames(feed)].filter((name) => expressions.includes(name));
  return [...named, ...context.map((name): [string, ColumnRules] => [name, { from: [name] }])];
}

/** The field with this name, or the one as which an input is read. */
export function fieldOfColumn({ catalog, feed }: Definitions, name: string): Field {
  const {
    type = name === '$index' ? 'integer' : 'text',
    required,
    scale,
    min,
    max,
    pattern,
  } = feed.inputs?.[name] ?? {};
  if (name === ACTION && feed.action) return actionField(feed.action);
  const ofKey = catalog.fields[keyFieldOfPrevious(name) ?? ''];
  // An old key need not meet the rules for today's.
  if (ofKey)
    return ofKey.type === 'text' ? { type: 'text', owner: 'supplier' } : { ...ofKey, required: false };
  // `define` refuses the settings that the type does not have.
  return catalog.fields[name] ?? ({ type, owner: 'supplier', required, scale, min, max, pattern } as Field);
}

/** Those of the names that a record keeps, which leaves out the inputs. */
export const storedFields = ({ catalog }: Pick<FeedSpec, 'catalog'>, names: readonly string[]): string[] =>
  names.filter((name) => Object.hasOwn(catalog.fields, name) || name === ACTION || keyFieldOfPrevious(name));

export const readsFileName = ({ from }: ColumnRules): boolean => from?.[0] === '$file';

/** False for a value that the file has no column for. */
export const readsCell = (rules: ColumnRules): boolean =>
  rules.value === undefined &&
  rules.compute === undefined &&
  ![...CONTEXT_NAMES, ...EACH_NAMES].includes(rules.from?.[0] ?? '');

import type { CatalogDefinition } from './catalog';
import type { ColumnRules, FeedDefinition } from './feed';

/** All that is needed to read a feed's files. */
export interface FeedSpec {
  /** Narrowed to what the real columns can hold. */
  catalog: CatalogDefinition;
  feed: FeedDefinition;
  /** A regular expression for a character that the database's encoding lacks. */
  unstorable?: string;
  /** A hash over these and the table's shape. A plan is void once its basis changes. */
  basis: string;
}

/** The fields that a feed fills, key fields first and the rest in the catalog's order. */
export function feedColumns({
  catalog,
  feed,
}: Omit<FeedSpec, 'basis'>): [field: string, rules: ColumnRules][] {
  return [...new Set([...catalog.key, ...Object.keys(catalog.fields)])].flatMap((name) => {
    const fillsByName =
      catalog.key.includes(name) || (!feed.columns && catalog.fields[name]?.owner !== 'shop');
    const rules = feed.columns?.[name] ?? (fillsByName ? {} : undefined);
    return rules ? [[name, rules]] : [];
  });
}

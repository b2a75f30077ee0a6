import { z } from 'zod';
import { catalogSchema, type CatalogDefinition } from './catalog';
import { feedSchema, type ColumnRules, type FeedDefinition } from './feed';
import { plainName } from './names';
import { subscriberSchema } from './subscriber';

export * from './catalog';
export * from './feed';
export * from './names';
export * from './source';
export * from './subscriber';

export const definitionSchema = z.strictObject({
  catalogs: z.record(plainName, catalogSchema).default({}),
  feeds: z.record(plainName, feedSchema).default({}),
  subscribers: z.record(plainName, subscriberSchema).default({}),
});
export type Definition = z.output<typeof definitionSchema>;

/** All that is needed to read a feed's files. */
export interface FeedSpec {
  /** Narrowed to what the real columns can hold. */
  catalog: CatalogDefinition;
  feed: FeedDefinition;
  /** A hash over both and the table's shape. A plan is void once its basis changes. */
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

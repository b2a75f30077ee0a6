import { fieldOfPart, parentOf, splitField, type FeedSpec } from '@feedwright/contracts';
import type { Layout } from './layout';
import type { Rules } from './rules';

/** The rules for one of the catalogs that a file fills. The feed's own catalog is a part too, the first. */
export interface PartRules extends Rules {
  /** Only for the catalogs under `also`. */
  catalog?: string;
  /** The place of the part that its items belong to, or -1. */
  parent: number;
  hasChildren: boolean;
}

export function rulesByPart(rules: Omit<Rules, 'interpretation'> & Partial<Rules>): PartRules[] {
  const { spec, layout, interpretation = {}, corrections } = rules;
  const { lookups, fileName, parts = [] } = spec;
  const specs: FeedSpec[] = [spec, ...parts.map((part) => ({ ...part, lookups, fileName }))];
  const parents = specs.map(({ catalog }) =>
    specs.findIndex(({ feed }) => feed.catalog === parentOf(catalog)),
  );
  return specs.map((own, place) => {
    const catalog = place === 0 ? undefined : own.feed.catalog;
    return {
      spec: own,
      layout: layoutOfPart(layout, place),
      interpretation: ofPart(catalog, interpretation),
      corrections,
      catalog,
      parent: parents[place] ?? -1,
      hasChildren: parents.includes(place),
    };
  });
}

function layoutOfPart(layout: Layout, place: number): Layout {
  const own = layout.parts?.[place - 1];
  return own ? { ...layout, each: undefined, parts: undefined, ...own } : layout;
}

/** A part's field as the whole import names it. */
export const nameInFile = ({ catalog }: Pick<PartRules, 'catalog'>, field: string): string =>
  catalog === undefined ? field : fieldOfPart(catalog, field);

/** Of entries by such names, those of one part, by its own names. */
export function ofPart<Entry>(
  catalog: string | undefined,
  all: Record<string, Entry>,
): Record<string, Entry> {
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, entry]) => {
      const named = splitField(name);
      return named.catalog === catalog ? [[named.field, entry]] : [];
    }),
  );
}

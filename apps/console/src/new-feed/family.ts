import type { CatalogDefinition, Definition, Draft, FeedDefinition } from '@feedwright/client';
import type { Mapping } from './mapping';
import { draftedFeed } from './sample';

/** The drafted catalogs besides the feed's own. */
export const draftedParts = (draft: Draft): string[] => Object.keys(draftedFeed(draft)?.also ?? {});

/** The parts refer to the feed's own fields, so these are taken as drafted. */
export function mappingOfFamily(draft: Draft): Mapping | undefined {
  const feed = draftedFeed(draft);
  const catalog = feed?.also && draft.definition.catalogs[feed.catalog];
  return catalog && { catalog, columns: feed.columns ?? {}, operation: feed.operation, obstacles: [] };
}

/** Under another name than the drafted one, the parts are named after it, so that a second shop can have them too. */
export function catalogName(draft: Draft, drafted: string, ownName: string): string {
  const own = draftedFeed(draft)?.catalog;
  if (drafted === own) return ownName;
  return ownName === own ? drafted : `${ownName}_${drafted}`;
}

/** The parts' catalogs, and the feed's `also`, for a catalog of this name. */
export function partsFor(
  draft: Draft,
  ownName: string,
): Pick<Definition, 'catalogs'> & Pick<FeedDefinition, 'also'> {
  const nameOf = (drafted: string): string => catalogName(draft, drafted, ownName);
  const relinked = (catalog: CatalogDefinition): CatalogDefinition => ({
    ...catalog,
    fields: Object.fromEntries(
      Object.entries(catalog.fields).map(([name, field]) => [
        name,
        field.type === 'reference' && typeof field.to === 'string'
          ? { ...field, to: nameOf(field.to) }
          : field,
      ]),
    ),
  });
  const also = draftedFeed(draft)?.also;
  const catalogs = Object.entries(draft.definition.catalogs).filter(([name]) =>
    draftedParts(draft).includes(name),
  );
  return {
    catalogs: Object.fromEntries(catalogs.map(([name, catalog]) => [nameOf(name), relinked(catalog)])),
    also: also && Object.fromEntries(Object.entries(also).map(([name, part]) => [nameOf(name), part])),
  };
}

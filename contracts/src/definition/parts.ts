import type { CatalogDefinition } from './catalog';
import type { FeedDefinition } from './feed';

/** The catalogs that this one's references point at. */
export const referredCatalogs = (catalog: CatalogDefinition | undefined): string[] =>
  Object.values(catalog?.fields ?? {}).flatMap((field) =>
    field.type === 'reference' && typeof field.to === 'string' ? field.to : [],
  );

/** A whole feed for each catalog under `also`. Each comes after those that it belongs or refers to. */
export function partsOf(feed: FeedDefinition, catalogs: Record<string, CatalogDefinition>): FeedDefinition[] {
  const waiting = new Map(Object.entries(feed.also ?? {}));
  const { supplier, mode, operation, lookups, file, onInvalid, approval, batchRows } = feed;
  const parts: FeedDefinition[] = [];
  function place(catalog: string): void {
    const own = waiting.get(catalog);
    if (!own) return;
    waiting.delete(catalog);
    referredCatalogs(catalogs[catalog]).forEach(place);
    parts.push({
      catalog,
      supplier,
      mode,
      operation,
      lookups,
      file,
      onInvalid,
      approval,
      batchRows,
      ...own,
      // Merging loses no value. Taking the first or last row does, so a part must ask for that itself.
      onDuplicate: own.onDuplicate ?? (feed.onDuplicate === 'merge' ? 'merge' : 'reject'),
      missing: own.missing ?? { afterFiles: feed.missing.afterFiles, set: {} },
      guards: { ...feed.guards, maxJump: {}, ...own.guards },
    });
  }
  [...waiting.keys()].forEach(place);
  return parts;
}

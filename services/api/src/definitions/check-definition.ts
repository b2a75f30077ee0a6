import {
  ancestorsOf,
  partsOf,
  type Definition,
  type FeedDefinition,
  type FeedSpec,
} from '@feedwright/contracts';
import { checkCatalog } from './check-catalog';
import { checkBelongsTo } from './check-family';
import { checkFeed, checkFileSettings } from './check-feed';
import { checkShaping } from './check-offers';
import { checkEach, checkPart } from './check-parts';
import { Checks } from './checks';
import type { Mistake } from './mistakes';

/** The rules across keys. Give it the stored definitions merged with the new ones, and each feed's lookups. */
export function checkDefinition(
  whole: Definition,
  lookups: ReadonlyMap<string, FeedSpec['lookups']> = new Map(),
): Mistake[] {
  const checks = new Checks();
  const soundFields = new Map<string, Set<string>>();
  for (const [name, catalog] of Object.entries(whole.catalogs)) {
    const before = checks.mistakes.length;
    checkCatalog(checks.at('catalogs', name), catalog, whole);
    checkBelongsTo(checks.at('catalogs', name), name, whole);
    const sound = new Set(Object.keys(catalog.fields));
    for (const { path } of checks.mistakes.slice(before))
      if (path[2] === 'fields') sound.delete(String(path[3]));
    soundFields.set(name, sound);
  }

  for (const [name, feed] of Object.entries(whole.feeds)) {
    const place = checks.at('feeds', name);
    checkFileSettings(place.at('file'), feed.file);
    for (const [header, pattern] of Object.entries(feed.ignoreRows?.matching ?? {})) {
      place.at('ignoreRows', 'matching', header).pattern(pattern);
    }
    const catalog = place.at('catalog').find('catalog', feed.catalog, whole.catalogs);
    if (!catalog) continue;
    function checkFilling(at: Checks, spec: Pick<FeedSpec, 'catalog' | 'feed'>): void {
      checkFeed(at, spec.feed, spec.catalog, soundFields.get(spec.feed.catalog) ?? new Set());
      checkEach(at, spec, spec.feed !== feed);
      // A stored feed's lookup table may be out of order, which must not stop the definition of others.
      if (!feed.lookups || lookups.has(name))
        checkShaping(at, { ...spec, lookups: lookups.get(name) }, whole);
    }
    checkFilling(place, { catalog, feed });
    for (const part of partsOf(feed, whole.catalogs)) {
      const at = place.at('also', part.catalog);
      const filled = at.find('catalog', part.catalog, whole.catalogs);
      if (!filled) continue;
      checkPart(at, { catalog: filled, feed: part }, feed, catalog);
      checkFilling(at, { catalog: filled, feed: part });
    }
  }
  checkSuppliers(checks, whole);

  for (const [name, subscriber] of Object.entries(whole.subscribers)) {
    const place = checks.at('subscribers', name);
    const catalog = place.at('catalog').find('catalog', subscriber.catalog, whole.catalogs);
    if (catalog)
      subscriber.fields?.forEach((field, index) => place.at('fields', index).field(field, catalog));
  }
  return checks.mistakes;
}

function checkSuppliers(checks: Checks, { catalogs, feeds }: Definition): void {
  const snapshots = new Map<string, string>();
  const fillings = Object.entries(feeds).flatMap(([name, feed]) =>
    // A part that names the feed's own catalog has its mistake already.
    [feed, ...partsOf(feed, catalogs).filter(({ catalog }) => catalog !== feed.catalog)].map(
      (filling): [string, FeedDefinition] => [name, filling],
    ),
  );
  for (const [name, { catalog, mode, supplier = name }] of fillings) {
    const only = catalogs[ancestorsOf(catalog, catalogs).at(-1) ?? catalog]?.table?.supplier;
    if (only !== undefined && only !== supplier) {
      checks
        .at('feeds', name, 'supplier')
        .fail(`The table holds only the items of "${only}", but this feed's supplier is "${supplier}".`);
    }
    if (mode !== 'snapshot') continue;
    const scope = `${catalog} ${supplier}`;
    const other = snapshots.get(scope);
    if (other === undefined) snapshots.set(scope, name);
    else {
      checks
        .at('feeds', name, 'mode')
        .fail(
          `${other} is already the snapshot feed of "${supplier}" in ${catalog}, and two would ` +
            "deactivate each other's items. Make one of them partial.",
        );
    }
  }
}

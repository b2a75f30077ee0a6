import {
  ancestorsOf,
  parentOf,
  type CatalogDefinition,
  type Definition,
  type FeedDefinition,
} from '@feedwright/contracts';
import type { Checks } from './checks';

export function checkBelongsTo(checks: Checks, name: string, { catalogs }: Definition): void {
  const catalog = catalogs[name];
  if (catalog?.belongsTo === undefined) return;
  const place = checks.at('belongsTo');
  const field = place.field(catalog.belongsTo, catalog);
  if (!field) return;
  if (parentOf(catalog) === undefined) {
    place.fail(
      `${catalog.belongsTo} must be a reference to a catalog, such as { type: reference, to: products }.`,
    );
    return;
  }
  const ancestors = ancestorsOf(name, catalogs);
  if (ancestors.includes(name))
    place.fail(`A catalog cannot belong to itself: ${[name, ...ancestors].join(' belongs to ')}.`);
  const fieldPlace = checks.at('fields', catalog.belongsTo);
  if (field.owner !== 'supplier') fieldPlace.at('owner').fail("An item's parent is the supplier's to name.");
  if (field.required === false) fieldPlace.at('required').fail('Every item must have its parent.');
  if (catalog.table?.supplier !== undefined)
    checks.at('table', 'supplier').fail("Each item takes its parent's supplier. Leave this out.");
}

export function checkMissing(checks: Checks, feed: FeedDefinition, catalog: CatalogDefinition): void {
  const { missing } = feed;
  const { belongsTo = '' } = catalog;
  if (feed.columns?.[belongsTo]?.onEmpty === 'clear')
    checks.at('columns', belongsTo, 'onEmpty').fail('Every item must have its parent.');
  if (!missing.delete) return;
  if (feed.action)
    checks
      .at('missing', 'delete')
      .fail('A file with an action column lists changes, so nothing is missing from it.');
  if (catalog.belongsTo === undefined) {
    checks
      .at('missing', 'delete')
      .fail(`Only items that belong to another are ever deleted, and ${feed.catalog} has no belongsTo.`);
  }
  if (Object.keys(missing.set).length > 0)
    checks.at('missing', 'set').fail('A deleted item keeps no values. Give either set or delete.');
  if (catalog.belongsTo !== undefined && feed.columns && !(catalog.belongsTo in feed.columns)) {
    if (!catalog.key.includes(catalog.belongsTo))
      checks.at('columns').fail(`Fill ${catalog.belongsTo}, which says whose items the file lists.`);
  }
}

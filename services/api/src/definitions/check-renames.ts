import { offersOf, ownKeyFields, type CatalogDefinition, type FeedDefinition } from '@feedwright/contracts';
import type { Checks } from './checks';

export function checkIdentifyBy(checks: Checks, catalog: CatalogDefinition): void {
  const { identifyBy: name, key } = catalog;
  if (name === undefined) return;
  const place = checks.at('identifyBy');
  const field = place.field(name, catalog);
  if (!field) return;
  if (key.length === 1 && key.includes(name))
    place.fail(
      `${name} is the key. Name a field that stays the same when the key changes, such as the GTIN.`,
    );
  else if (!['text', 'gtin', 'integer'].includes(field.type))
    place.fail(`Only a text, gtin or integer field can identify an item, and ${name} is ${field.type}.`);
  else if (field.owner === 'shop') place.fail(`${name} belongs to the shop, so no file has it.`);
}

export function checkPreviousKey(checks: Checks, feed: FeedDefinition, catalog: CatalogDefinition): void {
  const { previousKey } = feed;
  if (!previousKey) return;
  const [place, own] = [checks.at('previousKey'), ownKeyFields(catalog)];
  if (offersOf(feed) !== undefined)
    place.fail('A feed that merges offers has no file to name an old key. Give its catalog identifyBy.');
  if (!Array.isArray(previousKey)) {
    for (const name of Object.keys(previousKey).filter((field) => !catalog.key.includes(field)))
      place.at(name).fail(`${name} is no part of the key, which is ${catalog.key.join(', ')}.`);
  } else if (own.length !== 1) {
    place.fail(
      `Say which field of the key the column is for, such as { ${catalog.key.at(-1)}: ${previousKey[0]} }.`,
    );
  }
}

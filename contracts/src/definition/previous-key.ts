import type { CatalogDefinition } from './catalog';
import type { FeedDefinition } from './feed';

/** A record keeps the old value of a key field under this prefix. No field's name has a space. */
const PREVIOUS = 'previous ';

export const previousOf = (field: string): string => PREVIOUS + field;

export const keyFieldOfPrevious = (name: string): string | undefined =>
  name.startsWith(PREVIOUS) ? name.slice(PREVIOUS.length) : undefined;

/** The key fields that a bare header in `previousKey` may stand for. A parent has a `previousKey` of its own. */
export const ownKeyFields = ({ key, belongsTo }: CatalogDefinition): string[] =>
  key.filter((field) => field !== belongsTo);

/** The key fields whose old values a feed's files name, each with its headers. */
export function previousKeyColumns(
  catalog: CatalogDefinition,
  { previousKey = {} }: FeedDefinition,
): [field: string, headers: string[]][] {
  return Array.isArray(previousKey)
    ? [[ownKeyFields(catalog)[0] ?? '', previousKey]]
    : Object.entries(previousKey);
}

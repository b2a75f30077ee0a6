import { fieldRenames, type CatalogDefinition } from '@feedwright/contracts';
import type { Mistake } from './mistakes';

/** Each `renamedFrom` must leave no doubt about whose values a field has, however often it is applied. */
export function renameMistakes(
  name: string,
  catalog: CatalogDefinition,
  stored: CatalogDefinition['fields'] = {},
): Mistake[] {
  const renames = fieldRenames(catalog);
  function faultOf(from: string, to: string): string | undefined {
    if (Object.hasOwn(catalog.fields, from))
      return `The field ${from} is still defined. Remove it, or this line.`;
    if (renames.get(from) !== to) return `Another field is renamed from ${from} too.`;
    if (Object.hasOwn(stored, from) && Object.hasOwn(stored, to))
      return `Both ${from} and ${to} exist. Remove one of them first.`;
    return undefined;
  }
  return Object.entries(catalog.fields).flatMap(([to, { renamedFrom }]) => {
    const message = renamedFrom && faultOf(renamedFrom, to);
    return message ? [{ path: ['catalogs', name, 'fields', to, 'renamedFrom'], message }] : [];
  });
}

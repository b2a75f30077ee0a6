import {
  jsonTextOf,
  membersWriter,
  writtenFields,
  type Change,
  type LineFormat,
  type Run,
} from '@feedwright/catalog';
import type { ItemEventData, Value } from '@feedwright/contracts';
import { inOnePiece } from './cloud-event';

export interface ItemJson {
  /** The key that keeps an item's events in order. */
  keyOf(key: readonly string[]): string;
  /** An event's `data`. `details` are the members that only its type has. */
  dataOf(key: readonly string[], version: number, details: string, published: readonly Value[]): string;
}

/** Writes one supplier's items as text, which takes half the time of building objects to stringify. */
export function itemJson(
  { types, key: keyNames, publish }: LineFormat,
  { tenant, catalog, supplier }: Pick<ItemEventData, 'tenant' | 'catalog' | 'supplier'>,
): ItemJson {
  const keyFields = keyNames.map((name) => ({ type: types[name] ?? 'text' }));
  const [keyMembers, publishedMembers] = [membersWriter(types, keyNames), membersWriter(types, publish)];
  const keyStart = `[${JSON.stringify(supplier)}`;
  const dataStart = inOnePiece(JSON.stringify({ tenant, catalog, supplier }).slice(0, -1), ',"key":{');
  return {
    keyOf(key) {
      let text = keyStart;
      keyFields.forEach((field, part) => (text += `,${jsonTextOf(field, key[part] ?? null)}`));
      return `${text}]`;
    },
    dataOf: (key, version, details, published) =>
      `${dataStart}${keyMembers(key)}},"version":${version},${details},"values":{${publishedMembers(published)}}}`,
  };
}

/** Gives the function that writes a change's details. Neighbours mostly have the same, so it keeps the last. */
export function changeDetailsWriter({
  importId,
  layout,
}: Pick<Run, 'importId' | 'layout'>): (change: Change) => string {
  const keyMembers = membersWriter(layout.types, layout.key);
  let fields: string[] | undefined;
  let details = '';
  return (change) => {
    const { renamed, renamedTo } = change;
    // Under its new key an item has got all its values, as a new one has.
    const written = renamed ? Object.keys(renamed.values).map((field) => ({ field })) : writtenFields(change);
    if (fields?.length !== written.length || written.some(({ field }, place) => field !== fields?.[place])) {
      fields = written.map(({ field }) => field);
      details = JSON.stringify({ importId, fields }).slice(1, -1);
    }
    if (renamed) return `${details},"renamedFrom":{${keyMembers(renamed.from)}}`;
    return renamedTo ? `${details},"renamedTo":{${keyMembers(renamedTo)}}` : details;
  };
}

import { Refusal, type Page } from '@feedwright/contracts';

export interface Paging {
  after?: string;
  limit: number;
}

/** Makes a page from up to `limit + 1` found items; the extra one only shows that there are more. */
export function pageOf<Item>(found: { item: Item; cursor: readonly string[] }[], limit: number): Page<Item> {
  const last = found.length > limit ? found[limit - 1] : undefined;
  return {
    items: found.slice(0, limit).map(({ item }) => item),
    next: last ? Buffer.from(last.cursor.join('\0')).toString('base64url') : null,
  };
}

export const DIGITS = /^\d{1,9}$/;

export function readCursor(cursor: string | undefined, parts: number, shape?: RegExp): string[] | undefined {
  if (cursor === undefined) return undefined;
  const values = Buffer.from(cursor, 'base64url').toString().split('\0');
  if (values.length === parts && values.every((value) => shape?.test(value) ?? true)) return values;
  throw new Refusal('request.invalid', 'This cursor does not come from this list.');
}

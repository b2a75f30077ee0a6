import { Refusal, type Page } from '@feedwright/contracts';

export const notACursor = (): Refusal =>
  new Refusal('request.invalid', '"after" is not a cursor of this list.');

/** The cursor of a list that never changes is a place in it. */
export function offsetOf(after = '0'): number {
  if (!/^\d{1,9}$/.test(after)) throw notACursor();
  return Number(after);
}

export function sliceOf<Item>(all: Item[], after: string | undefined, limit: number): Page<Item> {
  const end = offsetOf(after) + limit;
  return { items: all.slice(end - limit, end), next: end < all.length ? String(end) : null };
}

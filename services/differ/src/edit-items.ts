import { fetchItems, ItemEdit, type Change } from '@feedwright/catalog';
import type { PlanContext } from './proposal';

/** Looks up the item of each wish and lets `apply` edit it. `apply` may give a rejection instead. */
export async function editItems<Wish extends { key: string[] }>(
  { tx, scope }: PlanContext,
  wishes: readonly Wish[],
  apply: (edit: ItemEdit, wish: Wish) => Change | undefined,
  fields?: string[],
): Promise<Change[]> {
  const { model } = scope.table;
  const nextItem = await fetchItems(
    tx,
    scope,
    wishes.map(({ key }) => model.identityOf(key)),
    fields,
  );
  return wishes.flatMap((wish) => {
    const edit = new ItemEdit(model, nextItem(), wish.key);
    return apply(edit, wish) ?? edit.finish(null) ?? [];
  });
}

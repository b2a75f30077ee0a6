import { ItemEdit, lookUpItems, NO_ITEM, type Change } from '@feedwright/catalog';
import type { PlanContext } from './proposal';

/** Looks up the item of each wish and lets `apply` edit it. `apply` may give a rejection instead. */
export async function editItems<Wish extends { key: string[] }>(
  { tx, scope }: PlanContext,
  wishes: readonly Wish[],
  apply: (edit: ItemEdit, wish: Wish) => Change | undefined,
): Promise<Change[]> {
  const { model } = scope.table;
  const items = await lookUpItems(
    tx,
    scope,
    wishes.map(({ key }) => model.identityOf(key)),
  );
  return wishes.flatMap((wish, place) => {
    const edit = new ItemEdit(model, items[place] ?? NO_ITEM, wish.key);
    return apply(edit, wish) ?? edit.finish(null) ?? [];
  });
}

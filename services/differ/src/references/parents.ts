import { inBatches, lookUpItems, readScope } from '@feedwright/catalog';
import { isGivenUp, type PlanContext } from '../proposal';

/** For a child catalog, a function that gives those of some keys that one of the supplier's parents has, or will have. */
export async function parentFinder(
  context: PlanContext,
): Promise<((keys: string[]) => Promise<string[]>) | undefined> {
  const { tx, scope } = context;
  const { parent, link } = scope.table.family;
  if (!parent) return undefined;
  const { model } = parent;
  const parents = await readScope(tx, parent, scope.supplier);
  return async (keys) => {
    const [found, others]: [string[], string[]] = [[], []];
    for (const key of keys) {
      const identity = model.identityOf([key]);
      if (context.adds?.(parent.catalog.name, identity)) found.push(key);
      else if (!isGivenUp(context, parent.catalog.name, identity)) others.push(key);
    }
    for (const batch of inBatches(others)) {
      const items = await lookUpItems(
        tx,
        parents,
        batch.map((key) => model.identityOf([key])),
        [],
      );
      for (const [place, key] of batch.entries()) {
        const values = items[place]?.values;
        // Through a link the key is read back as the parent spells it, so another spelling would never be settled.
        if (values && (!link || model.keyOf(values)[0] === key)) found.push(key);
      }
    }
    return found;
  };
}

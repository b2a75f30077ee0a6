import { inBatches } from '@feedwright/catalog';
import { feedColumns, storedFields, type Value } from '@feedwright/contracts';
import { createRowReader, protectApostrophe } from '@feedwright/values';
import { mergeAll } from './merge';
import { mergedSpec } from './merged-file';
import type { Merging } from './open-merge';

export interface ExpectedProduct {
  key: string[];
  /** Undefined if the feed has no say in it. */
  active?: boolean;
  values: [field: string, value: Value][];
}

const BATCH_PRODUCTS = 1_000;

/** What every product should be, worked out afresh from all offers. Left out are the invalid and the `unmerged` ones. */
export async function* expectedProducts(
  merging: Merging,
  unmerged: ReadonlySet<string>,
): AsyncIterable<ExpectedProduct[]> {
  const { products, stored } = await mergeAll(merging);
  const spec = mergedSpec(merging.spec, merging.offers.definition, true);
  const names = feedColumns(spec).map(([name]) => name);
  const read = createRowReader(spec, names, {});
  const places = names.map((name) => merging.rules.cells.get(name) ?? -1);
  const fields = storedFields(spec, names);
  const isSnapshot = spec.feed.mode === 'snapshot';

  const expected: ExpectedProduct[] = [];
  for (const [id, product] of products) {
    const { key } = product;
    const merged = product.result();
    if (merged ?? product.fault !== undefined) stored.delete(id);
    if (!merged || product.fault !== undefined || unmerged.has(id)) continue;
    const { values, problems } = read(
      places.map((place, at) => protectApostrophe(key[at] ?? merged[place] ?? '')),
    );
    if (problems.length > 0) continue;
    const supplied = fields
      .map((field, at): [string, Value] => [field, values[at] ?? null])
      .slice(key.length)
      .filter(([field, value]) => value !== null || spec.feed.columns?.[field]?.onEmpty === 'clear');
    expected.push({ key, active: isSnapshot || undefined, values: supplied });
    if (expected.length === BATCH_PRODUCTS) yield expected.splice(0);
  }
  for (const [id, { key, active }] of isSnapshot ? stored : [])
    if (active && !unmerged.has(id)) expected.push({ key, active: false, values: [] });
  yield* inBatches(expected);
}

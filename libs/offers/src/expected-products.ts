import { feedColumns, storedFields, type Value } from '@feedwright/contracts';
import { createRowReader, protectApostrophe } from '@feedwright/values';
import { mergeAll } from './merge';
import type { MergeRecord } from './merge-record';
import { mergedSpec } from './merged-file';
import type { Merging } from './open-merge';
import { storedKeys } from './product-keys';
import { findUnmerged } from './unmerged';

export interface ExpectedProduct {
  key: string[];
  /** Undefined if the feed has no say in it. */
  active?: boolean;
  values: [field: string, value: Value][];
}

/**
 * What every product should be after the last merge, worked out afresh from all offers. Left out are the invalid
 * ones, and those that the next merge is going to see to. Nothing if that may be any.
 */
export async function expectedProducts(
  merging: Merging,
  record: MergeRecord,
): Promise<ExpectedProduct[] | undefined> {
  const behind = (await findUnmerged(merging, record)).products;
  if (!behind) return undefined;
  const { products } = await mergeAll(merging);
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
    if (!merged && product.fault === undefined) products.delete(id);
    if (!merged || product.fault !== undefined || behind.has(id)) continue;
    const { values, problems } = read(
      places.map((place, at) => protectApostrophe(key[at] ?? merged[place] ?? '')),
    );
    if (problems.length > 0) continue;
    const supplied = fields
      .map((field, at): [string, Value] => [field, values[at] ?? null])
      .slice(key.length)
      .filter(([field, value]) => value !== null || spec.feed.columns?.[field]?.onEmpty === 'clear');
    expected.push({ key, active: isSnapshot || undefined, values: supplied });
  }
  for (const [id, { key, active }] of isSnapshot ? await storedKeys(merging) : [])
    if (active && !products.has(id) && !behind.has(id)) expected.push({ key, active: false, values: [] });
  return expected;
}

import { pendingTransactions, readNetWrites } from '@feedwright/catalog';
import { changedOffers } from './changed-offers';
import { moveOffers } from './merge';
import { owedProducts, type MergeRecord } from './merge-record';
import { offerId, OfferIndex } from './offer-index';
import type { Merging } from './open-merge';
import { ancestorsOf } from './parents';
import { readOfferScopes } from './read-offers';

/** Looking up more changed offers than this would keep a page waiting. */
const CHANGES_MAX = 10_000;

export interface Unmerged {
  /** With the changed offers at their new products, unless there are too many. */
  index: OfferIndex;
  /** The products that a merge has still to write. Undefined if that may be any. */
  products?: Set<string>;
}

/** What has happened to the offers and has not reached the products, whether it is history yet or not. */
export async function findUnmerged(merging: Merging, record: MergeRecord): Promise<Unmerged> {
  const { tx } = merging;
  const index = new OfferIndex(tx, record.id);
  const changed =
    record.basis === merging.basis && (await changedOffers(merging, record.revisions, CHANGES_MAX));
  if (!changed) return { index };
  for (const table of ancestorsOf(merging.offers))
    for (const scope of await readOfferScopes(merging, table))
      if ((await pendingTransactions(tx, scope)).length > 0) return { index };
  for (const scope of await readOfferScopes(merging)) {
    for await (const writes of readNetWrites(tx, scope, await pendingTransactions(tx, scope))) {
      for (const { identity } of writes) changed.add(offerId(scope.id, identity));
      if (changed.size > CHANGES_MAX) return { index };
    }
  }
  const { ids } = await moveOffers(merging, index, changed);
  const owed = await owedProducts(tx, record);
  return owed ? { index, products: new Set([...ids, ...owed]) } : { index };
}

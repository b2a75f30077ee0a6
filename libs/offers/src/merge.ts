import { NewIndex, NO_PRODUCT, OfferIndex, type IndexChanges } from './offer-index';
import { OfferPiles } from './offer-piles';
import type { Offer } from './offer-rules';
import type { Merging } from './open-merge';
import { Product } from './product';
import { isBetterSpelling, listedKeys, productOf, storedKeys, type StoredKey } from './product-keys';
import { lookUpOffers, offersIn, scanOffers } from './read-offers';

export interface Merged {
  /** Null if these are all products, so that any other is missing. */
  ids: string[] | null;
  /** With their ids. One that has lost its last offer has no winner. It can be read once. */
  products: Iterable<[string, Product]>;
  /** Only in a merge of all offers. */
  keyless: Iterable<Offer>;
  offers: number;
  index: IndexChanges;
}

/** By id. */
function productsOf(merging: Merging, offers: Iterable<Offer>): Map<string, Product> {
  const products = new Map<string, Product>();
  for (const offer of offers) {
    const { id, key } = productOf(merging, offer);
    if (id === NO_PRODUCT) continue;
    let product = products.get(id);
    if (!product) products.set(id, (product = new Product(merging.chooser, key)));
    else if (isBetterSpelling(key, product.key)) product.key = key;
    product.add(offer);
  }
  return products;
}

/** Reads every offer, and relies on nothing that an earlier merge has left. */
export async function mergeAll(merging: Merging): Promise<Merged & { stored: Map<string, StoredKey> }> {
  const [piles, index] = [new OfferPiles(), new NewIndex()];
  await scanOffers(merging, piles, index);
  const stored = await storedKeys(merging);
  function* products(): Iterable<[string, Product]> {
    for (const pile of piles.keyed()) {
      for (const [id, product] of productsOf(merging, offersIn(merging, pile))) {
        product.key = stored.get(id)?.key ?? product.key;
        yield [id, product];
      }
    }
  }
  const keyless = offersIn(merging, piles.keyless());
  return { ids: null, products: products(), keyless, offers: piles.offers, index, stored };
}

/** Moves the `changed` offers in the index. Gives the active ones, and the products that they have left or joined. */
export async function moveOffers(
  merging: Merging,
  index: OfferIndex,
  changed: ReadonlySet<string>,
): Promise<{ offers: Map<string, Offer>; ids: Set<string> }> {
  const offers = await lookUpOffers(merging, changed);
  const moves = new Map<string, string | undefined>();
  for (const id of changed) {
    const offer = offers.get(id);
    moves.set(id, offer && productOf(merging, offer).id);
  }
  const before = await index.move(moves);
  const ids = new Set([...before, ...[...moves.values()].flatMap((id) => id ?? [])]);
  ids.delete(NO_PRODUCT);
  return { offers, ids };
}

/** Merges the products that the `changed` offers belonged to or now belong to, and the `owed` ones. */
export async function mergeChanges(
  merging: Merging,
  mergeId: number,
  changed: ReadonlySet<string>,
  owed: readonly string[],
): Promise<Merged> {
  const index = new OfferIndex(merging.tx, mergeId);
  const { offers, ids } = await moveOffers(merging, index, changed);
  for (const id of owed) ids.add(id);

  const rivals = (await index.offersOf(ids)).filter((id) => !changed.has(id));
  // A write that is not in the change log yet may have moved a rival to another product. The next merge learns of that.
  const found = productsOf(merging, [...offers.values(), ...(await lookUpOffers(merging, rivals)).values()]);
  const stored = await storedKeys(merging, ids);
  const listed = await listedKeys(merging);
  const products = new Map<string, Product>();
  for (const id of ids) {
    const { key, active } = stored.get(id) ?? {};
    const product = found.get(id) ?? new Product(merging.chooser, []);
    product.key = key ?? listed.get(id) ?? product.key;
    // One that waits to be put on sale leaves the review list only if the merge says that it is gone.
    const goesOffSale = (active === true || listed.has(id)) && merging.spec.feed.mode === 'snapshot';
    if (product.result() || product.fault !== undefined || goesOffSale) products.set(id, product);
  }
  return { ids: [...products.keys()], products, keyless: [], offers: offers.size, index };
}

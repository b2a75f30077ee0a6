import { NewIndex, NO_PRODUCT, OfferIndex, type IndexChanges } from './offer-index';
import type { Offer } from './offer-rules';
import type { Merging } from './open-merge';
import { Product } from './product';
import { isBetterSpelling, productOf, storedKeys } from './product-keys';
import { lookUpOffers, scanOffers } from './read-offers';

export interface Merged {
  /** True if these are all products, so that any other is missing. */
  whole: boolean;
  /** By id. One that has lost its last offer has no winner. */
  products: Map<string, Product>;
  /** Only if `whole`. */
  keyless: Offer[];
  offers: number;
  index: IndexChanges;
}

function addOffer(
  merging: Merging,
  products: Map<string, Product>,
  id: string,
  key: string[],
  offer: Offer,
): void {
  let product = products.get(id);
  if (!product) products.set(id, (product = new Product(merging.chooser, key)));
  else if (isBetterSpelling(key, product.key)) product.key = key;
  product.add(offer);
}

/** Reads every offer, and relies on nothing that an earlier merge has left. */
export async function mergeAll(merging: Merging): Promise<Merged> {
  const [products, index] = [new Map<string, Product>(), new NewIndex()];
  const keyless: Offer[] = [];
  let offers = 0;
  await scanOffers(merging, (offerId, offer) => {
    const { id, key } = productOf(merging, offer);
    offers += 1;
    index.add(offerId, id);
    if (id === NO_PRODUCT) keyless.push(offer);
    else addOffer(merging, products, id, key, offer);
  });
  for (const [id, { key }] of await storedKeys(merging)) {
    const product = products.get(id);
    if (product) product.key = key;
  }
  return { whole: true, products, keyless, offers, index };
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
  const products = new Map<string, Product>();
  for (const offer of [...offers.values(), ...(await lookUpOffers(merging, rivals)).values()]) {
    // A write that is not in the change log yet may have moved it. The next merge learns of that.
    const { id, key } = productOf(merging, offer);
    if (ids.has(id)) addOffer(merging, products, id, key, offer);
  }
  const stored = await storedKeys(merging, ids);
  for (const id of ids) {
    const { key, active } = stored.get(id) ?? {};
    const product = products.get(id) ?? new Product(merging.chooser, []);
    product.key = key ?? product.key;
    const goesOffSale = active && merging.spec.feed.mode === 'snapshot';
    if (product.result() || product.fault !== undefined || goesOffSale) products.set(id, product);
    else products.delete(id);
  }
  return { whole: false, products, keyless: [], offers: offers.size, index };
}

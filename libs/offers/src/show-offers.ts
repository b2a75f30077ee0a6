import { pageOf, readCursor } from '@feedwright/catalog';
import {
  Refusal,
  type AnswerOf,
  type ComparedOffer,
  type KeylessOffer,
  type Value,
} from '@feedwright/contracts';
import { findMerge } from './merge-record';
import { NO_PRODUCT, type OfferIndex } from './offer-index';
import { originFinder } from './offer-origins';
import type { Offer } from './offer-rules';
import type { Merging } from './open-merge';
import { Product, takeSteps } from './product';
import { productId, productOf } from './product-keys';
import { lookUpOffers } from './read-offers';
import { findUnmerged, type Unmerged } from './unmerged';

/** A placeholder in place of a key can make one product of thousands of offers. */
const OFFERS_SHOWN_MAX = 50;

function shown({ rules, chooser }: Merging, offer: Offer): Omit<KeylessOffer, 'reason'> {
  const key = chooser.keyOf(offer);
  const values = rules.fields.map((name, place): [string, Value] => [name, offer[place] ?? null]);
  return { supplier: chooser.supplierOf(offer), key, values: Object.fromEntries(values.slice(key.length)) };
}

async function openIndex(merging: Merging, feed: string): Promise<Unmerged> {
  const record = await findMerge(merging.tx, merging.offers.catalog.tenant, feed);
  if (record) return findUnmerged(merging, record);
  throw new Refusal('not_found', `The feed ${feed} has not merged any offers yet.`);
}

async function offersOf(merging: Merging, index: OfferIndex, id: string): Promise<Offer[]> {
  const found = await lookUpOffers(merging, await index.offersOf(new Set([id])));
  return [...found.values()].filter((offer) => productOf(merging, offer).id === id);
}

/** A product's offers as they are now, best first. */
export async function sideBySide(
  merging: Merging,
  feed: string,
  key: string[],
): Promise<AnswerOf<'GET /v1/feeds/{feed}/offers'>> {
  const { tx, spec, rules, chooser } = merging;
  const id = productId(merging, key);
  const { index, products: unmerged } = await openIndex(merging, feed);
  const offers = await offersOf(merging, index, id);
  const product = new Product(chooser, key);
  const rivals = new Set(
    offers.filter((offer) => product.add(offer)).sort((a, b) => chooser.compare(rules.order, a, b)),
  );
  // A "where" that judges the product leaves out all its offers.
  if (!product.result()) rivals.clear();

  const originsOf = originFinder(tx, merging.offers.catalog);
  const items: ComparedOffer[] = [];
  for (const offer of [...new Set([...rivals, ...offers])].slice(0, OFFERS_SHOWN_MAX)) {
    const own = shown(merging, offer);
    const takesPart = rivals.has(offer);
    items.push({
      ...own,
      standing: !takesPart ? 'left-out' : offer === product.winner ? 'won' : 'lost',
      ranks: rules.order.map(({ place }) => offer[place] ?? null),
      gives: rules.own.filter((_, at) => takesPart && product.chosen[at] === offer).map(({ name }) => name),
      origins: await originsOf(own, rules.fields),
    });
  }
  return {
    catalog: merging.offers.catalog.name,
    prefer: spec.feed.prefer ?? [],
    items,
    count: offers.length,
    fault: product.fault ?? null,
    pending: unmerged?.has(id) ?? true,
  };
}

/** A page of the offers that belong to no product. */
export async function keylessOffers(
  merging: Merging,
  { feed, after, limit }: { feed: string; after?: string; limit: number },
): Promise<AnswerOf<'GET /v1/feeds/{feed}/keyless-offers'>> {
  const { index } = await openIndex(merging, feed);
  const all = await index.offersOf(new Set([NO_PRODUCT]));
  const [last = ''] = readCursor(after, 1) ?? [];
  const rest = all.filter((id) => id > last).sort();
  const page = pageOf(
    rest.slice(0, limit + 1).map((id) => ({ item: id, cursor: [id] })),
    limit,
  );
  const items = [...(await lookUpOffers(merging, page.items)).values()].flatMap((offer) => {
    for (const step of merging.rules.keySteps) {
      const problem = takeSteps([step], offer);
      if (problem) return { ...shown(merging, offer), reason: `${step.name}: ${problem.message}` };
    }
    return [];
  });
  return { catalog: merging.offers.catalog.name, count: all.length, items, next: page.next };
}

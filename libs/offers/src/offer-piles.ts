import { Words } from '@feedwright/runtime';
import { groupByNumber } from './group-by-number';
import { hashOfId, NO_PRODUCT } from './offer-index';

/** Enough that one pile's objects die young, which is what makes collecting them cheap. */
const PILES = 8_192;

/** Some COPY lines of one supplier's offers. */
export interface Bundle {
  supplier: string;
  lines: Buffer;
}

export type Pile = Iterable<[supplier: string, line: string]>;

/**
 * Holds all offers as the bytes in which they came, and gives them back in small piles, with all of a product's in
 * one. As objects they would take ten times the memory, and most of the time would go into collecting garbage.
 */
export class OfferPiles {
  private readonly bundles: Bundle[] = [];
  /** Three words for each offer: its bundle, and where its line starts and ends. */
  private readonly places = new Words();
  private readonly piles = new Words();
  private readonly withoutKey = new Words();

  add(product: string, bundle: Bundle, start: number, end: number): void {
    const { bundles, places, piles } = this;
    if (bundles[bundles.length - 1] !== bundle) bundles.push(bundle);
    if (product === NO_PRODUCT) this.withoutKey.push(piles.length);
    piles.push(product === NO_PRODUCT ? PILES : hashOfId(product) % PILES);
    places.push(bundles.length - 1);
    places.push(start);
    places.push(end);
  }

  get offers(): number {
    return this.piles.length;
  }

  *keyed(): Iterable<Pile> {
    for (const [pile, offers] of groupByNumber(this.piles.used, PILES + 1))
      if (pile < PILES) yield this.read(offers);
  }

  keyless(): Pile {
    return this.read(this.withoutKey.used);
  }

  private *read(offers: Int32Array): Pile {
    const { all } = this.places;
    for (const offer of offers) {
      const bundle = this.bundles[all[3 * offer] ?? 0];
      if (bundle)
        yield [bundle.supplier, bundle.lines.toString('utf8', all[3 * offer + 1], all[3 * offer + 2])];
    }
  }
}

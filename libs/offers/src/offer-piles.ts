import { LineBuffer } from '@feedwright/runtime';
import { hashOfId, NO_PRODUCT } from './offer-index';

/** With a million offers, one pile's objects still die young, which is what makes collecting them cheap. */
const PILES = 1_024;
const BUNDLE_BYTES = 2 ** 14;

/** Some COPY lines of one supplier's offers. */
export interface Bundle {
  supplier: string;
  lines: Buffer;
}

class Pile {
  private readonly bundles: Bundle[] = [];
  private readonly open = new LineBuffer(0);
  private supplier = '';

  add(supplier: string, lines: Buffer, start: number): number {
    const { open } = this;
    if (supplier !== this.supplier || open.length > BUNDLE_BYTES) this.close();
    this.supplier = supplier;
    const at = open.copy(lines, start);
    return start + open.length - at;
  }

  take(): Bundle[] {
    this.close();
    return this.bundles.splice(0);
  }

  private close(): void {
    const { open, supplier } = this;
    if (open.length > 0) this.bundles.push({ supplier, lines: Buffer.from(open.used) });
    open.length = 0;
  }
}

/**
 * Holds all offers as bytes, with those of one product in one pile, so that the piles can be merged one after the
 * other. As objects they would take ten times the memory, and most of the time would go into collecting garbage.
 */
export class OfferPiles {
  private readonly piles: (Pile | undefined)[] = [];
  private readonly keyless = new Pile();

  /** Copies the line that begins at `start`, and gives where the next one does. */
  add(product: string, supplier: string, lines: Buffer, start: number): number {
    const pile =
      product === NO_PRODUCT ? this.keyless : (this.piles[hashOfId(product) % PILES] ??= new Pile());
    return pile.add(supplier, lines, start);
  }

  /** Gives each pile away. */
  *take(): Iterable<Bundle[]> {
    for (const pile of this.piles) if (pile) yield pile.take();
  }

  takeKeyless(): Bundle[] {
    return this.keyless.take();
  }
}

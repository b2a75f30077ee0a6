import type { Queryable, Session } from '@feedwright/database';
import { LineBuffer, Words } from '@feedwright/runtime';
import { groupByNumber } from './group-by-number';

// Which offer belongs to which product. The offers' table may have no index for that, the product's key may be
// computed, and a deleted row no longer says what its key was.
//
// An entry names an offer and its product. It is in two buckets, one chosen by each side, so a million offers take
// some thousand rows to store, and a look-up from either side reads one of them.

const BUCKETS = 8_192;
const [BY_OFFER, BY_PRODUCT, KEYLESS] = [0, BUCKETS, 2 * BUCKETS];
const KEYLESS_BUCKETS = 256;
const CHUNK_CHARACTERS = 2 ** 16;

/** COPY passes these as they are, and no id holds one. */
const [BETWEEN, ENTRY_END] = ['\x1d', '\x1e'];
// eslint-disable-next-line no-control-regex -- the two marks above, and what COPY would need escaped
const RESERVED = /[%\x1d\x1e\\\t\n\r]/g;

/** Plain SQL can put any character into a key. */
export const asId = (identity: string): string =>
  identity.search(RESERVED) < 0 ? identity : identity.replace(RESERVED, encodeURIComponent);
export const fromId = (id: string): string => id.replace(/%../g, decodeURIComponent);

/** The product of an offer that has no key. */
export const NO_PRODUCT = '';

export const offerId = (scopeId: number, identity: string): string => `${scopeId} ${asId(identity)}`;

export function splitOfferId(offer: string): { scopeId: number; identity: string } {
  const space = offer.indexOf(' ');
  return { scopeId: Number(offer.slice(0, space)), identity: fromId(offer.slice(space + 1)) };
}

/** FNV-1a. It is part of the stored format. */
export function hashOfId(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return (value ^ (value >>> 16)) & 0xffff;
}

const offerBucket = (offer: string): number => BY_OFFER + (hashOfId(offer) % BUCKETS);
const productBucket = (product: string): number => BY_PRODUCT + (hashOfId(product) % BUCKETS);
const bucketsOf = (offer: string, product: string): [number, number] => [
  offerBucket(offer),
  product === NO_PRODUCT ? KEYLESS + (hashOfId(offer) % KEYLESS_BUCKETS) : productBucket(product),
];

const READ = 'SELECT bucket, entries FROM feedwright.merged_offers WHERE merge_id = $1 AND bucket = ANY ($2)';
const DELETE =
  'DELETE FROM feedwright.merged_offers WHERE merge_id = $1 AND ($2::integer[] IS NULL OR bucket = ANY ($2))';
const COPY = 'COPY feedwright.merged_offers (merge_id, bucket, entries) FROM STDIN';

export interface IndexChanges {
  save(tx: Session, mergeId: number): Promise<void>;
}

async function replace(
  tx: Session,
  mergeId: number,
  only: number[] | null,
  buckets: Iterable<[bucket: number, entries: string]>,
): Promise<void> {
  function* chunks(): Iterable<string> {
    let chunk = '';
    for (const [bucket, entries] of buckets) {
      if (entries !== '') chunk += `${mergeId}\t${bucket}\t${entries}\n`;
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield chunk;
      chunk = '';
    }
    yield chunk;
  }
  await tx.run(DELETE, [mergeId, only]);
  await tx.copyIn(COPY, chunks());
}

/** Takes the place of the whole index. */
export class NewIndex implements IndexChanges {
  private readonly entries = new LineBuffer(0);
  private readonly starts = new Words();
  /** Two for each entry. */
  private readonly buckets = new Words();

  add(offer: string, product: string): void {
    this.starts.push(this.entries.add(offer + BETWEEN + product));
    for (const bucket of bucketsOf(offer, product)) this.buckets.push(bucket);
  }

  save(tx: Session, mergeId: number): Promise<void> {
    return replace(tx, mergeId, null, this.texts());
  }

  private *texts(): Iterable<[number, string]> {
    const text = new LineBuffer(0);
    for (const [bucket, places] of groupByNumber(this.buckets.used, KEYLESS + KEYLESS_BUCKETS)) {
      text.length = 0;
      for (const place of places) {
        text.copy(this.entries.all, this.starts.all[place >> 1] ?? 0);
        text.all[text.length - 1] = ENTRY_END.charCodeAt(0);
      }
      yield [bucket, text.all.toString('utf8', 0, text.length - 1)];
    }
  }
}

/** The stored index. It reads buckets as they are needed, and keeps changes to itself until it is saved. */
export class OfferIndex implements IndexChanges {
  /** Each maps offers to their products. */
  private readonly buckets = new Map<number, Map<string, string>>();
  private readonly changed = new Set<number>();

  constructor(
    private readonly db: Queryable,
    private readonly mergeId: number,
  ) {}

  /** Gives each offer its product, or none if it is gone. Gives the products that they had before. */
  async move(moves: ReadonlyMap<string, string | undefined>): Promise<string[]> {
    await this.load([...moves.keys()].map(offerBucket));
    const steps = [...moves].map(([offer, to]) => ({
      offer,
      to,
      from: this.buckets.get(offerBucket(offer))?.get(offer),
    }));
    const real = steps.filter(({ from, to }) => from !== to);
    const of = (offer: string, product: string | undefined): number[] =>
      product === undefined ? [] : bucketsOf(offer, product);
    const touched = real.flatMap(({ offer, from, to }) => [...of(offer, from), ...of(offer, to)]);
    await this.load(touched);
    for (const bucket of touched) this.changed.add(bucket);
    for (const { offer, from, to } of real) {
      for (const bucket of of(offer, from)) this.buckets.get(bucket)?.delete(offer);
      for (const bucket of of(offer, to)) this.buckets.get(bucket)?.set(offer, to ?? NO_PRODUCT);
    }
    return steps.flatMap(({ from }) => from ?? []);
  }

  async offersOf(products: ReadonlySet<string>): Promise<string[]> {
    const keyless = Array.from(
      { length: products.has(NO_PRODUCT) ? KEYLESS_BUCKETS : 0 },
      (_, at) => KEYLESS + at,
    );
    const wanted = [...new Set([...keyless, ...[...products].map(productBucket)])];
    await this.load(wanted);
    return wanted.flatMap((bucket) =>
      [...(this.buckets.get(bucket) ?? [])].flatMap(([offer, product]) =>
        products.has(product) ? offer : [],
      ),
    );
  }

  async save(tx: Session, mergeId: number): Promise<void> {
    const changed = [...this.changed].map((bucket): [number, string] => [
      bucket,
      [...(this.buckets.get(bucket) ?? [])].map((entry) => entry.join(BETWEEN)).join(ENTRY_END),
    ]);
    if (changed.length > 0) await replace(tx, mergeId, [...this.changed], changed);
  }

  private async load(buckets: number[]): Promise<void> {
    const lacking = [...new Set(buckets)].filter((bucket) => !this.buckets.has(bucket));
    if (lacking.length === 0) return;
    for (const bucket of lacking) this.buckets.set(bucket, new Map());
    for (const [bucket, entries] of await this.db.tuples<[number, string]>(READ, [this.mergeId, lacking])) {
      for (const entry of entries.split(ENTRY_END)) {
        const [offer = '', product = NO_PRODUCT] = entry.split(BETWEEN);
        this.buckets.get(bucket)?.set(offer, product);
      }
    }
  }
}

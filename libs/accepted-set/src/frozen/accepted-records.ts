import { lastAtMost, sharedHasher, Words } from '@feedwright/runtime';
import { KeyIndex } from '../store/key-index';
import { KEY_HASH, type RecordTable } from '../store/record-table';
import { indexesAt, placesOf, visitMerged, withholding, type Listing } from './listing';

/** Whoever needs more than this share of the records gets all. */
const SOME_SHARE_MAX = 1 / 4;

/** Accepted records in memory. */
export interface Held {
  table: RecordTable;
  /** The index of each in the accepted set, ascending. Undefined if the table has them all. */
  indexes?: Int32Array;
}

/** The record of a held table that has this index in the accepted set, or -1. */
export function recordOf({ indexes }: Held, index: number): number {
  if (!indexes) return index;
  const record = lastAtMost(indexes, index);
  return indexes[record] === index ? record : -1;
}

/**
 * Holds as few of an accepted set's records as it can. A daily file's plan needs only those that differ, and says so
 * beforehand. Any question about another loads them all, which costs time and changes no answer.
 */
export class AcceptedRecords {
  private held: Held | undefined;
  private whole: { table: RecordTable; unaccepted: RecordTable } | undefined;
  private keys: KeyIndex | undefined;

  constructor(private readonly listing: Listing) {}

  get all(): { table: RecordTable; unaccepted: RecordTable } {
    if (this.whole) return this.whole;
    const { listing } = this;
    const table = listing.records.gather();
    const unaccepted = table.remove(listing.dropped);
    visitMerged(listing, (index, digest) => table.setDigest(index, digest));
    this.held = { table };
    return (this.whole = { table, unaccepted });
  }

  /** A table that has at least the records with these ascending indexes. */
  hold(indexes: Int32Array | Uint32Array | readonly number[]): Held {
    const { listing, held } = this;
    if (held && hasAll(held, indexes)) return held;
    if (!this.areFew(indexes.length)) return { table: this.all.table };
    const wanted = withSuccessors(listing, indexes);
    return (this.held = { table: listing.records.gather(placesOf(listing, wanted)), indexes: wanted });
  }

  /** Reads something of one record. */
  read<T>(index: number, read: (table: RecordTable, record: number) => T): T {
    const { held } = this;
    const record = held ? recordOf(held, index) : -1;
    return held && record >= 0 ? read(held.table, record) : read(this.all.table, index);
  }

  indexOf(identity: string): number {
    return (this.keys ??= new KeyIndex(this.all.table)).find(identity);
  }

  /** The indexes of those of the identities that were accepted. */
  async indexesOf(identities: ReadonlySet<string>): Promise<Map<string, number>> {
    if (identities.size === 0) return new Map();
    if (!this.areFew(identities.size))
      return new Map(
        [...identities].map((one) => [one, this.indexOf(one)] as const).filter(([, index]) => index >= 0),
      );
    const hashes = new Set([...identities].map((identity) => sharedHasher().ofKey(identity) | 0));
    const found = new Map<number, string>();
    await this.listing.records.visit(undefined, (pack, from, to, place) => {
      for (let record = from; record < to; record++, place++)
        if (hashes.has(pack.word(record, KEY_HASH)) && identities.has(pack.identity(record)))
          found.set(place, pack.identity(record));
    });
    const indexes = indexesAt(this.listing, Int32Array.from(found.keys()).sort());
    const places = placesOf(this.listing, indexes);
    return new Map(Array.from(indexes, (index, at) => [found.get(places[at] ?? 0) ?? '', index]));
  }

  /** Those of a row or of a merged item cannot be read without each other. */
  private areFew(count: number): boolean {
    const { records, merges } = this.listing;
    return !this.whole && !merges && !records.part.layout.each && count <= records.count * SOME_SHARE_MAX;
  }
}

/** The identities that a file's dropped records keep from going missing, unless another record was accepted for them. */
export async function withheldBy(listing: Listing): Promise<Set<string>> {
  const places = withholding(listing);
  const identities = new Array<string>(places.length);
  await listing.records.visit(places, (pack, from, to, chosen) => {
    for (let record = from; record < to; record++) identities[chosen++] = pack.identity(record);
  });
  return new Set([...(listing.verdict.withheld ?? []), ...identities]);
}

function hasAll({ indexes: held }: Held, indexes: ArrayLike<number>): boolean {
  for (let at = 0, record = 0; held && at < indexes.length; at++) {
    const index = indexes[at] ?? 0;
    while ((held[record] ?? Infinity) < index) record++;
    if (held[record] !== index) return false;
  }
  return true;
}

/** An inherited record's values are read from the file again, and the next record shows where its row ends. */
function withSuccessors(listing: Listing, indexes: ArrayLike<number>): Int32Array {
  const isInherited = listing.records.areInherited(placesOf(listing, indexes));
  const wanted = new Words(indexes.length);
  for (let at = 0; at < indexes.length; at++) {
    const next = (indexes[at] ?? 0) + 1;
    wanted.push(next - 1);
    if (isInherited[at] === 1 && next < (indexes[at + 1] ?? listing.verdict.counts.accepted))
      wanted.push(next);
  }
  return wanted.used;
}

import assert from 'node:assert';
import { readJson, type BlobStore } from '@feedwright/blobs';
import { storedFields, type BlobRef, type FeedSpec, type RecordCounts } from '@feedwright/contracts';
import { findLines, HashFinder, sharedHasher } from '@feedwright/runtime';
import type { AcceptedSet, IfOutdated, LineBatch } from '../accepted-set';
import { partsOfFile, type FilePart } from '../store/file-parts';
import { UNREADABLE_ROWS_LISTED, type FrozenSet } from '../store/manifest';
import { DIGEST, ROW, type RecordTable } from '../store/record-table';
import { AcceptedRecords, recordOf, withheldBy } from './accepted-records';
import { changesSince } from './changes-since';
import { checkLines } from './check-lines';
import { currenciesOf } from './currencies';
import { loadListing, type Listing } from './listing';
import { mergedLines } from './merged-lines';
import { readLines } from './read-lines';
import { hasRespelledKeys, storedSpellings } from './stored-spellings';
import { withheldRecords } from './withheld-records';

export async function openAcceptedSet(blobs: BlobStore, ref: BlobRef): Promise<AcceptedSet> {
  const frozen = await readJson<FrozenSet>(blobs, ref);
  const [own, ...others] = partsOfFile(frozen);
  assert(own);
  const parts: AcceptedSet[] = [];
  for (const part of others) parts.push(await openPart(blobs, frozen, part, []));
  return openPart(blobs, frozen, own, parts);
}

async function openPart(
  blobs: BlobStore,
  frozen: FrozenSet,
  part: FilePart,
  parts: AcceptedSet[],
): Promise<AcceptedSet> {
  const listing = await loadListing(blobs, frozen, part);
  const records = new AcceptedRecords(listing);
  const withheld = await withheldBy(listing);
  for (const identity of (await records.indexesOf(withheld)).keys()) withheld.delete(identity);
  return new StoredSet(blobs, listing, parts, records, withheld);
}

const rowOf = (table: RecordTable, record: number): number => table.word(record, ROW);
const identityOf = (table: RecordTable, record: number): string => table.identity(record);

class StoredSet implements AcceptedSet {
  readonly spec: FeedSpec;
  readonly fields: readonly string[];
  readonly absent: boolean;
  readonly counts: RecordCounts;
  readonly contentHash: string;
  readonly unreadableKeys: AcceptedSet['unreadableKeys'];
  private readonly part: FilePart;
  private byDigest: HashFinder | undefined;
  private hidingRows: Map<string, number> | undefined;

  constructor(
    private readonly blobs: BlobStore,
    private readonly listing: Listing,
    readonly parts: readonly AcceptedSet[],
    private readonly records: AcceptedRecords,
    readonly withheldIdentities: ReadonlySet<string>,
  ) {
    const { verdict } = listing;
    const { part } = listing.records;
    this.part = part;
    const { spec, layout, segments } = part;
    this.spec = spec;
    this.fields = storedFields(spec, layout.fields);
    this.absent = layout.absent === true;
    this.counts = verdict.counts;
    this.contentHash = verdict.contentHash;
    this.unreadableKeys = {
      count: segments.reduce((sum, { unreadableKeys }) => sum + unreadableKeys.count, 0),
      firstRows: segments
        .flatMap(({ unreadableKeys, firstRow }) => unreadableKeys.firstRows.map((row) => firstRow + row))
        .slice(0, UNREADABLE_ROWS_LISTED),
    };
  }

  get currencies(): AcceptedSet['currencies'] {
    return currenciesOf(this.part);
  }

  get sheets(): AcceptedSet['sheets'] {
    return this.part.layout.sheets;
  }

  get hasRespelledKeys(): boolean {
    // A key that `each` gives has no cell of its own to be read again.
    return !this.part.layout.each && this.part.segments.some(hasRespelledKeys);
  }

  expect(indexes?: Uint32Array): void {
    if (indexes) this.records.hold(indexes);
    else void this.records.all;
  }

  rowNumberAt(index: number): number {
    return this.records.read(index, rowOf);
  }

  identityAt(index: number): string {
    return this.records.read(index, identityOf);
  }

  indexOf(identity: string): number {
    return this.records.indexOf(identity);
  }

  indexesOf(identities: ReadonlySet<string>): Promise<Map<string, number>> {
    return this.records.indexesOf(identities);
  }

  indexesOfLines(lines: Buffer): { indexes: Int32Array; starts: Int32Array } {
    const block = findLines(lines, true);
    this.byDigest ??= new HashFinder(this.records.all.table.column(DIGEST));
    const indexes = this.byDigest.findAll(sharedHasher().ofLines(block), block.ends.length);
    return { indexes, starts: block.starts };
  }

  rowThatMayHide(identity: string): number | undefined {
    return (this.hidingRows ??= new Map(this.records.hold([]).table.hiddenKeys)).get(identity);
  }

  async changesSince(ref: BlobRef): ReturnType<AcceptedSet['changesSince']> {
    const frozen = await readJson<FrozenSet>(this.blobs, ref);
    const part = partsOfFile(frozen).find(
      ({ spec, layout }) => spec.feed.catalog === this.spec.feed.catalog && !layout.absent,
    );
    return part && changesSince(this.listing, this.records, await loadListing(this.blobs, frozen, part));
  }

  withheldRecords(identities: ReadonlySet<string>): ReturnType<AcceptedSet['withheldRecords']> {
    return withheldRecords(this.blobs, this.part, this.records.all.unaccepted, identities);
  }

  storedSpellings(indexes: readonly number[]): ReturnType<AcceptedSet['storedSpellings']> {
    return storedSpellings(this.blobs, this.part, this.records.all.table, indexes);
  }

  async *lines(indexes: Uint32Array, ifOutdated: IfOutdated = 'fail'): AsyncIterable<LineBatch> {
    if (indexes.length === 0) return;
    const { merges } = this.listing;
    const held = this.records.hold(indexes);
    const { table, indexes: inSet } = held;
    const from = (table: RecordTable) => (some: Uint32Array) => readLines(this.blobs, this.part, table, some);
    const batches = merges
      ? mergedLines(merges, from(table), from(this.records.all.unaccepted), indexes)
      : from(table)(inSet ? indexes.map((index) => recordOf(held, index)) : indexes);
    for await (const batch of checkLines(batches, table, ifOutdated))
      yield inSet ? { ...batch, indexes: batch.indexes.map((record) => inSet[record] ?? 0) } : batch;
  }
}

import assert from 'node:assert';
import { readJson, type BlobStore } from '@feedwright/blobs';
import { storedFields, type BlobRef, type FeedSpec, type RecordCounts } from '@feedwright/contracts';
import { findLines, HashFinder, indexHashes, sharedHasher, type HashIndex } from '@feedwright/runtime';
import type { AcceptedSet, IfOutdated, LineBatch } from '../accepted-set';
import { partsOfFile, type FilePart } from '../store/file-parts';
import { loadPartTable } from '../store/gather-records';
import { UNREADABLE_ROWS_LISTED, type FrozenSet } from '../store/manifest';
import { DIGEST, KEY_HASH, ROW, type RecordTable } from '../store/record-table';
import { changesSince } from './changes-since';
import { checkLines } from './check-lines';
import { currenciesOf } from './currencies';
import { loadListing, visitMerged, type Listing } from './listing';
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
  const table = await loadPartTable(blobs, part, listing.runs);
  const unaccepted = table.remove(listing.dropped);
  visitMerged(listing, (index, digest) => table.setDigest(index, digest));
  return new StoredSet(blobs, listing, parts, table, unaccepted);
}

class StoredSet implements AcceptedSet {
  readonly spec: FeedSpec;
  readonly fields: readonly string[];
  readonly absent: boolean;
  readonly counts: RecordCounts;
  readonly contentHash: string;
  readonly unreadableKeys: AcceptedSet['unreadableKeys'];
  private readonly part: FilePart;
  private byDigest: HashFinder | undefined;
  private byKey: HashIndex | undefined;
  private withheld: Set<string> | undefined;
  private hidingRows: Map<string, number> | undefined;

  constructor(
    private readonly blobs: BlobStore,
    private readonly listing: Listing,
    readonly parts: readonly AcceptedSet[],
    private readonly table: RecordTable,
    private readonly unaccepted: RecordTable,
  ) {
    const { part, verdict } = listing;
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

  get withheldIdentities(): ReadonlySet<string> {
    const { unaccepted, listing } = this;
    if (this.withheld) return this.withheld;
    this.withheld = new Set(listing.verdict.withheld);
    for (let record = 0; record < unaccepted.count; record++) {
      if (listing.released[record]) continue;
      const identity = unaccepted.identity(record);
      if (this.indexOf(identity) < 0) this.withheld.add(identity);
    }
    return this.withheld;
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

  rowNumberAt(index: number): number {
    return this.table.word(index, ROW);
  }

  identityAt(index: number): string {
    return this.table.identity(index);
  }

  indexOf(identity: string): number {
    const index = (this.byKey ??= indexHashes(this.table.column(KEY_HASH), () => false));
    let record = index.first(sharedHasher().ofKey(identity));
    while (record >= 0 && !this.table.hasKey(record, identity)) record = index.next();
    return record;
  }

  indexesOfLines(lines: Buffer): { indexes: Int32Array; starts: number[] } {
    const block = findLines(lines, true);
    this.byDigest ??= new HashFinder(this.table.column(DIGEST));
    const indexes = this.byDigest.findAll(sharedHasher().ofLines(block), block.ends.length);
    return { indexes, starts: block.starts };
  }

  rowThatMayHide(identity: string): number | undefined {
    return (this.hidingRows ??= new Map(this.table.hiddenKeys)).get(identity);
  }

  async changesSince(ref: BlobRef): ReturnType<AcceptedSet['changesSince']> {
    const { blobs, listing, table } = this;
    const frozen = await readJson<FrozenSet>(blobs, ref);
    const part = partsOfFile(frozen).find(
      ({ spec, layout }) => spec.feed.catalog === this.spec.feed.catalog && !layout.absent,
    );
    if (!part) return undefined;
    const { differs, gone, withheld } = await changesSince(
      blobs,
      listing,
      table,
      await loadListing(blobs, frozen, part),
    );
    return {
      differs,
      gone: [...new Set([...gone, ...withheld.filter((identity) => this.indexOf(identity) < 0)])],
    };
  }

  withheldRecords(identities: ReadonlySet<string>): ReturnType<AcceptedSet['withheldRecords']> {
    return withheldRecords(this.blobs, this.part, this.unaccepted, identities);
  }

  storedSpellings(indexes: readonly number[]): ReturnType<AcceptedSet['storedSpellings']> {
    return storedSpellings(this.blobs, this.part, this.table, indexes);
  }

  lines(indexes: Uint32Array, ifOutdated: IfOutdated = 'fail'): AsyncIterable<LineBatch> {
    const { merges } = this.listing;
    const from = (table: RecordTable) => (some: Uint32Array) => readLines(this.blobs, this.part, table, some);
    const batches = merges
      ? mergedLines(merges, from(this.table), from(this.unaccepted), indexes)
      : from(this.table)(indexes);
    return checkLines(batches, this.table, ifOutdated);
  }
}

import { readJson, readParts, wordsOf, type BlobStore } from '@feedwright/blobs';
import { storedFields, type BlobRef, type FeedSpec, type RecordCounts } from '@feedwright/contracts';
import { findLines } from '@feedwright/reading';
import type { AcceptedSet, LineBatch } from '../accepted-set';
import { sharedHasher } from '../store/hash';
import type { HashIndex } from '../store/hash-index';
import { UNREADABLE_ROWS_LISTED, type FrozenSet } from '../store/manifest';
import { indexRecords, RecordFinder } from '../store/record-index';
import { DIGEST, FILTERED, KEY_HASH, loadRecordTable, ROW, type RecordTable } from '../store/record-table';
import { compareTables } from './compare-tables';
import { currenciesOf } from './currencies';
import { readLines } from './read-lines';
import { hasRespelledKeys, storedSpellings } from './stored-spellings';

export async function openAcceptedSet(blobs: BlobStore, ref: BlobRef): Promise<AcceptedSet> {
  const frozen = await readJson<FrozenSet>(blobs, ref);
  const table = await loadRecordTable(blobs, frozen.segments);
  const dropped = frozen.dropped ? wordsOf((await readParts(blobs, frozen.dropped))()) : new Int32Array();
  const unaccepted = table.remove(dropped);
  return new StoredSet(blobs, frozen, table, unaccepted);
}

class StoredSet implements AcceptedSet {
  readonly spec: FeedSpec;
  readonly fields: readonly string[];
  readonly counts: RecordCounts;
  readonly contentHash: string;
  readonly unreadableKeys: AcceptedSet['unreadableKeys'];
  private readonly byDigest: RecordFinder;
  private byKey: HashIndex | undefined;
  private withheld: Set<string> | undefined;
  private hidingRows: Map<string, number> | undefined;

  constructor(
    private readonly blobs: BlobStore,
    private readonly frozen: FrozenSet,
    private readonly table: RecordTable,
    private readonly unaccepted: RecordTable,
  ) {
    const { segments } = frozen;
    this.spec = frozen.spec;
    this.fields = storedFields(frozen.spec, frozen.layout.fields);
    this.counts = frozen.counts;
    this.contentHash = frozen.contentHash;
    this.unreadableKeys = {
      count: segments.reduce((sum, { unreadableKeys }) => sum + unreadableKeys.count, 0),
      firstRows: segments
        .flatMap(({ unreadableKeys, firstRow }) => unreadableKeys.firstRows.map((row) => firstRow + row))
        .slice(0, UNREADABLE_ROWS_LISTED),
    };
    this.byDigest = new RecordFinder(table, DIGEST);
  }

  get withheldIdentities(): ReadonlySet<string> {
    const { unaccepted } = this;
    if (this.withheld) return this.withheld;
    this.withheld = new Set();
    for (let record = 0; record < unaccepted.count; record++) {
      if (unaccepted.standing(record) === FILTERED) continue;
      const identity = unaccepted.identity(record);
      if (this.indexOf(identity) < 0) this.withheld.add(identity);
    }
    return this.withheld;
  }

  get currencies(): AcceptedSet['currencies'] {
    return currenciesOf(this.frozen);
  }

  get hasRespelledKeys(): boolean {
    return this.frozen.segments.some(hasRespelledKeys);
  }

  rowNumberAt(index: number): number {
    return this.table.word(index, ROW);
  }

  identityAt(index: number): string {
    return this.table.identity(index);
  }

  indexOf(identity: string): number {
    const index = (this.byKey ??= indexRecords(this.table, KEY_HASH, () => false));
    let record = index.first(sharedHasher().ofKey(identity));
    while (record >= 0 && !this.table.hasKey(record, identity)) record = index.next();
    return record;
  }

  indexesOfLines(lines: Buffer): { indexes: Int32Array; starts: number[] } {
    const block = findLines(lines, true);
    const indexes = this.byDigest.findAll(sharedHasher().ofLines(block), block.ends.length);
    return { indexes, starts: block.starts };
  }

  rowThatMayHide(identity: string): number | undefined {
    return (this.hidingRows ??= new Map(this.table.hiddenKeys)).get(identity);
  }

  compareWith(earlier: AcceptedSet): { differs: Uint8Array; gone: string[] } {
    if (!(earlier instanceof StoredSet))
      throw new Error('Only sets that were read from files can be compared.');
    const { differs, gone } = compareTables(this.table, earlier.table);
    const withheld = [...earlier.withheldIdentities].filter((identity) => this.indexOf(identity) < 0);
    return {
      differs,
      gone: Array.from(gone, (record) => earlier.identityAt(record)).concat(withheld),
    };
  }

  storedSpellings(indexes: readonly number[]): ReturnType<AcceptedSet['storedSpellings']> {
    return storedSpellings(this.blobs, this.frozen, this.table, indexes);
  }

  lines(indexes: Uint32Array): AsyncIterable<LineBatch> {
    return readLines(this.blobs, this.frozen, this.table, indexes);
  }
}

import assert from 'node:assert';
import { readJson, readParts, wordsOf, type BlobStore } from '@feedwright/blobs';
import { storedFields, type BlobRef, type FeedSpec, type RecordCounts } from '@feedwright/contracts';
import { findLines, HashFinder, indexHashes, sharedHasher, type HashIndex } from '@feedwright/runtime';
import type { AcceptedSet, IfOutdated, LineBatch } from '../accepted-set';
import { loadPartTable, partsOfFile, type FilePart } from '../store/file-parts';
import { UNREADABLE_ROWS_LISTED, type FrozenSet, type PartVerdict } from '../store/manifest';
import { loadMerges, MERGED_DIGEST, MERGED_WORDS, type Merges } from '../store/merges';
import { DIGEST, KEY_HASH, ROW, type RecordTable } from '../store/record-table';
import { checkLines } from './check-lines';
import { compareTables } from './compare-tables';
import { currenciesOf } from './currencies';
import { mergedLines } from './merged-lines';
import { readLines } from './read-lines';
import { hasRespelledKeys, storedSpellings } from './stored-spellings';

export async function openAcceptedSet(blobs: BlobStore, ref: BlobRef): Promise<AcceptedSet> {
  const frozen = await readJson<FrozenSet>(blobs, ref);
  const [own, ...others] = partsOfFile(frozen);
  assert(own);
  const parts: AcceptedSet[] = [];
  for (const [place, part] of others.entries()) {
    const verdict = frozen.verdicts?.[place];
    assert(verdict);
    parts.push(await openPart(blobs, part, verdict, []));
  }
  return openPart(blobs, own, frozen, parts);
}

async function openPart(
  blobs: BlobStore,
  part: FilePart,
  verdict: PartVerdict,
  parts: AcceptedSet[],
): Promise<AcceptedSet> {
  const table = await loadPartTable(blobs, part);
  const nextPart = verdict.dropped ? await readParts(blobs, verdict.dropped) : () => Buffer.alloc(0);
  const unaccepted = table.remove(wordsOf(nextPart()));
  const merges = verdict.merges && (await loadMerges(blobs, verdict.merges));
  const items = merges?.items ?? new Int32Array();
  for (let at = 0; at < items.length; at += MERGED_WORDS)
    table.setDigest(items[at] ?? 0, items.subarray(at + MERGED_DIGEST, at + MERGED_DIGEST + 2));
  return new StoredSet(blobs, part, verdict, parts, table, {
    table: unaccepted,
    released: nextPart(),
    merges,
  });
}

/** The records that were not accepted. */
interface Dropped {
  table: RecordTable;
  /** A 1 for each that does not keep its item from going missing. */
  released: Uint8Array;
  merges: Merges | undefined;
}

class StoredSet implements AcceptedSet {
  readonly spec: FeedSpec;
  readonly fields: readonly string[];
  readonly absent: boolean;
  readonly counts: RecordCounts;
  readonly contentHash: string;
  readonly unreadableKeys: AcceptedSet['unreadableKeys'];
  private byDigest: HashFinder | undefined;
  private byKey: HashIndex | undefined;
  private withheld: Set<string> | undefined;
  private hidingRows: Map<string, number> | undefined;

  constructor(
    private readonly blobs: BlobStore,
    private readonly part: FilePart,
    private readonly verdict: PartVerdict,
    readonly parts: readonly AcceptedSet[],
    private readonly table: RecordTable,
    private readonly dropped: Dropped,
  ) {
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
    const { table: unaccepted, released } = this.dropped;
    if (this.withheld) return this.withheld;
    this.withheld = new Set(this.verdict.withheld);
    for (let record = 0; record < unaccepted.count; record++) {
      if (released[record]) continue;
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
    return storedSpellings(this.blobs, this.part, this.table, indexes);
  }

  lines(indexes: Uint32Array, ifOutdated: IfOutdated = 'fail'): AsyncIterable<LineBatch> {
    const { table: unaccepted, merges } = this.dropped;
    const from = (table: RecordTable) => (some: Uint32Array) => readLines(this.blobs, this.part, table, some);
    const batches = merges
      ? mergedLines(merges, from(this.table), from(unaccepted), indexes)
      : from(this.table)(indexes);
    return checkLines(batches, this.table, ifOutdated);
  }
}

import { jsonPart, type Shelf } from '@feedwright/blobs';
import { encodeLine, type Value } from '@feedwright/contracts';
import type { Place } from '@feedwright/reading';
import { LineBuffer, Words } from '@feedwright/runtime';
import type { EvidenceCount } from '@feedwright/values';
import { sharedHasher } from '../store/hash';
import type { SegmentContent } from '../store/manifest';
import {
  DIGEST,
  FILTERED,
  FINGERPRINT,
  GOOD,
  KEY_HASH,
  KEY_START,
  LINE,
  OFFSET,
  RECORD_WORDS,
  ROW,
  STANDING_BITS,
  TAG,
  type HiddenKey,
  type RecordTable,
  type Standing,
} from '../store/record-table';
import { StoredLinesWriter } from '../store/stored-lines';

/** Enough for most segments. The first time a buffer has to grow, V8 throws away the fast code that fills it. */
const CAPACITY = 2 ** 21;

/**
 * All writers of a process share these three buffers, and each new writer empties them. Fresh buffers for every
 * segment would be slower, because the operating system must supply each page of new memory when it is first
 * written.
 *
 * So only one writer may be in use at a time, from its construction until `save` has finished. That holds because a
 * worker process runs one task at a time.
 */
const words = new Words(CAPACITY);
const keys = new LineBuffer(CAPACITY);
const stored = new StoredLinesWriter(CAPACITY);

const tagOf = (evidence: number, standing: number): number => (evidence << STANDING_BITS) | standing;

type Witnessed = EvidenceCount & { id: number };

/** Builds one segment's record table and stored lines. */
export class SegmentWriter {
  readonly hiddenKeys: HiddenKey[] = [];
  private readonly hasher = sharedHasher();
  private readonly evidence = new Map<string, Witnessed>();
  /** The same counts by their ids in the cache's table, so that a known row needs no lookup by text. */
  private readonly knownEvidence: (Witnessed | undefined)[];

  constructor(
    private readonly start: number,
    cache?: RecordTable,
  ) {
    this.knownEvidence = Array.from(cache?.evidence ?? [], () => undefined);
    words.length = keys.length = 0;
    stored.clear();
  }

  /** Counts a row's evidence, and returns its id. */
  witness(evidence: string, at: Place): number {
    const counted = this.countOf(evidence, at);
    counted.rows++;
    return counted.id;
  }

  /** `source` is given if the same bytes may later be taken for the same record. */
  addGood(at: Place, identity: string, values: Value[], evidence: string, source: Buffer | undefined): void {
    const record = this.add(
      at,
      this.hasher.ofKey(identity),
      keys.add(identity),
      tagOf(this.witness(evidence, at), GOOD),
    );
    const start = stored.add(at.row, encodeLine(values));
    this.setHash(record + DIGEST, stored.lines.all.subarray(start, stored.lines.length - 1));
    if (source) this.setHash(record + FINGERPRINT, source);
  }

  addFiltered(at: Place, evidence: string, source: Buffer | undefined): void {
    const record = this.add(at, 0, keys.add(''), tagOf(this.witness(evidence, at), FILTERED));
    if (source) this.setHash(record + FINGERPRINT, source);
  }

  addUnaccepted(at: Place, identity: string, standing: Standing): void {
    this.add(at, this.hasher.ofKey(identity), keys.add(identity), standing);
  }

  /** Adds a row that was not parsed, because record `known` of an earlier file's table had the same bytes. */
  addKnown(at: Place, table: RecordTable, known: number): void {
    const id = table.word(known, TAG) >> STANDING_BITS;
    const counted = (this.knownEvidence[id] ??= this.countOf(table.evidence[id] ?? '', at));
    counted.rows++;
    const record = this.add(
      at,
      table.word(known, KEY_HASH),
      keys.copy(table.keys, table.word(known, KEY_START)),
      tagOf(counted.id, table.standing(known)),
    );
    const { all } = words;
    all[record + FINGERPRINT] = table.word(known, FINGERPRINT);
    all[record + FINGERPRINT + 1] = table.word(known, FINGERPRINT + 1);
    all[record + DIGEST] = table.word(known, DIGEST);
    all[record + DIGEST + 1] = table.word(known, DIGEST + 1);
  }

  async save(
    shelf: Shelf,
  ): Promise<Pick<SegmentContent, 'table' | 'tableRecords' | 'keyBytes' | 'values' | 'evidence'>> {
    const [table, values] = await Promise.all([
      shelf.putParts('table', [words.used, keys.used, jsonPart(this.hiddenKeys)]),
      stored.save(shelf),
    ]);
    const evidence = [...this.evidence.values()].map(({ id, ...counted }) => counted);
    return { table, tableRecords: words.length / RECORD_WORDS, keyBytes: keys.length, values, evidence };
  }

  private countOf(evidence: string, { row }: Place): Witnessed {
    let counted = this.evidence.get(evidence);
    if (!counted)
      this.evidence.set(evidence, (counted = { evidence, rows: 0, firstRow: row, id: this.evidence.size }));
    return counted;
  }

  /** Appends a record with no hashes of its row yet, and returns the place of its first word. */
  private add(at: Place, keyHash: number, keyStart: number, tag: number): number {
    const record = words.extend(RECORD_WORDS);
    const { all } = words;
    // The buffer still holds an earlier segment's records, so every word must be written.
    all[record + FINGERPRINT] = all[record + FINGERPRINT + 1] = 0;
    all[record + DIGEST] = all[record + DIGEST + 1] = 0;
    all[record + KEY_HASH] = keyHash;
    all[record + KEY_START] = keyStart;
    all[record + ROW] = at.row;
    all[record + LINE] = at.line;
    all[record + OFFSET] = at.offset - this.start;
    all[record + TAG] = tag;
    return record;
  }

  private setHash(word: number, bytes: Buffer): void {
    const hash = this.hasher.ofBytes(bytes);
    words.all[word] = hash[0] ?? 0;
    words.all[word + 1] = hash[1] ?? 0;
  }
}

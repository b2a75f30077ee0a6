import { jsonPart, type Shelf } from '@feedwright/blobs';
import { encodeLine, type Value } from '@feedwright/contracts';
import type { Place, RecordOutcome } from '@feedwright/reading';
import { LineBuffer, sharedHasher, Words } from '@feedwright/runtime';
import type { EvidenceCount } from '@feedwright/values';
import type { SegmentContent } from '../store/manifest';
import { RunWriter } from '../store/record-runs';
import {
  DIGEST,
  FINGERPRINT,
  GOOD,
  KEY_HASH,
  KEY_START,
  LINE,
  OFFSET,
  PARENT_HASH,
  RECORD_WORDS,
  ROW,
  STANDING_BITS,
  TAG,
  type HiddenKey,
  type Standing,
} from '../store/record-table';
import { StoredLinesWriter } from '../store/stored-lines';
import type { KnownRecords } from './cache';

/** Enough for most segments. The first time a buffer has to grow, V8 throws away the fast code that fills it. */
const CAPACITY = 2 ** 21;

/**
 * All writers of a process share three buffers for each part, and each new writer empties them. Fresh buffers for every
 * segment would be slower, because the operating system must supply each page of new memory when it is first
 * written.
 *
 * So only one writer of a part may be in use at a time, from its construction until `save` has finished. That holds because a
 * worker process runs one task at a time.
 */
const buffersByPart: { words: Words; keys: LineBuffer; stored: StoredLinesWriter }[] = [];

type Keys = Pick<RecordOutcome, 'identity' | 'parent' | 'evidence'>;

const tagOf = (evidence: number, standing: number): number => (evidence << STANDING_BITS) | standing;

type Witnessed = EvidenceCount & { id: number };

/** Builds one segment's record table and stored lines for one part. */
export class SegmentWriter {
  readonly hiddenKeys: HiddenKey[] = [];
  private readonly hasher = sharedHasher();
  private readonly evidence = new Map<string, Witnessed>();
  /** The same counts by their ids in the cache, so that a known row needs no lookup by text. */
  private readonly knownEvidence: (Witnessed | undefined)[];
  private readonly runs = new RunWriter();
  private readonly lastKnown: Place = { row: 0, line: 0, offset: 0 };

  private readonly words: Words;
  private readonly keys: LineBuffer;
  private readonly stored: StoredLinesWriter;

  constructor(
    private readonly start: number,
    part: number,
    private readonly hasParent: boolean,
    private readonly known?: KnownRecords,
  ) {
    this.knownEvidence = Array.from(known?.evidence ?? [], () => undefined);
    const buffers = (buffersByPart[part] ??= {
      words: new Words(CAPACITY),
      keys: new LineBuffer(CAPACITY),
      stored: new StoredLinesWriter(CAPACITY),
    });
    this.words = buffers.words;
    this.keys = buffers.keys;
    this.stored = buffers.stored;
    this.words.length = this.keys.length = 0;
    this.stored.clear();
  }

  /** `source` is given if the same bytes may later be taken for the same records. */
  addGood(at: Place, keys: Keys, values: Value[], source: Buffer | undefined): void {
    const { stored } = this;
    const record = this.addParsed(at, keys, GOOD, source);
    const start = stored.add(at.row, encodeLine(values));
    this.setHash(record + DIGEST, stored.lines.all.subarray(start, stored.lines.length - 1));
  }

  addUnaccepted(at: Place, keys: Keys, standing: Standing, source?: Buffer): void {
    this.addParsed(at, keys, standing, source);
  }

  /** Adds records that were not parsed, because an earlier file had rows with the same bytes. Several are `alike`. */
  addKnown(at: Place, number: number, count: number): void {
    const { known, lastKnown } = this;
    if (!known) return;
    const id = known.tag(number) >> STANDING_BITS;
    (this.knownEvidence[id] ??= this.countOf(known.evidence[id] ?? '', at)).rows += count;
    const inStep = known.isInStep(number, at, lastKnown);
    this.runs.add(number, count, this.words.length / RECORD_WORDS, at, this.start, inStep);
    lastKnown.row = at.row + count - 1;
    lastKnown.line = at.line + count - 1;
    lastKnown.offset = at.offset + known.bytesBetween(number, number + count - 1);
  }

  async save(
    shelf: Shelf,
  ): Promise<Pick<SegmentContent, 'table' | 'tableRecords' | 'keyBytes' | 'known' | 'values' | 'evidence'>> {
    const { words, keys, stored, runs } = this;
    const [table, values, known] = await Promise.all([
      shelf.putParts('table', [words.used, keys.used, jsonPart(this.hiddenKeys)]),
      stored.save(shelf),
      runs.save(shelf),
    ]);
    const evidence = [...this.evidence.values()].map(({ id, ...counted }) => counted);
    return {
      table,
      tableRecords: words.length / RECORD_WORDS,
      keyBytes: keys.length,
      known,
      values,
      evidence,
    };
  }

  private addParsed(
    at: Place,
    { identity, parent, evidence }: Keys,
    standing: Standing,
    source?: Buffer,
  ): number {
    const counted = this.countOf(evidence, at);
    counted.rows++;
    const record = this.add(
      at,
      this.hasher.ofKey(identity),
      this.keys.add(identity),
      tagOf(counted.id, standing),
    );
    if (source) this.setHash(record + FINGERPRINT, source);
    if (this.hasParent) {
      this.keys.add(parent);
      this.words.all[record + PARENT_HASH] = this.hasher.ofKey(parent);
    }
    return record;
  }

  private countOf(evidence: string, { row }: Place): Witnessed {
    let counted = this.evidence.get(evidence);
    if (!counted)
      this.evidence.set(evidence, (counted = { evidence, rows: 0, firstRow: row, id: this.evidence.size }));
    return counted;
  }

  /** Appends a record with no hashes of its row yet, and returns the place of its first word. */
  private add(at: Place, keyHash: number, keyStart: number, tag: number): number {
    const record = this.words.extend(RECORD_WORDS);
    const { all } = this.words;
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
    this.words.all[word] = hash[0] ?? 0;
    this.words.all[word + 1] = hash[1] ?? 0;
  }
}

import { LF } from '@feedwright/contracts';
import { MARKS, type Mark } from '@feedwright/reading';
import type { HashColumn } from '@feedwright/runtime';

/**
 * A record is ten 32-bit words in a row, and these constants are their places. A 64-bit hash takes two. Tables are
 * stored in this form, so the places cannot change.
 */
export const FINGERPRINT = 0; // Two words over the row's bytes; zero if it must not be reused, and after the row's first record.
/** Rows are recognised by the first part alone. So in a part with a parent, that place has the hash of the parent's identity. */
export const PARENT_HASH = FINGERPRINT;
export const DIGEST = 2; // Two words over the line of its values.
export const KEY_HASH = 4; // A hash of its identity.
export const KEY_START = 5; // Where its identity starts in `keys`. In a part with a parent, the parent's follows.
export const ROW = 6;
export const LINE = 7;
export const OFFSET = 8; // Where its row starts in the file, in bytes from the start of its segment.
export const TAG = 9; // Its place in `evidence`, shifted left by STANDING_BITS, and its standing below that.
export const RECORD_WORDS = 10;

export const GOOD = 0;
/** Rejected, and still its key's row when duplicates are resolved. */
export const BAD = 1;
/** Excluded by a person, or without a key that can be trusted. It only keeps its item from going missing. */
export const ASIDE = 2;
/** Left out by the feed's `where`. It is kept so that the next file's reading can skip the row, and has a key only if others go with it. */
export const FILTERED = 3;
export type Standing = typeof GOOD | typeof BAD | typeof ASIDE | typeof FILTERED;
export const STANDING_BITS = 2;
export const standingIn = (tag: number): number => tag & ((1 << STANDING_BITS) - 1);

const ASCII_MAX = 0x7f;

/** The identity of a row that a multi-line record seems to have swallowed, and that record's row. */
export type HiddenKey = [identity: string, row: number];

/**
 * Records that a file gives one catalog, in the file's order. It holds hashes and positions, not values: enough to
 * tell which rows differ from another file's, and to find those rows again.
 *
 * A record is known by its number, and `word(record, ROW)` reads what would be `record.row` of an object. A million
 * objects would have to be built on every load and traced by the garbage collector, while these two arrays are
 * filled straight from their blobs.
 */
export class RecordTable {
  count: number;
  /** Only where a row can have several records. */
  private placesInRow: Uint16Array | undefined;

  constructor(
    readonly words: Int32Array,
    /** Identities, each closed with LF, which no key holds. */
    readonly keys: Buffer,
    readonly evidence: readonly string[],
    readonly hiddenKeys: readonly HiddenKey[],
  ) {
    this.count = words.length / RECORD_WORDS;
  }

  word(record: number, which: number): number {
    return this.words[record * RECORD_WORDS + which] ?? 0;
  }

  /** One of the hashes of all records, to index them by. */
  column(which: typeof DIGEST | typeof KEY_HASH): HashColumn {
    return { words: this.words.subarray(which), stride: RECORD_WORDS, count: this.count };
  }

  standing(record: number): number {
    return standingIn(this.word(record, TAG));
  }

  /** Gives the function that says whether a record has this mark. */
  marked(mark: Mark): (record: number) => boolean {
    const marked = this.evidence.map((evidence) => evidence.includes(MARKS[mark]));
    return (record) => marked[this.word(record, TAG) >> STANDING_BITS] ?? false;
  }

  /** Counts the good records within each row, by which their lines are found. Call it before any is removed. */
  numberWithinRows(): void {
    const places = (this.placesInRow = new Uint16Array(this.count));
    for (let record = 1, good = 0; record < this.count; record++) {
      if (this.word(record, ROW) !== this.word(record - 1, ROW)) good = 0;
      else if (this.standing(record - 1) === GOOD) good++;
      places[record] = good;
    }
  }

  placeInRow(record: number): number {
    return this.placesInRow?.[record] ?? 0;
  }

  setDigest(record: number, digest: Int32Array): void {
    this.words.set(digest, record * RECORD_WORDS + DIGEST);
  }

  hasAnyKey(record: number): boolean {
    return this.keys[this.word(record, KEY_START)] !== LF;
  }

  identity(record: number): string {
    return this.keyAt(this.word(record, KEY_START));
  }

  /** Only in a part with a parent. Empty if it could not be read. */
  parentIdentity(record: number): string {
    return this.keyAt(this.keys.indexOf(LF, this.word(record, KEY_START)) + 1);
  }

  private keyAt(start: number): string {
    let end = start;
    while (end < this.keys.length && this.keys[end] !== LF) end++;
    return this.keys.toString('utf8', start, end);
  }

  /** Whether `record` of this table and `other` of the table `its` have one identity, compared byte by byte. */
  sameKey(record: number, other: number, its: RecordTable = this): boolean {
    const { keys } = this;
    let a = this.word(record, KEY_START);
    let b = its.word(other, KEY_START);
    for (; keys[a] === its.keys[b] && keys[a] !== LF; a++) b++;
    return keys[a] === its.keys[b];
  }

  sameDigest(record: number, other: number, its: RecordTable): boolean {
    return (
      this.word(record, DIGEST) === its.word(other, DIGEST) &&
      this.word(record, DIGEST + 1) === its.word(other, DIGEST + 1)
    );
  }

  hasDigest(record: number, digest: Int32Array): boolean {
    return this.word(record, DIGEST) === digest[0] && this.word(record, DIGEST + 1) === digest[1];
  }

  /** Compares ASCII in place, which spares making a string for most keys. */
  hasKey(record: number, identity: string): boolean {
    const start = this.word(record, KEY_START);
    for (let at = 0; at < identity.length; at++) {
      const unit = identity.charCodeAt(at);
      if (unit > ASCII_MAX) return this.identity(record) === identity;
      if (unit !== this.keys[start + at] || unit === LF) return false;
    }
    return this.keys[start + identity.length] === LF;
  }

  /** Takes out the records at these ascending indexes, and returns a table of them. */
  remove(records: Int32Array): RecordTable {
    const removed = new RecordTable(
      extract(this.words, records, RECORD_WORDS, this.count),
      this.keys,
      this.evidence,
      [],
    );
    removed.placesInRow = this.placesInRow && extract(this.placesInRow, records, 1, this.count);
    this.count -= records.length;
    return removed;
  }
}

/** Closes the gaps that these ascending records leave among `count` of one width, and returns what they held. */
function extract<List extends Int32Array | Uint16Array>(
  all: List,
  records: Int32Array,
  width: number,
  count: number,
): List {
  // A slice is of its array's kind.
  const taken = all.slice(0, records.length * width) as List;
  for (let before = 0; before < records.length; before++) {
    const start = (records[before] ?? 0) * width;
    const end = (records[before + 1] ?? count) * width;
    for (let at = 0; at < width; at++) taken[before * width + at] = all[start + at] ?? 0;
    if (start + width < end) all.copyWithin(start - before * width, start + width, end);
  }
  return taken;
}

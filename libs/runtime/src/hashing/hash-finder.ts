import { Words } from '../growing';
import { indexHashes, type HashColumn, type HashIndex } from './hash-index';

/** How many dropped entries in a row a walk in their order can step over. */
const LOOK_AHEAD = 8;
/** A walk that has lost its place finds it again at one of these. */
const ANCHOR_EVERY = 16;
/** Once misses outnumber finds by this many, the entries are taken to be shuffled and the walk is given up. */
const MISSES_MAX = 128;
/** An index of this many entries costs next to nothing. */
const ALWAYS_INDEXED_MAX = 2 ** 16;
/** While a walk misses at most this share, after the first few, what it misses is taken to be new. */
const MISSED_SHARE_MAX = 1 / 8;
const MISSES_FORGIVEN = 1_024;

/**
 * Finds entries by a 64-bit hash, which is two words. Of entries with the same one, it finds any.
 *
 * Most suppliers send their rows in the same order every day, so it expects each hash among the few entries after the
 * last that it found. The others need an index of all entries. Given `order`, the entries as they last came, it spares that
 * index for as long as it can, and may then miss an entry that has moved.
 */
export class HashFinder {
  private index: HashIndex | undefined;
  private readonly anchors: HashIndex;
  private readonly length: number;
  /** The place in the order at which the next hash is expected. */
  private next = 0;
  private readonly steppedOver = new Words();
  private missesLeft = MISSES_FORGIVEN;
  /** Never used. Storing what is prefetched keeps V8 from dropping the reads as needless. */
  private touched = 0;

  constructor(
    private readonly column: HashColumn,
    private readonly order?: Int32Array,
  ) {
    this.length = order?.length ?? column.count;
    const words = new Int32Array(Math.ceil(this.length / ANCHOR_EVERY));
    for (let anchor = 0; anchor < words.length; anchor++)
      words[anchor] = column.words[this.entryAt(anchor * ANCHOR_EVERY) * column.stride] ?? 0;
    this.anchors = indexHashes({ words, stride: 1, count: words.length }, () => true);
    if (!order || column.count <= ALWAYS_INDEXED_MAX) this.buildIndex();
  }

  /** For each of `count` hashes, the entry that has it, or -1. */
  findAll(hashes: Int32Array, count: number): Int32Array {
    const entries = new Int32Array(count).fill(-1);
    const missed = count - this.walk(hashes, entries);
    this.missesLeft += count * MISSED_SHARE_MAX - missed;
    const index = this.index ?? (this.missesLeft < 0 ? this.buildIndex() : undefined);
    if (!index || missed === 0) return entries;
    // This does what `find` does for each, but one step at a time for all of them, so that their waits for memory
    // overlap (see `HashIndex.prefetch`).
    takeFirstCandidates(index, hashes, entries);
    this.prefetch(entries);
    this.confirm(hashes, entries);
    return entries;
  }

  /** Without an index, this knows only the entries that the last walk stepped over. */
  find(low: number, high: number): number {
    const { index } = this;
    if (!index) return this.findSteppedOver(low, high);
    let entry = index.first(low);
    while (entry >= 0 && !this.has(entry, low, high)) entry = index.next();
    return entry;
  }

  private findSteppedOver(low: number, high: number): number {
    const { all, length } = this.steppedOver;
    for (let at = 0; at < length; at++) if (this.has(all[at] ?? 0, low, high)) return all[at] ?? 0;
    return -1;
  }

  private buildIndex(): HashIndex {
    const { words, stride } = this.column;
    return (this.index = indexHashes(this.column, (a, b) => words[a * stride + 1] === words[b * stride + 1]));
  }

  /** Returns how many it found. */
  private walk(hashes: Int32Array, entries: Int32Array): number {
    let found = 0;
    this.steppedOver.length = 0;
    for (let at = 0; at < entries.length && at - 2 * found <= MISSES_MAX; at++) {
      const low = hashes[2 * at] ?? 0;
      const high = hashes[2 * at + 1] ?? 0;
      const end = Math.min(this.length, this.next + LOOK_AHEAD);
      let place = this.next;
      while (place < end && !this.has(this.entryAt(place), low, high)) place++;
      if (place < end) while (this.next < place) this.steppedOver.push(this.entryAt(this.next++));
      else {
        place = this.anchorOf(low, high);
        if (place < 0) continue;
        found += this.walkBack(hashes, entries, at, place);
      }
      entries[at] = this.entryAt(place);
      this.next = place + 1;
      found++;
    }
    return found;
  }

  private anchorOf(low: number, high: number): number {
    let anchor = this.anchors.first(low);
    while (anchor >= 0 && !this.has(this.entryAt(anchor * ANCHOR_EVERY), low, high))
      anchor = this.anchors.next();
    return anchor < 0 ? -1 : anchor * ANCHOR_EVERY;
  }

  /** Finds the hashes that were missed just before an anchor, and returns their number. */
  private walkBack(hashes: Int32Array, entries: Int32Array, from: number, anchor: number): number {
    let back = 1;
    for (; back <= Math.min(from, anchor) && entries[from - back] === -1; back++) {
      const at = from - back;
      const entry = this.entryAt(anchor - back);
      if (!this.has(entry, hashes[2 * at] ?? 0, hashes[2 * at + 1] ?? 0)) break;
      entries[at] = entry;
    }
    return back - 1;
  }

  private entryAt(place: number): number {
    return this.order ? (this.order[place] ?? 0) : place;
  }

  private prefetch(entries: Int32Array): void {
    const { words, stride } = this.column;
    let touched = 0;
    for (let at = 0; at < entries.length; at++) touched ^= words[Math.max(0, entries[at] ?? 0) * stride] ?? 0;
    this.touched = touched;
  }

  /** A first candidate is nearly always right. Where it is not, a full search replaces it. */
  private confirm(hashes: Int32Array, entries: Int32Array): void {
    for (let at = 0; at < entries.length; at++) {
      const low = hashes[2 * at] ?? 0;
      const high = hashes[2 * at + 1] ?? 0;
      const entry = entries[at] ?? -1;
      if (entry >= 0 && !this.has(entry, low, high)) entries[at] = this.find(low, high);
    }
  }

  private has(entry: number, low: number, high: number): boolean {
    const { words, stride } = this.column;
    return words[entry * stride] === low && words[entry * stride + 1] === high;
  }
}

function takeFirstCandidates(index: HashIndex, hashes: Int32Array, entries: Int32Array): void {
  for (let at = 0; at < entries.length; at++) if (entries[at] === -1) index.prefetch(hashes[2 * at] ?? 0);
  for (let at = 0; at < entries.length; at++)
    if (entries[at] === -1) entries[at] = index.first(hashes[2 * at] ?? 0);
}

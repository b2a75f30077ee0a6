import { HashIndex } from './hash-index';

const PREFETCHED_ENTRIES = 64;
/** How many dropped entries in a row a walk in their order can step over. */
const LOOK_AHEAD = 8;
/** Once misses outnumber finds by this many, the entries are taken to be shuffled and the walk is given up. */
const MISSES_MAX = 32;

/** One hash of each of `count` entries. The first lies at the start of `words`, and each next one `stride` words on. */
export interface HashColumn {
  words: Int32Array;
  stride: number;
  count: number;
}

/**
 * Indexes entries by a 32-bit hash. An entry is left out if `repeats` says so of an earlier one with the same hash,
 * which keeps a file of equal rows from filling one run of slots.
 */
export function indexHashes(
  column: HashColumn,
  repeats: (entry: number, earlier: number) => boolean,
): HashIndex {
  const index = new HashIndex(column.count);
  for (let from = 0; from < column.count; from += PREFETCHED_ENTRIES)
    addEntries(index, column, repeats, from, Math.min(column.count, from + PREFETCHED_ENTRIES));
  return index;
}

function addEntries(
  index: HashIndex,
  { words, stride }: HashColumn,
  repeats: (entry: number, earlier: number) => boolean,
  from: number,
  to: number,
): void {
  for (let entry = from; entry < to; entry++) index.prefetch(words[entry * stride] ?? 0);
  for (let entry = from; entry < to; entry++) {
    const hash = words[entry * stride] ?? 0;
    let earlier = index.first(hash);
    while (earlier >= 0 && !(words[earlier * stride] === hash && repeats(entry, earlier)))
      earlier = index.next();
    if (earlier < 0) index.add(entry);
  }
}

/** Finds entries by a 64-bit hash, which is two words. Of entries with the same one, it finds any. */
export class HashFinder {
  private readonly index: HashIndex;
  /** Never used. Storing what is prefetched keeps V8 from dropping the reads as needless. */
  private touched = 0;

  constructor(private readonly column: HashColumn) {
    const { words, stride } = column;
    this.index = indexHashes(column, (a, b) => words[a * stride + 1] === words[b * stride + 1]);
  }

  /** For each of `count` hashes, the entry that has it, or -1. */
  findAll(hashes: Int32Array, count: number): Int32Array {
    const entries = new Int32Array(count);
    if (this.followOrder(hashes, entries) === count) return entries;
    // The rest are looked up in the index. This does what `find` does for each, but one step at a time for all of
    // them, so that their waits for memory overlap (see `HashIndex.prefetch`).
    this.takeFirstCandidates(hashes, entries);
    this.prefetch(entries);
    this.confirm(hashes, entries);
    return entries;
  }

  find(low: number, high: number): number {
    let entry = this.index.first(low);
    while (entry >= 0 && !this.has(entry, low, high)) entry = this.index.next();
    return entry;
  }

  /**
   * Most suppliers send their rows in the same order every day. So this looks up only the first hash, and expects
   * each later one among the few entries after the last that it found. It writes -1 for the others, and returns how
   * many it found.
   */
  private followOrder(hashes: Int32Array, entries: Int32Array): number {
    let expected = Math.max(0, this.find(hashes[0] ?? 0, hashes[1] ?? 0));
    let found = 0;
    for (let at = 0; at < entries.length; at++) {
      const end = Math.min(this.column.count, expected + LOOK_AHEAD);
      let entry = expected;
      while (entry < end && !this.has(entry, hashes[2 * at] ?? 0, hashes[2 * at + 1] ?? 0)) entry++;
      entries[at] = entry < end ? entry : -1;
      if (entry < end) {
        expected = entry + 1;
        found++;
      } else if (at - 2 * found > MISSES_MAX) {
        entries.fill(-1, at);
        break;
      }
    }
    return found;
  }

  private takeFirstCandidates(hashes: Int32Array, entries: Int32Array): void {
    const { index } = this;
    for (let at = 0; at < entries.length; at++) if (entries[at] === -1) index.prefetch(hashes[2 * at] ?? 0);
    for (let at = 0; at < entries.length; at++)
      if (entries[at] === -1) entries[at] = index.first(hashes[2 * at] ?? 0);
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

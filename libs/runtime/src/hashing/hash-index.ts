/**
 * A hash table from 32-bit hashes to record numbers. It is one typed array, where a Map of a million keys would need
 * a million strings.
 *
 * It does not hold the keys, so it can only offer candidates. To search, call `first`, then `next` until a candidate
 * proves to be the right record or -1 comes back. After a -1, `add` puts a record into the free slot at which the
 * search ended.
 */
export class HashIndex {
  /**
   * A free slot is 0. In any other, the bits under `mask` hold the record's number plus one. The bits above it, the
   * tag, are those of the hash, so most wrong candidates are passed over without a look at their records.
   */
  private readonly slots: Int32Array;
  private readonly mask: number;
  private slot = 0;
  private tag = 0;
  /** Never used. Storing what `prefetch` reads keeps V8 from dropping the read as needless. */
  private touched = 0;

  constructor(capacity: number) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(capacity * 1.5 + 2)));
    this.mask = this.slots.length - 1;
  }

  /**
   * Reads the slot at which a search for this hash will start, only to bring it into the processor's cache.
   *
   * A large index does not fit in that cache, so each search begins with a wait for main memory. The processor can
   * wait for many reads at once, but only if they follow each other closely and none needs the result of another.
   * Callers therefore prefetch for a whole group of hashes in one short loop, and search in a second.
   */
  prefetch(hash: number): void {
    this.touched ^= this.slots[hash & this.mask] ?? 0;
  }

  first(hash: number): number {
    this.tag = hash & ~this.mask;
    this.slot = (hash - 1) & this.mask;
    return this.next();
  }

  next(): number {
    const { slots, mask, tag } = this;
    for (let slot = (this.slot + 1) & mask; ; slot = (slot + 1) & mask) {
      const entry = slots[slot] ?? 0;
      if (entry !== 0 && (entry & ~mask) !== tag) continue;
      this.slot = slot;
      return (entry & mask) - 1;
    }
  }

  add(index: number): void {
    this.slots[this.slot] = this.tag | (index + 1);
  }
}

const PREFETCHED_ENTRIES = 64;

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

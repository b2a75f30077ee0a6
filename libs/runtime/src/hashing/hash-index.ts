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

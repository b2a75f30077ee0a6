/**
 * Record indexes by a 32-bit hash, in one typed array. A search is `first`, then `next` until a
 * candidate proves right or -1 comes back; `add` may then take the free slot at which it ended.
 */
export class HashIndex {
  /** The low bits hold index + 1. The others keep that part of the hash, which rules out most candidates. */
  private readonly slots: Int32Array;
  private readonly mask: number;
  private slot = 0;
  private tag = 0;
  private touched = 0;

  constructor(capacity: number) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(capacity * 1.5 + 2)));
    this.mask = this.slots.length - 1;
  }

  /** Many of these in a row wait for memory together, where searches would wait one by one. */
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

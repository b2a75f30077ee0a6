import xxhash from 'xxhash-wasm';

export interface Hasher {
  /** The 64-bit hash of some bytes as two words, which the next call overwrites. */
  words(bytes: Uint8Array, start: number, end: number): Int32Array;
  ofKey(identity: string): number;
}

const FIRST_MEMORY_BYTES = 2 ** 17;

let loading: Promise<Hasher> | undefined;

export function loadHasher(): Promise<Hasher> {
  loading ??= xxhash().then(({ h64Raw, h32 }) => {
    // V8 discards all code that it has optimised for typed arrays when a memory first grows, so do that now.
    h64Raw(new Uint8Array(FIRST_MEMORY_BYTES));
    const whole = new BigUint64Array(1);
    const halves = new Int32Array(whole.buffer);
    // Asking a typed array for its buffer is a call into the runtime, and the same bytes come many times.
    let last: Uint8Array | undefined;
    let memory: ArrayBufferLike;
    let base = 0;
    return {
      words(bytes, start, end) {
        if (bytes !== last) [last, memory, base] = [bytes, bytes.buffer, bytes.byteOffset];
        whole[0] = h64Raw(new Uint8Array(memory, base + start, end - start));
        return halves;
      },
      ofKey: (identity) => h32(identity) | 0,
    };
  });
  return loading;
}

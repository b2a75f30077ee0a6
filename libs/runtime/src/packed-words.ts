const BITS_PER_BYTE = 7;
const MORE = 1 << BITS_PER_BYTE;
const BYTES_PER_WORD_MAX = 5;

/**
 * Words as zigzag varints: the sign in the lowest bit, then seven bits to a byte, with the eighth set if more follow.
 * A word near zero takes one byte.
 */
export function packWords(words: Int32Array): Uint8Array {
  const bytes = Buffer.allocUnsafe(words.length * BYTES_PER_WORD_MAX);
  let length = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? 0;
    let rest = ((word << 1) ^ (word >> 31)) >>> 0;
    for (; rest >= MORE; rest >>>= BITS_PER_BYTE) bytes[length++] = rest | MORE;
    bytes[length++] = rest;
  }
  return bytes.subarray(0, length);
}

export function unpackWords(bytes: Uint8Array): Int32Array {
  const words = new Int32Array(bytes.length);
  let count = 0;
  for (let at = 0, bits = 0, shift = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    bits |= (byte & ~MORE) << shift;
    shift += BITS_PER_BYTE;
    if (byte >= MORE) continue;
    words[count++] = (bits >>> 1) ^ -(bits & 1);
    bits = shift = 0;
  }
  return words.subarray(0, count);
}

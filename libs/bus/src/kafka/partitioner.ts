const SEED = 0x9747b28c;
const MIX = 0x5bd1e995;

export function groupByPartition<Keyed extends { key: string }>(
  messages: Keyed[],
  partitionCount: number,
): Record<number, Keyed[]> {
  const groups: Record<number, Keyed[]> = {};
  for (const message of messages) (groups[partitionOf(message.key, partitionCount)] ??= []).push(message);
  return groups;
}

/** Where Java's client would put this key: Murmur2. kafkajs computes the same with BigInts, far more slowly. */
function partitionOf(key: string, partitionCount: number): number {
  const bytes = Buffer.from(key);
  const wordsEnd = bytes.length & ~3;
  let hash = SEED ^ bytes.length;
  for (let at = 0; at < wordsEnd; at += 4) {
    const word = Math.imul(bytes.readInt32LE(at), MIX);
    hash = Math.imul(hash, MIX) ^ Math.imul(word ^ (word >>> 24), MIX);
  }
  if (wordsEnd < bytes.length)
    hash = Math.imul(hash ^ bytes.readUIntLE(wordsEnd, bytes.length - wordsEnd), MIX);
  hash = Math.imul(hash ^ (hash >>> 13), MIX);
  return ((hash ^ (hash >>> 15)) & 0x7fffffff) % partitionCount;
}

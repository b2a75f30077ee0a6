import type { Queryable } from '@feedwright/database';

const BUCKETS = 256;
const PAIR_BYTES = 8;

/** FNV-1a. It is stored, so it must never change. */
export function keyHashOf(identity: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < identity.length; index++)
    hash = Math.imul(hash ^ identity.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

const bucketOf = (hash: number): number => (hash ^ (hash >>> 16)) & (BUCKETS - 1);

const SAVE = `
  INSERT INTO feedwright.change_index (scope_id, bucket, changeset_id, pairs)
  SELECT $1, bucket, $2, substring($5::bytea FROM start + 1 FOR lead(start, 1, length($5)) OVER (ORDER BY bucket) - start)
  FROM unnest($3::smallint[], $4::integer[]) AS buckets (bucket, start)`;

/** Collects which item each line of a changeset is about: 8 bytes a line, where a B-tree entry costs an insert. */
export class KeyIndexWriter {
  private readonly buckets: number[][] = Array.from({ length: BUCKETS }, () => []);

  add(identity: string, seq: number): void {
    const hash = keyHashOf(identity);
    this.buckets[bucketOf(hash)]?.push(hash | 0, seq);
  }

  async save(tx: Queryable, scopeId: number, changesetId: string): Promise<void> {
    const pairs = Buffer.allocUnsafe(this.buckets.reduce((bytes, numbers) => bytes + numbers.length * 4, 0));
    const [used, starts]: [number[], number[]] = [[], []];
    let offset = 0;
    for (const [bucket, numbers] of this.buckets.entries()) {
      if (numbers.length === 0) continue;
      used.push(bucket);
      starts.push(offset);
      for (const number of numbers) offset = pairs.writeInt32LE(number, offset);
    }
    if (used.length > 0) await tx.run(SAVE, [scopeId, changesetId, used, starts, pairs]);
  }
}

const BUCKETS_OF_CHANGESET = `
  SELECT pairs FROM feedwright.change_index WHERE scope_id = $1 AND bucket = ANY ($2) AND changeset_id = $3`;

/** The lines that alter these items, in no order. A hash collision can add another. */
export async function seqsOf(
  db: Queryable,
  changeset: { id: string; scopeId: number },
  identities: Iterable<string>,
): Promise<number[]> {
  const hashes = new Set(Array.from(identities, (identity) => keyHashOf(identity) | 0));
  if (hashes.size === 0) return [];
  const buckets = [...new Set(Array.from(hashes, bucketOf))];
  const seqs: number[] = [];
  for (const [pairs] of await db.tuples<[Buffer]>(BUCKETS_OF_CHANGESET, [
    changeset.scopeId,
    buckets,
    changeset.id,
  ])) {
    for (let offset = 0; offset < pairs.length; offset += PAIR_BYTES)
      if (hashes.has(pairs.readInt32LE(offset))) seqs.push(pairs.readUInt32LE(offset + 4));
  }
  return seqs;
}

/** Whether one of these items has a line in the range. A hash collision can give a harmless false yes. */
export const mayAlter = async (
  db: Queryable,
  changeset: { id: string; scopeId: number },
  { firstSeq, endSeq }: { firstSeq: number; endSeq: number },
  identities: Iterable<string>,
): Promise<boolean> =>
  (await seqsOf(db, changeset, identities)).some((seq) => seq >= firstSeq && seq < endSeq);

const COMMITTED_WITH_HASH = `
  SELECT changeset_id AS "changesetId", pairs FROM feedwright.change_index i
  WHERE scope_id = $1 AND bucket = $2 AND changeset_id <= $4 AND position($3::bytea IN pairs) > 0
    AND EXISTS (SELECT FROM feedwright.change_runs WHERE changeset_id = i.changeset_id)
  ORDER BY changeset_id DESC LIMIT $5`;

export interface LineAddress {
  changesetId: string;
  seq: number;
}

/** Lines that may be this item's, newest first, from before `before`. */
export async function* addressesOf(
  db: Queryable,
  scopeId: number,
  identity: string,
  before: LineAddress,
  changesetsAtOnce: number,
): AsyncIterable<LineAddress[]> {
  const hash = keyHashOf(identity);
  const needle = Buffer.alloc(4);
  needle.writeUInt32LE(hash);
  for (let newest = BigInt(before.changesetId); ;) {
    const found = await db.rows<{ changesetId: string; pairs: Buffer }>(COMMITTED_WITH_HASH, [
      scopeId,
      bucketOf(hash),
      needle,
      newest,
      changesetsAtOnce,
    ]);
    yield found.flatMap(({ changesetId, pairs }) => {
      const addresses: LineAddress[] = [];
      for (let at = pairs.indexOf(needle); at >= 0; at = pairs.indexOf(needle, at + 1)) {
        if (at % PAIR_BYTES === 0) addresses.unshift({ changesetId, seq: pairs.readUInt32LE(at + 4) });
      }
      return addresses.filter(({ seq }) => changesetId !== before.changesetId || seq < before.seq);
    });
    const oldest = found[changesetsAtOnce - 1];
    if (!oldest) return;
    newest = BigInt(oldest.changesetId) - 1n;
  }
}

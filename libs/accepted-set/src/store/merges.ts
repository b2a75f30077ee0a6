import { readParts, wordsOf, type BlobStore, type Shelf } from '@feedwright/blobs';
import type { BlobRef, Value } from '@feedwright/contracts';

/** An item is five words: its index in the accepted set, and two each for these. */
export const MERGED_WORDS = 5;
/** A hash of the digests of its records, by which the next file knows that they merge in the same way. */
export const SIGNATURE = 1;
export const MERGED_DIGEST = 3;

/** The items whose values come from several records. Only their first record is in the accepted set. */
export interface Merges {
  items: Int32Array;
  /** Two words for each other record: its index among those that were dropped, ascending, and its item's index. */
  members: Int32Array;
}

export const saveMerges = (shelf: Shelf, { items, members }: Merges): Promise<BlobRef> =>
  shelf.putParts('merges', [items, members]);

export async function loadMerges(blobs: BlobStore, ref: BlobRef): Promise<Merges> {
  const nextPart = await readParts(blobs, ref);
  return { items: wordsOf(nextPart()), members: wordsOf(nextPart()) };
}

/** An empty value yields to a filled one. */
export const mergeValues = (first: readonly Value[], later: readonly Value[]): Value[] =>
  first.map((value, place) => value ?? later[place] ?? null);

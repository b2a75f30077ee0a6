import assert from 'node:assert';
import { readParts, wordsOf, type BlobStore } from '@feedwright/blobs';
import { Words } from '@feedwright/runtime';
import type { FilePart } from '../store/file-parts';
import { FileRecords } from '../store/file-records';
import type { FrozenSet, PartVerdict } from '../store/manifest';
import { loadMerges, MERGED_DIGEST, MERGED_WORDS, type Merges } from '../store/merges';

/** Which records a file has for one catalog, and which of them were accepted. It is small, and has nothing of their content. */
export interface Listing {
  file: FrozenSet;
  verdict: PartVerdict;
  records: FileRecords;
  /** The ascending places of the records that were not accepted. */
  dropped: Int32Array;
  /** A 1 for each of those that does not keep its item from going missing. */
  released: Uint8Array;
  merges: Merges | undefined;
}

export async function loadListing(blobs: BlobStore, file: FrozenSet, part: FilePart): Promise<Listing> {
  const verdict = part.place === 0 ? file : file.verdicts?.[part.place - 1];
  assert(verdict);
  const [records, nextPart, merges] = await Promise.all([
    FileRecords.open(blobs, part),
    verdict.dropped ? readParts(blobs, verdict.dropped) : () => Buffer.alloc(0),
    verdict.merges && loadMerges(blobs, verdict.merges),
  ]);
  return { file, verdict, records, dropped: wordsOf(nextPart()), released: nextPart(), merges };
}

/** Gives each item that was merged from several records: its index in the accepted set, and its own digest. */
export function visitMerged({ merges }: Listing, visit: (index: number, digest: Int32Array) => void): void {
  const items = merges?.items ?? new Int32Array();
  for (let at = 0; at < items.length; at += MERGED_WORDS)
    visit(items[at] ?? 0, items.subarray(at + MERGED_DIGEST, at + MERGED_DIGEST + 2));
}

/** The places of the accepted records with these ascending indexes. */
export function placesOf({ dropped }: Listing, indexes: ArrayLike<number>): Int32Array {
  const places = new Int32Array(indexes);
  for (let at = 0, before = 0; dropped.length > 0 && at < places.length; at++) {
    const index = indexes[at] ?? 0;
    while ((dropped[before] ?? Infinity) <= index + before) before++;
    places[at] = index + before;
  }
  return places;
}

/** The indexes of the accepted records among these ascending places. */
export function indexesAt({ dropped }: Listing, places: Int32Array): Int32Array {
  const indexes = new Words(places.length);
  for (let at = 0, before = 0; at < places.length; at++) {
    const place = places[at] ?? 0;
    while ((dropped[before] ?? Infinity) < place) before++;
    if (dropped[before] !== place) indexes.push(place - before);
  }
  return indexes.used;
}

/** The places of the dropped records that keep their items from going missing. */
export const withholding = ({ dropped, released }: Listing): Int32Array =>
  dropped.filter((_, at) => !released[at]);

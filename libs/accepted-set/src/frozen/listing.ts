import assert from 'node:assert';
import { readParts, wordsOf, type BlobStore } from '@feedwright/blobs';
import type { FilePart } from '../store/file-parts';
import type { FrozenSet, PartVerdict } from '../store/manifest';
import { loadMerges, MERGED_DIGEST, MERGED_WORDS, type Merges } from '../store/merges';
import { loadRuns } from '../store/record-runs';

/** Which records a file has for one catalog, and which of them were accepted. It is small, and has nothing of their content. */
export interface Listing {
  file: FrozenSet;
  part: FilePart;
  verdict: PartVerdict;
  runs: Int32Array;
  /** The ascending places, among all records, of those that were not accepted. */
  dropped: Int32Array;
  /** A 1 for each of those that does not keep its item from going missing. */
  released: Uint8Array;
  merges: Merges | undefined;
}

export async function loadListing(blobs: BlobStore, file: FrozenSet, part: FilePart): Promise<Listing> {
  const verdict = part.place === 0 ? file : file.verdicts?.[part.place - 1];
  assert(verdict);
  const [runs, nextPart, merges] = await Promise.all([
    loadRuns(blobs, part),
    verdict.dropped ? readParts(blobs, verdict.dropped) : () => Buffer.alloc(0),
    verdict.merges && loadMerges(blobs, verdict.merges),
  ]);
  return { file, part, verdict, runs, dropped: wordsOf(nextPart()), released: nextPart(), merges };
}

/** Gives each item that was merged from several records: its index in the accepted set, and its own digest. */
export function visitMerged({ merges }: Listing, visit: (index: number, digest: Int32Array) => void): void {
  const items = merges?.items ?? new Int32Array();
  for (let at = 0; at < items.length; at += MERGED_WORDS)
    visit(items[at] ?? 0, items.subarray(at + MERGED_DIGEST, at + MERGED_DIGEST + 2));
}

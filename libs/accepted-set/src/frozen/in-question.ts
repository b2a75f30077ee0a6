import { unlessUnreadable, type BlobStore } from '@feedwright/blobs';
import { Words } from '@feedwright/runtime';
import { partsOfFile, type FilePart } from '../store/file-parts';
import { FileRecords } from '../store/file-records';
import { KeyIndex } from '../store/key-index';
import type { FrozenSet, ParsedFile } from '../store/manifest';
import { DIGEST, type RecordTable } from '../store/record-table';
import { loadListing } from './listing';
import { sharesNumbers, unshared } from './record-numbers';

/** The records of a file on which a verdict is needed. All others are accepted. */
export interface InQuestion {
  table: RecordTable;
  /** Where each stands in the file. Undefined if these are all. */
  places?: Int32Array;
  /** The sums of the low and high words of all the others' digests. */
  digestSums: [number, number];
}

/**
 * A record that the last file accepted as it is can now be at fault only by sharing its key with one that is new. So the
 * others are just passed by, and never held. Records that stand and fall together, in a row or a family, are all in question.
 */
export async function recordsInQuestion(
  blobs: BlobStore,
  file: ParsedFile,
  part: FilePart,
  last: FrozenSet | undefined,
): Promise<InQuestion> {
  const standsAlone = !part.layout.each && !file.spec.parts?.length;
  const [lastPart] = standsAlone && last && sharesNumbers(file, last) ? partsOfFile(last) : [];
  const [records, earlier] = await Promise.all([
    FileRecords.open(blobs, part),
    last && lastPart && unlessUnreadable(loadListing(blobs, last, lastPart)),
  ]);
  if (!earlier) return { table: records.gather(), digestSums: [0, 0] };

  const fresh = unshared(records, earlier, new Int32Array());
  const table = records.gather(fresh);
  const isFresh = new Uint8Array(records.count);
  for (let at = 0; at < fresh.length; at++) isFresh[fresh[at] ?? 0] = 1;
  const keys = new KeyIndex(table);
  const rivals = new Words();
  const sums = new Int32Array(2);
  await records.visit(undefined, (pack, from, to, place) => {
    for (let record = from; record < to; record++, place++) {
      if (isFresh[place] === 1) continue;
      if (keys.findLike(pack, record) >= 0) rivals.push(place);
      else {
        sums[0] = (sums[0] ?? 0) + pack.word(record, DIGEST);
        sums[1] = (sums[1] ?? 0) + pack.word(record, DIGEST + 1);
      }
    }
  });
  const digestSums: InQuestion['digestSums'] = [sums[0] ?? 0, sums[1] ?? 0];
  if (rivals.length === 0) return { table, places: fresh, digestSums };
  const places = Int32Array.from([...fresh, ...rivals.used]).sort();
  return { table: records.gather(places), places, digestSums };
}

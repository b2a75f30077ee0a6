import { Words } from '@feedwright/runtime';
import type { FileRecords } from '../store/file-records';
import type { FrozenSet, ParsedFile } from '../store/manifest';
import { COUNT, NUMBER, RUN_WORDS } from '../store/record-runs';
import { placesOf, visitMerged, type Listing } from './listing';

/** Within a chain a record keeps its number. */
export const sharesNumbers = (
  file: ParsedFile & Pick<FrozenSet, 'numbering'>,
  { numbering }: FrozenSet,
): boolean =>
  numbering !== undefined && [file.numbering, ...(file.inherited?.numberings ?? [])].includes(numbering);

/** The ascending places of the records whose numbers do not tell an accepted item's values: dropped ones, and merged ones. */
export function irregular(listing: Listing): Int32Array {
  const merged: number[] = [];
  visitMerged(listing, (index) => merged.push(index));
  if (merged.length === 0) return listing.dropped;
  return Int32Array.from([...listing.dropped, ...placesOf(listing, Int32Array.from(merged).sort())]).sort();
}

/**
 * The places of the records that `other` does not accept just as they are, judged by their numbers alone. Each of its records
 * is matched once. Those at the ascending places `except` match none.
 */
export function unshared(
  { runs, count }: FileRecords,
  other: Listing | undefined,
  except: Int32Array,
): Int32Array {
  if (!other) return new Int32Array(count).map((_, place) => place);
  const isAccepted = acceptedNumbers(other);
  const places = new Words();
  for (let run = 0, place = 0, excepted = 0; run < runs.length; run += RUN_WORDS) {
    const first = runs[run + NUMBER] ?? 0;
    for (let number = first, end = first + (runs[run + COUNT] ?? 0); number < end; number++, place++) {
      const isExcepted = excepted < except.length && except[excepted] === place;
      if (isExcepted) excepted++;
      if (!isExcepted && number < isAccepted.length && isAccepted[number] === 1) isAccepted[number] = 0;
      else places.push(place);
    }
  }
  return places.used;
}

function acceptedNumbers(listing: Listing): Uint8Array {
  const { runs, numbers } = listing.records;
  const except = irregular(listing);
  const isAccepted = new Uint8Array(numbers);
  for (let run = 0, place = 0, excepted = 0; run < runs.length; run += RUN_WORDS) {
    const first = runs[run + NUMBER] ?? 0;
    for (let number = first, end = first + (runs[run + COUNT] ?? 0); number < end; number++, place++) {
      if (excepted < except.length && except[excepted] === place) excepted++;
      else isAccepted[number] = 1;
    }
  }
  return isAccepted;
}

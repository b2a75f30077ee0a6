import { readJson, type BlobStore } from '@feedwright/blobs';
import { storedFields, type BlobRef } from '@feedwright/contracts';
import type { AcceptedSet } from '../accepted-set';
import { partsOfFile } from '../store/file-parts';
import { FileRecords } from '../store/file-records';
import type { ParsedFile } from '../store/manifest';
import { FILTERED } from '../store/record-table';

/** Whether the set has all the columns of a parsed file, and a record for the key of each of its rows, good or bad. */
export async function hasEveryRowOf(blobs: BlobStore, set: AcceptedSet, parsed: BlobRef): Promise<boolean> {
  const [own] = partsOfFile(await readJson<ParsedFile>(blobs, parsed));
  if (!own || !storedFields(own.spec, own.layout.fields).every((field) => set.fields.includes(field)))
    return false;
  if (own.segments.some(({ unreadableKeys }) => unreadableKeys.count > 0)) return false;
  const table = (await FileRecords.open(blobs, own)).gather();
  for (let record = 0; record < table.count; record++)
    if (table.standing(record) !== FILTERED && set.indexOf(table.identity(record)) < 0) return false;
  return true;
}

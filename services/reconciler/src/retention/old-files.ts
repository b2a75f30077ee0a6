import { SCRATCH_BLOBS, type BlobStore } from '@feedwright/blobs';
import { importsInUse, listFeeds } from '@feedwright/catalog';
import type { Queryable } from '@feedwright/database';
import { endedBefore, importsWithNeededFiles, withoutStream } from '@feedwright/journal';

/** An upload has no import until its last byte has arrived. */
const UPLOAD_MS_MAX = 86_400_000;
const IMPORT_ID = /^imports\/([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\//;

/** Deletes the files of imports that ended before `olderThan` and that nothing needs, and counts the imports. */
export async function deleteOldFiles(
  db: Queryable,
  blobs: BlobStore,
  olderThan: Date,
  signal: AbortSignal,
): Promise<number> {
  const { stored, loneUploads } = await takeStock(blobs, olderThan, signal);
  const ended = await endedBefore(db, stored, olderThan);
  const feeds = await listFeeds(db);
  const needed = new Set([...(await importsWithNeededFiles(db, feeds)), ...(await importsInUse(db))]);
  const unneeded = [...ended.filter((id) => !needed.has(id)), ...(await withoutStream(db, loneUploads))];
  for (const id of unneeded) {
    signal.throwIfAborted();
    await blobs.deleteUnder(`imports/${id}`);
  }
  return unneeded.length;
}

/**
 * Only a lone file can be an upload that was given up. A folder with more in it that this database does not
 * know belongs to another one that uses the same store, and is left alone.
 */
async function takeStock(
  blobs: BlobStore,
  olderThan: Date,
  signal: AbortSignal,
): Promise<{ stored: string[]; loneUploads: string[] }> {
  const uploadedBefore = Math.min(olderThan.getTime(), Date.now() - UPLOAD_MS_MAX);
  const isLoneAndOld = new Map<string, boolean>();
  for await (const { key, modifiedAt } of blobs.list('imports')) {
    signal.throwIfAborted();
    const id = IMPORT_ID.exec(key)?.[1];
    if (id) isLoneAndOld.set(id, !isLoneAndOld.has(id) && modifiedAt.getTime() < uploadedBefore);
  }
  const stored = [...isLoneAndOld.keys()];
  return { stored, loneUploads: stored.filter((id) => isLoneAndOld.get(id)) };
}

/** What a process that died in a draft or a rehearsal left behind. */
export async function deleteStrayScratch(blobs: BlobStore, signal: AbortSignal): Promise<void> {
  const stray = new Set<string>();
  for await (const { key, modifiedAt } of blobs.list(SCRATCH_BLOBS)) {
    if (Date.now() - modifiedAt.getTime() > UPLOAD_MS_MAX) stray.add(key.split('/', 2).join('/'));
  }
  for (const folder of stray) {
    signal.throwIfAborted();
    await blobs.deleteUnder(folder);
  }
}

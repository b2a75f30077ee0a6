import { chainNamedBy, expiryMarkOf, SCRATCH_BLOBS, type BlobStore } from '@feedwright/blobs';
import { importsInUse, listFeeds } from '@feedwright/catalog';
import type { Queryable } from '@feedwright/database';
import { endedBefore, importsWithNeededFiles, withoutStream } from '@feedwright/journal';

/** An upload has no import until its last byte has arrived. */
const UPLOAD_MS_MAX = 86_400_000;
/** The blobs of one text differ only after a dot. */
const IMPORT_FILE = /^imports\/([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\/([^.]*)/;

/** Deletes the files of imports that ended before `olderThan` and that nothing needs, and counts the imports. */
export async function deleteOldFiles(
  db: Queryable,
  blobs: BlobStore,
  olderThan: Date,
  signal: AbortSignal,
): Promise<number> {
  const folders = await takeStock(blobs, olderThan, signal);
  const ended = await endedBefore(db, [...folders.keys()], olderThan);
  const feeds = await listFeeds(db);
  const needed = new Set([...(await importsWithNeededFiles(db, feeds)), ...(await importsInUse(db))]);
  const loneUploads = [...folders].flatMap(([id, { isOldUpload }]) => (isOldUpload ? id : []));
  const expired = new Set([
    ...ended.filter((id) => !needed.has(id)),
    ...(await withoutStream(db, loneUploads)),
  ]);
  // Listed again, to see the chains that uploads have joined meanwhile.
  const now = expired.size > 0 ? await takeStock(blobs, olderThan, signal) : folders;
  const chainsInUse = new Set([...now].flatMap(([id, { chains }]) => (expired.has(id) ? [] : chains)));
  let deleted = 0;
  for (const id of expired) {
    signal.throwIfAborted();
    const { chains = [], isMarked = false } = now.get(id) ?? {};
    if (![id, ...chains].some((root) => chainsInUse.has(root))) {
      await blobs.deleteUnder(`imports/${id}`);
      deleted++;
    } else if (!isMarked) await blobs.put(expiryMarkOf(id), '');
  }
  return deleted;
}

interface Folder {
  /**
   * Only a lone file can be an upload that was given up. A folder with more in it that this database does not
   * know belongs to another one that uses the same store, and is left alone.
   */
  isOldUpload: boolean;
  /** The roots of the chains in which it has a difference. */
  chains: string[];
  /** An earlier sweep kept it only for one of those. */
  isMarked: boolean;
}

/** By import. */
async function takeStock(
  blobs: BlobStore,
  olderThan: Date,
  signal: AbortSignal,
): Promise<Map<string, Folder>> {
  const uploadedBefore = Math.min(olderThan.getTime(), Date.now() - UPLOAD_MS_MAX);
  const folders = new Map<string, Folder & { file: string }>();
  for await (const { key, modifiedAt } of blobs.list('imports')) {
    signal.throwIfAborted();
    const [, id, file = ''] = IMPORT_FILE.exec(key) ?? [];
    if (!id) continue;
    const folder = folders.get(id) ?? { file, isOldUpload: true, chains: [], isMarked: false };
    folders.set(id, folder);
    folder.isOldUpload &&= file === folder.file && modifiedAt.getTime() < uploadedBefore;
    folder.isMarked ||= key === expiryMarkOf(id);
    const root = chainNamedBy(key);
    if (root) folder.chains.push(root);
  }
  return folders;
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

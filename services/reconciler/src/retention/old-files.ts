import { SCRATCH_BLOBS, type BlobStore } from '@feedwright/blobs';
import { importsInUse } from '@feedwright/catalog';
import type { Queryable } from '@feedwright/database';

/** An upload has no import until its last byte has arrived. */
const UPLOAD_MS_MAX = 86_400_000;
const IMPORT_ID = /^imports\/([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\//;

// A partial, unresolved or mismatched import has not ended: retry and repair read its files.
const ENDED = `('reconciled', 'rejected', 'superseded', 'cancelled', 'failed')`;

const newestOfFeed = (condition: string): string => `(
  SELECT id FROM feedwright.imports WHERE tenant = feeds.tenant AND feed = feeds.name AND ${condition}
  ORDER BY received_at DESC LIMIT 1)`;

// A feed keeps its last file and its last good one for rehearsals, and its last accepted set as a cache.
const NEEDED = `
  SELECT coalesce(state #>> '{source,of}', state #>> '{source,corrects}')::uuid AS id
  FROM feedwright.imports WHERE status NOT IN ${ENDED}
  UNION
  SELECT unnest(ARRAY[
    ${newestOfFeed('true')}, ${newestOfFeed(`status = 'reconciled'`)}, ${newestOfFeed(`state ? 'accepted'`)}
  ]) FROM feedwright.feeds`;

const ENDED_BEFORE = `
  SELECT id FROM feedwright.imports WHERE id = ANY($1) AND status IN ${ENDED} AND updated_at < $2`;

// From the journal, because the list of imports may be in the middle of a rebuild.
const WITHOUT_STREAM = `
  SELECT id FROM unnest($1::uuid[]) AS upload (id)
  WHERE NOT EXISTS (SELECT FROM feedwright.journal WHERE import_id = upload.id)`;

/** Deletes the files of imports that ended before `olderThan` and that nothing needs, and counts the imports. */
export async function deleteOldFiles(
  db: Queryable,
  blobs: BlobStore,
  olderThan: Date,
  signal: AbortSignal,
): Promise<number> {
  const idsOf = async (sql: string, values?: unknown[]): Promise<string[]> =>
    (await db.rows<{ id: string }>(sql, values)).map(({ id }) => id);

  const { stored, loneUploads } = await takeStock(blobs, olderThan, signal);
  const ended = await idsOf(ENDED_BEFORE, [stored, olderThan]);
  const needed = new Set([...(await idsOf(NEEDED)), ...(await importsInUse(db))]);
  const unneeded = [
    ...ended.filter((id) => !needed.has(id)),
    ...(await idsOf(WITHOUT_STREAM, [loneUploads])),
  ];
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

import { BlobUnreadable } from '@feedwright/blobs';
import type { BlobRef } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { announceAlerts } from '@feedwright/feed-health';
import { receiveFile } from '@feedwright/intake';
import { isUnderWay } from '@feedwright/journal';
import type { Pulling, QueuedFile } from './pulling';
import type { FeedKey, SourcedFeed } from './sourced-feeds';

const ENQUEUE = `
  WITH queued AS (
    INSERT INTO feedwright.queued_files (tenant, feed, name, file_name, as_of, blob, sha256, actor)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8))
  UPDATE feedwright.feed_sources SET last_name = $3, resends = 0, arrived_at = now() WHERE (tenant, feed) = ($1, $2)`;

const FIRST = `
  SELECT id, name, file_name AS "fileName", as_of AS "asOf", blob AS file, sha256, actor
  FROM feedwright.queued_files WHERE (tenant, feed) = ($1, $2) ORDER BY id LIMIT 1`;

const DEQUEUE = `
  WITH dequeued AS (DELETE FROM feedwright.queued_files WHERE (tenant, feed, id) = ($1, $2, $3) RETURNING id)
  UPDATE feedwright.feed_sources SET last_import_id = $4 FROM dequeued WHERE (tenant, feed) = ($1, $2)`;

const FORGET_QUEUE = `
  WITH dropped AS (DELETE FROM feedwright.queued_files WHERE (tenant, feed) = ($1, $2) RETURNING name),
    unseen AS (DELETE FROM feedwright.seen_files WHERE (tenant, feed) = ($1, $2) AND name IN (SELECT name FROM dropped))
  UPDATE feedwright.feed_sources SET conditions = '{}', recheck_at = now() WHERE (tenant, feed) = ($1, $2)`;

export const queuePrefixOf = ({ tenant, name }: FeedKey): string => `fetched/${tenant}/${name}/`;
export const folderOfBlob = ({ key }: BlobRef): string => key.slice(0, key.lastIndexOf('/') + 1);

export async function enqueue(tx: Queryable, feed: FeedKey, queued: QueuedFile): Promise<void> {
  const { name, fileName, asOf, file, sha256, actor } = queued;
  await tx.run(ENQUEUE, [feed.tenant, feed.name, name, fileName, asOf, file, sha256, actor]);
}

/** Imports run side by side, so a partial file keeps its order only by starting after the last has ended. */
export const canHandOver = ({ queued, mode, lastImport }: SourcedFeed): boolean =>
  queued > 0 && !(mode === 'partial' && lastImport && isUnderWay(lastImport) && !lastImport.isEarly);

/** Starts the import of the first queued file. The caller holds the feed's lock. */
export async function handOver(
  pulling: Pulling,
  { tenant, name }: FeedKey,
): Promise<{ importId: string; fileName: string }> {
  const { database, blobs } = pulling;
  // Otherwise a rejected file would go unannounced when the next one succeeds at once.
  await announceAlerts(database, { tenant, feed: name });
  const { id, fileName, asOf, file, sha256, actor } = await database.one<QueuedFile & { id: string }>(FIRST, [
    tenant,
    name,
  ]);
  const time = { [asOf > new Date() ? 'effective' : 'asOf']: asOf.toISOString() };
  try {
    // With the blob's name as the key, a hand-over that is repeated after a crash gives the same import.
    const importId = await receiveFile(
      { ...pulling, caller: { tenant, role: 'supplier', feed: name, actor } },
      { feed: name, fileName, ...time, content: { file, sha256 }, idempotencyKey: file.key },
    );
    await database.run(DEQUEUE, [tenant, name, id, importId]);
    await blobs.deleteUnder(folderOfBlob(file));
    return { importId, fileName };
  } catch (error) {
    // The copy is lost, so the whole queue is downloaded again, which keeps its order.
    if (error instanceof BlobUnreadable) await database.run(FORGET_QUEUE, [tenant, name]);
    throw error;
  }
}

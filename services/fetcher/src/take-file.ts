import { randomUUID } from 'node:crypto';
import type { Actor } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { checkFileSize, storeUpload } from '@feedwright/intake';
import { isAhead, timeOf } from './choose';
import type { Pulling } from './pulling';
import { enqueue, folderOfBlob, queuePrefixOf } from './queue';
import type { FeedKey } from './sourced-feeds';
import type { Offer } from './sources/source';

export interface SeenFile {
  stamp: string;
  sha256: string | null;
}

export interface Taking extends Pulling {
  feed: FeedKey;
  actor: Actor;
  asOf?: Date;
  /** This name is that of the file taken last. */
  isLast: boolean;
  onProgress(): void;
}

const SEEN =
  'SELECT name, stamp, sha256 FROM feedwright.seen_files WHERE (tenant, feed) = ($1, $2) AND name = ANY($3)';

const MARK_SEEN = `
  INSERT INTO feedwright.seen_files (tenant, feed, name, stamp, sha256)
  SELECT $1, $2, name, stamp, $5 FROM unnest($3::text[], $4::text[]) AS files (name, stamp)
  ON CONFLICT (tenant, feed, name) DO UPDATE SET stamp = excluded.stamp, sha256 = excluded.sha256`;

/** A listing may lack a file for a while, as when a share is not mounted. Forgotten, it would be taken again. */
const REMEMBER_GONE_DAYS = 30;

const NOTE_LISTING = `
  WITH judged AS (
    SELECT name, gone_since, name IN (SELECT unnest($3::text[])) AS listed
    FROM feedwright.seen_files WHERE (tenant, feed) = ($1, $2)),
  forgotten AS (
    DELETE FROM feedwright.seen_files s USING judged j
    WHERE (s.tenant, s.feed, s.name) = ($1, $2, j.name)
      AND NOT j.listed AND j.gone_since < now() - make_interval(days => $4))
  UPDATE feedwright.seen_files s SET gone_since = CASE WHEN NOT j.listed THEN now() END
  FROM judged j
  WHERE (s.tenant, s.feed, s.name) = ($1, $2, j.name) AND j.listed = (j.gone_since IS NOT NULL)`;

const COUNT_RESEND = `
  UPDATE feedwright.feed_sources SET resends = resends + 1, arrived_at = now() WHERE (tenant, feed) = ($1, $2)`;

export async function readSeen(
  db: Queryable,
  feed: FeedKey,
  offers: Offer[],
): Promise<Map<string, SeenFile>> {
  const names = offers.map(({ name }) => name);
  const rows = await db.rows<SeenFile & { name: string }>(SEEN, [feed.tenant, feed.name, names]);
  return new Map(rows.map((row) => [row.name, row]));
}

/** Notes which seen files the source no longer has, and forgets those that have been gone for long. */
export async function forgetGoneFiles(db: Queryable, feed: FeedKey, offers: Offer[]): Promise<void> {
  await db.run(NOTE_LISTING, [feed.tenant, feed.name, offers.map(({ name }) => name), REMEMBER_GONE_DAYS]);
}

export async function markSeen(
  db: Queryable,
  feed: FeedKey,
  offers: Offer[],
  sha256?: string,
): Promise<void> {
  if (offers.length === 0) return;
  const [names, stamps] = [offers.map(({ name }) => name), offers.map(({ stamp }) => stamp)];
  await db.run(MARK_SEEN, [feed.tenant, feed.name, names, stamps, sha256]);
}

/** Downloads a file and queues it, unless it proves to be one that was already taken. True if it was queued. */
export async function takeFile(offer: Offer, seen: SeenFile | undefined, taking: Taking): Promise<boolean> {
  const { database, blobs, feed, actor, isLast } = taking;
  checkFileSize(offer.bytes ?? 0, taking.limits);
  const key = `${queuePrefixOf(feed)}${randomUUID()}/file`;
  const { file, sha256 } = await storeUpload(taking, key, reporting(offer.read(), taking.onProgress));
  // A reused name such as monday.csv may rightly bring back old bytes after other files; a dated one cannot.
  const isRepeat = seen?.sha256 === sha256 && (isLast || offer.namedTime !== undefined);
  await database.transaction(async (tx) => {
    await markSeen(tx, feed, [offer], sha256);
    if (isRepeat) {
      if (isLast && seen.stamp !== offer.stamp) await tx.run(COUNT_RESEND, [feed.tenant, feed.name]);
      return;
    }
    const asOf = asOfTime(offer, taking.asOf);
    await enqueue(tx, feed, { name: offer.name, fileName: offer.fileName, asOf, file, sha256, actor });
  });
  if (isRepeat) await blobs.deleteUnder(folderOfBlob(file));
  return !isRepeat;
}

/** It is in the future only for a file that is to wait for it. Any other would make every later file look older. */
function asOfTime(offer: Offer, stated: Date | undefined): Date {
  const nowMs = Date.now();
  if (isAhead(offer, nowMs)) return timeOf(offer);
  return new Date(Math.max(0, Math.min((stated ?? timeOf(offer)).getTime(), nowMs)));
}

async function* reporting<T>(chunks: AsyncIterable<T>, onChunk: () => void): AsyncIterable<T> {
  for await (const chunk of chunks) {
    onChunk();
    yield chunk;
  }
}

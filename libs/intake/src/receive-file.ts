import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { requireOwnFeed, type Caller } from '@feedwright/access';
import type { BlobStore } from '@feedwright/blobs';
import { loadFeed } from '@feedwright/catalog';
import { offersOf, Refusal, type BlobRef, type Limits } from '@feedwright/contracts';
import type { Database } from '@feedwright/database';
import { lastValidatedFile } from '@feedwright/journal';
import { checkedEffective, isFarFuture } from './future-time';
import { claimKey, importOfKey } from './idempotency';
import { holdOpenFeed, refuseIfPaused } from './open-feed';
import { receive, withNewImport } from './start-import';

const CHUNK_BYTES = 2 ** 20;

export interface Intake {
  database: Database;
  blobs: BlobStore;
  limits: Limits;
}

export interface IncomingFile {
  feed: string;
  fileName: string;
  /** Its bytes, or where `storeUpload` has already put them. */
  content: AsyncIterable<Uint8Array> | StoredFile;
  /** ISO 8601. Default: now. */
  asOf?: string;
  /** ISO 8601 or "now", instead of `asOf`. It is applied no sooner. */
  effective?: string;
  idempotencyKey?: string;
}

export function checkFileSize(bytes: number, { fileBytes }: Limits): void {
  if (bytes <= fileBytes) return;
  throw new Refusal(
    'upload.too_large',
    `The file is larger than the limit fileBytes, which is ${fileBytes}.`,
  );
}

/** Stores a file whole. */
export const storeUpload = (
  { blobs, limits }: Intake,
  key: string,
  content: AsyncIterable<Uint8Array>,
): Promise<StoredFile> => measure(content, limits, (chunks) => blobs.put(key, chunks));

async function measure(
  content: AsyncIterable<Uint8Array>,
  limits: Limits,
  store: (chunks: AsyncIterable<Uint8Array>) => Promise<BlobRef>,
): Promise<StoredFile> {
  const hash = createHash('sha256');
  async function* measured(): AsyncIterable<Uint8Array> {
    let bytes = 0;
    for await (const chunk of content) {
      checkFileSize((bytes += chunk.length), limits);
      hash.update(chunk);
      yield chunk;
    }
  }
  return { file: await store(measured()), sha256: hash.digest('hex') };
}

/** Stores a file and starts its import, or finds the import that its idempotency key started. Gives the id. */
export async function receiveFile(
  context: Intake & { caller: Caller },
  { feed, fileName, content, effective, idempotencyKey, ...stated }: IncomingFile,
): Promise<string> {
  const { database, blobs, caller } = context;
  requireOwnFeed(caller, feed);
  const known = await loadFeed(database, caller.tenant, feed);
  refuseIfPaused(known);
  const offers = offersOf(known.definition);
  if (offers !== undefined)
    throw new Refusal(
      'request.invalid',
      `The feed ${feed} merges the catalog ${offers}, and takes no files.`,
    );
  if (effective !== undefined && stated.asOf !== undefined)
    throw new Refusal('request.invalid', 'A file is as of its effective time. Give only one of the two.');
  const claim = { tenant: caller.tenant, scope: `feed ${feed}`, key: idempotencyKey };
  // A request may be repeated after its time has passed.
  const effectiveAt =
    effective && !(await importOfKey(database, claim)) ? checkedEffective(effective) : undefined;
  const asOf = stated.asOf === undefined ? undefined : checkedAsOf(stated.asOf);
  // Taken before the upload, so that a slow old file does not pass for newer than a quick new one.
  const arrivedAt = new Date().toISOString();
  // Even a few hours ahead would hold the files that come meanwhile as older.
  const madeAt = asOf !== undefined && asOf < arrivedAt ? asOf : arrivedAt;

  return withNewImport(blobs, async ({ id, folder }) => {
    const last = await lastValidatedFile(database, caller.tenant, feed);
    const store = (chunks: AsyncIterable<Uint8Array>): Promise<BlobRef> =>
      blobs.putText(`${folder}upload`, chunks, last?.file);
    const stored =
      'file' in content
        ? {
            file: await blobs.withFile(content.file, (path) =>
              store(createReadStream(path, { highWaterMark: CHUNK_BYTES })),
            ),
            sha256: content.sha256,
          }
        : await measure(content, context.limits, store);
    return database.transaction(async (tx) => {
      const { supplier, definition } = await holdOpenFeed(tx, caller.tenant, feed);
      const earlier = await claimKey(tx, {
        ...claim,
        // A fetched file's date is its effective time while it is ahead, and its as-of time afterwards.
        content: { sha256: stored.sha256, asOf: asOf ?? effective },
        importId: id,
      });
      const partial = definition.mode === 'partial' || undefined;
      const source = { kind: 'file', feed, fileName, partial, ...stored } as const;
      return (
        earlier ??
        receive(tx, caller, id, {
          catalog: definition.catalog,
          supplier,
          source,
          asOf: madeAt,
          arrivedAt,
          effectiveAt,
        })
      );
    });
  });
}

export function checkedAsOf(text: string): string {
  const time = new Date(text);
  if (time.getTime() >= 0 && !isFarFuture(time)) return time.toISOString();
  throw new Refusal(
    'request.invalid',
    `The as-of time ${text} is before 1970 or more than a day in the future. Give the time at which the file was made.`,
  );
}

export interface StoredFile {
  file: BlobRef;
  sha256: string;
}

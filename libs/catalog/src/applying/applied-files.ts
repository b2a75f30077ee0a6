import type { BlobRef } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import type { Plan } from '../change-log/changesets';

export interface AppliedFile {
  importId: string;
  feed: string;
  asOf: Date;
  sha256: string;
  contentHash: string;
  planId: string;
  /** Set while the next file may be compared with this one instead of the table. */
  accepted: BlobRef | null;
}

const FILES = `
  SELECT import_id AS "importId", feed, as_of AS "asOf", sha256, content_hash AS "contentHash", changeset_id AS "planId", accepted
  FROM feedwright.applied_files WHERE scope_id = $1`;
const OF_FEED = `${FILES} AND feed = $2 AND import_id <> ALL ($3::uuid[])`;
const LATEST = 'ORDER BY revision DESC LIMIT 1';

export const lastAppliedFile = (
  db: Queryable,
  scopeId: number,
  feed: string,
  exceptImports: readonly string[] = [],
): Promise<AppliedFile | undefined> => db.first(`${OF_FEED} ${LATEST}`, [scopeId, feed, exceptImports]);

/** By its bytes too, since the same file has another content hash under another definition. */
export const lastAppliedTwin = (
  db: Queryable,
  scopeId: number,
  feed: string,
  { sha256, contentHash }: Pick<AppliedFile, 'sha256' | 'contentHash'>,
  exceptImports: readonly string[],
): Promise<AppliedFile | undefined> =>
  db.first(`${OF_FEED} AND (content_hash = $4 OR sha256 = $5) ${LATEST}`, [
    scopeId,
    feed,
    exceptImports,
    contentHash,
    sha256,
  ]);

/** The files of all the supplier's feeds that are as of this time or a later one, the last applied first. */
export const appliedFilesFrom = (db: Queryable, scopeId: number, asOf: string): Promise<AppliedFile[]> =>
  db.rows(`${FILES} AND as_of >= $2 ORDER BY revision DESC`, [scopeId, asOf]);

const RECORD = `
  WITH replaced AS (
    UPDATE feedwright.applied_files SET accepted = NULL
    WHERE scope_id = $2 AND feed = $3 AND accepted IS NOT NULL AND import_id <> $1
  )
  INSERT INTO feedwright.applied_files (import_id, scope_id, feed, revision, as_of, sha256, content_hash, changeset_id, accepted)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
  ON CONFLICT (import_id, scope_id) DO UPDATE
  SET (revision, content_hash, changeset_id, accepted, applied_at) = ($4, $7, $8, $9, clock_timestamp())`;

/** Call it for each part with each batch, and give `accepted` only with the last. */
export async function recordAppliedFile(
  tx: Queryable,
  plan: Plan,
  file: { feed: string; revision: number; asOf: string; sha256: string; accepted?: BlobRef },
): Promise<void> {
  const { feed, revision, asOf, sha256, accepted } = file;
  await tx.run(RECORD, [
    plan.importId,
    plan.scopeId,
    feed,
    revision,
    asOf,
    sha256,
    plan.contentHash,
    plan.id,
    accepted,
  ]);
}

/** After a difference, the change log has been shown to miss a write: the next file meets every row. */
export async function distrustAppliedFiles(db: Queryable, scopeId: number): Promise<void> {
  await db.run(
    'UPDATE feedwright.applied_files SET accepted = NULL WHERE scope_id = $1 AND accepted IS NOT NULL',
    [scopeId],
  );
}

/** The imports whose blobs the next file of their feed will be compared with. */
export async function importsInUse(db: Queryable): Promise<string[]> {
  return (
    await db.tuples<[string]>('SELECT import_id FROM feedwright.applied_files WHERE accepted IS NOT NULL')
  ).flat();
}

import type { BlobRef } from '@feedwright/contracts';
import { prepared, type Queryable } from '@feedwright/database';
import { dueStep } from './due-step';
import type { ImportState } from './import-state';

const PROJECT = prepared(`
  INSERT INTO feedwright.imports (id, tenant, catalog, supplier, feed, status, due_step, received_at, updated_at, state)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
  ON CONFLICT (id) DO UPDATE
  SET (tenant, catalog, supplier, feed, status, due_step, received_at, updated_at, state) =
      ($2, $3, $4, $5, $6, $7, $8, $9, $10)`);

export async function project(tx: Queryable, state: ImportState): Promise<void> {
  const { id, tenant, catalog, supplier, feed, status, receivedAt, updatedAt } = state;
  await tx.run(PROJECT, [
    id,
    tenant,
    catalog,
    supplier,
    feed,
    status,
    dueStep(state),
    receivedAt,
    updatedAt,
    state,
  ]);
}

const LAST_VALIDATED = `
  SELECT state->'accepted' AS accepted, state->'source'->'file' AS file FROM feedwright.imports
  WHERE tenant = $1 AND feed = $2 AND state ? 'accepted'
  ORDER BY received_at DESC LIMIT 1`;

/** The feed's latest validated file, and its accepted set. The blobs may be gone. */
export const lastValidatedFile = (
  db: Queryable,
  tenant: string,
  feed: string,
): Promise<{ file: BlobRef; accepted: BlobRef } | undefined> => db.first(LAST_VALIDATED, [tenant, feed]);

const WAITING = `SELECT state FROM feedwright.imports WHERE tenant = $1 AND feed = $2 AND status = 'planned'`;

export async function waitingImports(db: Queryable, tenant: string, feed: string): Promise<ImportState[]> {
  return (await db.rows<{ state: ImportState }>(WAITING, [tenant, feed])).map(({ state }) => state);
}

const LAST_OF_FEED = `
  SELECT state FROM feedwright.imports WHERE tenant = $1 AND feed = $2 ORDER BY received_at DESC LIMIT 1`;

export async function lastImportOfFeed(
  db: Queryable,
  tenant: string,
  feed: string,
): Promise<ImportState | undefined> {
  return (await db.first<{ state: ImportState }>(LAST_OF_FEED, [tenant, feed]))?.state;
}

import type { SubscriberDefinition } from '@feedwright/contracts';
import { prepared, type Queryable } from '@feedwright/database';
import type { Cursor } from '@feedwright/outbox';

/** A row of feedwright.destinations, as its sender needs it. */
export interface Destination {
  id: number;
  revision: string;
  tenant: string | null;
  catalog: string | null;
  subscriber: string | null;
  definition: SubscriberDefinition | null;
  definedByOperator: boolean;
  cursor: Cursor;
  snapshotWanted: boolean;
  replays: number;
  failures: number;
}

export interface Behind {
  id: number;
  transport: string;
  version: number;
  /** Above zero while it backs off. */
  waitMs: number;
}

const NOT_PAUSED = `definition->>'enabled' IS DISTINCT FROM 'false'`;

const BEHIND = prepared(`
  SELECT id, transport, version, greatest(extract(epoch FROM retry_at - now()) * 1000, 0)::float8 AS "waitMs"
  FROM feedwright.destinations AS destination
  WHERE transport = ANY($1) AND ${NOT_PAUSED} AND (
    snapshot_wanted OR next_position <= CASE WHEN tenant IS NULL THEN $2::bigint ELSE (
      SELECT max(position) FROM feedwright.outbox
      WHERE tenant = destination.tenant AND catalog = destination.catalog AND position <= $2) END)`);

/** The destinations that have not passed every entry up to `through` that concerns them. */
export function destinationsBehind(db: Queryable, transports: string[], through: number): Promise<Behind[]> {
  return db.rows<Behind>(BEHIND, [transports, through]);
}

const LOAD = prepared(`
  SELECT id, revision, tenant, catalog, subscriber, definition, defined_by_operator AS "definedByOperator",
    json_build_object('position', next_position, 'offset', next_offset) AS cursor,
    snapshot_wanted AS "snapshotWanted", replays, failures
  FROM feedwright.destinations WHERE id = $1 AND ${NOT_PAUSED} AND (retry_at IS NULL OR retry_at <= now())`);

/** Nothing if it was removed or paused, or has begun to back off, since it was found behind. */
export function loadDestination(db: Queryable, id: number): Promise<Destination | undefined> {
  return db.first<Destination>(LOAD, [id]);
}

// A crash that loses this write only repeats events, so it does not wait for the disk.
const ADVANCE = prepared(`
  UPDATE feedwright.destinations
  SET next_position = $3, next_offset = $4, snapshot_wanted = $5, revision = revision + 1,
    failures = 0, last_error = NULL, retry_at = NULL
  WHERE id = $1 AND revision = $2
  RETURNING revision, set_config('synchronous_commit', 'off', true)`);

export type Progress = Partial<Pick<Destination, 'cursor' | 'snapshotWanted'>>;

/** Nothing if someone else has changed the destination, which then has to be read again. */
export async function recordProgress(
  db: Queryable,
  destination: Destination,
  progress: Progress,
): Promise<Destination | undefined> {
  const next = { ...destination, ...progress, failures: 0 };
  const { id, revision, cursor, snapshotWanted } = next;
  const values = [id, revision, cursor.position, cursor.offset, snapshotWanted];
  const row = await db.first<{ revision: string }>(ADVANCE, values);
  return row && { ...next, revision: row.revision };
}

const FAIL = `
  UPDATE feedwright.destinations
  SET failures = failures + 1, last_error = $3, retry_at = now() + $4 * interval '1 millisecond'
  WHERE id = $1 AND revision = $2`;

export async function recordFailure(
  db: Queryable,
  { id, revision }: Destination,
  { message, retryInMs }: { message: string; retryInMs: number },
): Promise<void> {
  await db.run(FAIL, [id, revision, message, retryInMs]);
}

const REGISTER = `
  INSERT INTO feedwright.destinations (transport)
  SELECT $1 WHERE NOT EXISTS (SELECT FROM feedwright.destinations WHERE transport = $1)
  ON CONFLICT DO NOTHING`;

/** Adds the one destination of a transport that follows every catalog, unless it exists. */
export async function registerDestination(db: Queryable, transport: string): Promise<void> {
  await db.run(REGISTER, [transport]);
}

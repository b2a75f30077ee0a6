import { randomUUID } from 'node:crypto';
import { Refusal, recordedEventSchema, type ImportEvent, type RecordedEvent } from '@feedwright/contracts';
import { prepared, storable, type Database, type Queryable } from '@feedwright/database';
import { appendToOutbox, type ImportEntry } from '@feedwright/outbox';
import { decide, type ImportCommand } from './decide';
import { dueStep } from './due-step';
import { evolve, type ImportState } from './import-state';
import { project } from './projection';

/** Another writer appended first. What the caller decided is void. */
export class StreamMoved extends Error {}

const LOCK_STREAM = prepared(`SELECT pg_advisory_xact_lock(hashtextextended('feedwright.stream ' || $1, 0))`);

const READ_STREAM = prepared(`
  SELECT id, import_id AS "importId", position, at,
    coalesce(feedwright.with_feed(event, feed_now), event) AS event
  FROM feedwright.journal WHERE import_id = $1 ORDER BY position`);

// A step that appends and goes on, as the applier does, keeps its progress. Its earlier failures are forgiven.
const APPEND = prepared(`
  WITH moved_on AS (DELETE FROM feedwright.step_runs WHERE import_id = $1 AND NOT $3),
  went_on AS (
    UPDATE feedwright.step_runs SET attempts = 1, last_error = NULL, waits = 0, waiting_since = NULL
    WHERE import_id = $1 AND $3)
  INSERT INTO feedwright.journal (import_id, position, id, at, event)
  SELECT $1, position, id, at, event
  FROM jsonb_to_recordset($2) AS recorded (position integer, id uuid, at timestamptz, event jsonb)
  ON CONFLICT DO NOTHING`);

export async function lockStream(tx: Queryable, importId: string): Promise<void> {
  await tx.run(LOCK_STREAM, [importId.toLowerCase()]);
}

export async function readStream(db: Queryable, importId: string): Promise<RecordedEvent[]> {
  const rows = await db.rows<{ at: Date }>(READ_STREAM, [importId]);
  return rows.map((row) => recordedEventSchema.parse({ ...row, at: row.at.toISOString() }));
}

export async function readImport(db: Queryable, importId: string): Promise<ImportState | undefined> {
  return (await readStream(db, importId)).reduce<ImportState | undefined>(evolve, undefined);
}

/**
 * Appends right after `expected`, or starts the stream when that is just an id. The projection and the
 * outbox are written with it. Throws `StreamMoved`, and the transaction must then roll back.
 */
export async function append(
  tx: Queryable,
  expected: ImportState | string,
  events: readonly ImportEvent[],
): Promise<ImportState> {
  const importId = typeof expected === 'string' ? expected : expected.id;
  let state = typeof expected === 'string' ? undefined : expected;
  const at = new Date().toISOString();
  const entries = storableEvents(tx, events).map((event): ImportEntry => {
    const recorded = { id: randomUUID(), importId, position: (state?.position ?? -1) + 1, at, event };
    state = evolve(state, recorded);
    const { supplier, feed, status, counts, parts } = state;
    return { kind: 'import', payload: { recorded, supplier, feed, status, counts, parts } };
  });
  if (!state) throw new Error('A stream cannot start without an event.');
  if (entries.length === 0) return state;

  await lockStream(tx, importId);
  const appended = await tx.run(APPEND, [
    importId,
    JSON.stringify(entries.map(({ payload }) => payload.recorded)),
    typeof expected !== 'string' && dueStep(expected) === dueStep(state),
  ]);
  if (appended !== entries.length) throw new StreamMoved(`Import ${importId} has moved on.`);
  await project(tx, state);
  await appendToOutbox(tx, state, entries);
  return state;
}

/** Events quote a file's name, headers and bad cells, in characters that the database may lack. */
function storableEvents(db: Queryable, events: readonly ImportEvent[]): readonly ImportEvent[] {
  // Only the inside of strings changes, so they are still the same events.
  return db.unstorable() ? (JSON.parse(storable(db, JSON.stringify(events))) as ImportEvent[]) : events;
}

/** Judges a command against the import's latest state and records the outcome. */
export async function executeIn(
  tx: Queryable,
  { tenant, importId }: { tenant: string; importId: string },
  command: ImportCommand,
): Promise<ImportState> {
  await lockStream(tx, importId);
  const state = await readImport(tx, importId);
  if (state?.tenant !== tenant) throw new Refusal('not_found', `There is no import ${importId}.`);
  return append(tx, state, decide(state, command));
}

/** `executeIn` a transaction of its own. */
export function execute(
  database: Database,
  target: { tenant: string; importId: string },
  command: ImportCommand,
): Promise<ImportState> {
  return database.transaction((tx) => executeIn(tx, target, command));
}

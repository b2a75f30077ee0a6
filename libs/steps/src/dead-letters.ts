import type { Bus } from '@feedwright/bus';
import { recordedEventSchema, Refusal, type RecordedEvent } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';

export interface DeadLetter {
  id: string;
  at: string;
  reason: string;
  message: string;
}

// Every service meets the same message; the digest keeps one copy.
const SET_ASIDE = `
  INSERT INTO feedwright.dead_letters (digest, reason, message) VALUES (encode(sha256($1), 'hex'), $2, $1)
  ON CONFLICT (digest) DO NOTHING`;
const LIST = 'SELECT id, at, reason, message FROM feedwright.dead_letters ORDER BY id DESC LIMIT $1';
const TAKE = 'DELETE FROM feedwright.dead_letters WHERE id = $1 RETURNING message';

/** The event, or the reason why this build cannot read it. */
export function readMessage(value: string): RecordedEvent | string {
  let json: unknown;
  try {
    json = JSON.parse(value);
  } catch {
    return 'It is not JSON.';
  }
  const { data, error } = recordedEventSchema.safeParse(json);
  return data ?? `It is not an event of a known type and version (at "${error?.issues[0]?.path.join('.')}").`;
}

export async function setAside(db: Queryable, value: string, reason: string): Promise<void> {
  await db.run(SET_ASIDE, [Buffer.from(value), reason]);
}

export async function listDeadLetters(db: Queryable, limit: number): Promise<DeadLetter[]> {
  const rows = await db.rows<{ id: string; at: Date; reason: string; message: Buffer }>(LIST, [limit]);
  return rows.map((row) => ({ ...row, at: row.at.toISOString(), message: row.message.toString() }));
}

/** Removes a message and gives it back. */
export async function takeDeadLetter(tx: Queryable, id: string): Promise<string> {
  const letter = await tx.first<{ message: Buffer }>(TAKE, [id]);
  if (!letter) throw new Refusal('not_found', `No message ${id} has been set aside.`);
  return letter.message.toString();
}

/** Call it in a transaction, so that a failed send keeps the message. If still unreadable, it is set aside anew. */
export async function replayDeadLetter(tx: Queryable, bus: Bus, id: string): Promise<void> {
  await bus.publish([{ key: id, value: await takeDeadLetter(tx, id) }]);
}

import type { Bus } from '@feedwright/bus';
import { sessionLockIsHeld, type Queryable } from '@feedwright/database';
import { readStream } from '@feedwright/journal';

/** Longer than a message normally takes to arrive. */
const STALLED_AFTER_SECONDS = 2;
const WAKES_PER_PASS_MAX = 100;

const STALLED = `
  SELECT id FROM feedwright.imports
  WHERE due_step IS NOT NULL AND updated_at < now() - make_interval(secs => $1)
    AND NOT ${sessionLockIsHeld(`due_step || ' ' || id`)}
  ORDER BY updated_at LIMIT $2`;

/** Repeats the last event of each import whose step is due while nobody runs it: its message or its worker was lost. */
export async function wakeStalledImports(db: Queryable, bus: Bus): Promise<void> {
  for (const { id } of await db.rows<{ id: string }>(STALLED, [STALLED_AFTER_SECONDS, WAKES_PER_PASS_MAX])) {
    await bus.publish([{ key: id, value: JSON.stringify((await readStream(db, id)).at(-1)) }]);
  }
}

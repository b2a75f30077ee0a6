import type { Bus } from '@feedwright/bus';
import type { Queryable } from '@feedwright/database';
import { readStream, stalledImports } from '@feedwright/journal';

/** Longer than a message normally takes to arrive. */
const STALLED_AFTER_SECONDS = 2;
const WAKES_PER_PASS_MAX = 100;

/** Repeats the last event of each import whose step is due while nobody runs it: its message or its worker was lost. */
export async function wakeStalledImports(db: Queryable, bus: Bus): Promise<void> {
  for (const id of await stalledImports(db, STALLED_AFTER_SECONDS, WAKES_PER_PASS_MAX)) {
    await bus.publish([{ key: id, value: JSON.stringify((await readStream(db, id)).at(-1)) }]);
  }
}

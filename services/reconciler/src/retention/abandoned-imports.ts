import type { Database } from '@feedwright/database';
import { append, decide, importsWaitingSince, StreamMoved, type ImportCommand } from '@feedwright/journal';

const CANCEL: ImportCommand = { type: 'CancelImport', actor: { kind: 'policy', name: 'retention' } };

/** Cancels the imports that have waited for approval since before `olderThan`, and counts them. */
export async function cancelAbandonedImports(
  database: Database,
  olderThan: Date,
  signal: AbortSignal,
): Promise<number> {
  let cancelled = 0;
  for (const state of await importsWaitingSince(database, olderThan)) {
    try {
      await database.transaction((tx) => append(tx, state, decide(state, CANCEL)), { signal });
      cancelled += 1;
    } catch (error) {
      // Somebody has approved it since.
      if (!(error instanceof StreamMoved)) throw error;
    }
  }
  return cancelled;
}

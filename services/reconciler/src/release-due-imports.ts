import type { Database } from '@feedwright/database';
import { execute, importsToRelease } from '@feedwright/journal';

/** Has each import whose effective time has come planned again. Nothing is kept in memory, so a restart loses none. */
export async function releaseDueImports(database: Database, now = new Date()): Promise<void> {
  for (const { replacedBy, ...target } of await importsToRelease(database, now)) {
    await execute(
      database,
      target,
      replacedBy
        ? { type: 'SupersedeImport', by: replacedBy }
        : { type: 'ReleaseImport', now: now.toISOString() },
    );
  }
}

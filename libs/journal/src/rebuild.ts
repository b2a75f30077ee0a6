import type { Database } from '@feedwright/database';
import { project } from './projection';
import { lockStream, readImport } from './streams';

const DROP_STRAYS = `
  DELETE FROM feedwright.imports
  WHERE NOT EXISTS (SELECT FROM feedwright.journal WHERE import_id = imports.id)`;
const STREAMS = 'SELECT import_id AS id FROM feedwright.journal WHERE position = 0';

/** Recreates the list of imports from the journal, one stream at a time, so the services can keep running. */
export async function rebuildProjection(database: Database): Promise<number> {
  await database.run(DROP_STRAYS);
  const streams = await database.rows<{ id: string }>(STREAMS);
  for (const { id } of streams) {
    await database.transaction(async (tx) => {
      await tx.run('SET LOCAL synchronous_commit = off');
      await lockStream(tx, id);
      const state = await readImport(tx, id);
      if (state) await project(tx, state);
    });
  }
  return streams.length;
}

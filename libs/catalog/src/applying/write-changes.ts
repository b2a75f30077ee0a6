import type { Session } from '@feedwright/database';
import { readAhead } from '@feedwright/runtime';
import { batchSink, type ChangeSink } from '../change-log/change-sink';
import { decodeChunk, readChunks } from '../change-log/changesets';
import { MARKED_TAG } from '../change-log/chunk-draft';
import { saveItemStates, saveStatesWithRenames } from '../items/item-states';
import type { Scope } from '../items/scopes';
import { riseTogether } from '../items/version-rise';
import type { Lines } from './insert-rows';

/** Stores the states that a range of a plan leads to, and gives the same lines to `rows`, which writes the stored ones. */
export async function writeChanges(
  tx: Session,
  scope: Scope,
  { db, changeset, range, renames, rises }: Lines,
  rows: ChangeSink,
  onWritten?: (count: number) => void,
): Promise<void> {
  const save = renames ? saveStatesWithRenames : saveItemStates;
  const states = rises ? await riseTogether(tx, scope) : batchSink((changes) => save(tx, scope, changes));
  // A bare new item needs no state as long as an item without one has version 1.
  const anyTag = rises || scope.versionOffset > 0 ? undefined : [MARKED_TAG];
  // The next statements are made while PostgreSQL runs these.
  let running: Promise<unknown> | undefined;
  for await (const chunks of readAhead(readChunks(db, changeset, { ...range, anyTag }))) {
    let stored = 0;
    for (const chunk of chunks) {
      const changes = decodeChunk(chunk, changeset.layout);
      rows.add(changes);
      states.add(changes);
      for (const { kind } of changes) if (kind !== 'added') stored += 1;
    }
    const previous = running;
    running = Promise.all([rows.send(), states.send()]);
    running.catch(() => undefined);
    await previous;
    onWritten?.(stored);
  }
  await running;
  await Promise.all([states.end?.(), rows.end?.()]);
}

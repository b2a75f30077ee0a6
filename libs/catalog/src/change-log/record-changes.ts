import type { Queryable } from '@feedwright/database';
import type { Scope } from '../items/scopes';
import { isPublished, lineFormatOf, type Change } from './change';
import { ChangesetWriter } from './changeset-writer';
import { recordRun } from './runs';

/**
 * Makes changes that had no plan history, and queues their events. Gives the new revision, if there were any.
 * The caller holds the revision lock.
 */
export async function recordChanges(
  tx: Queryable,
  scope: Scope,
  batches: AsyncIterable<Change[]>,
): Promise<number | undefined> {
  let writer: ChangesetWriter | undefined;
  let events = 0;
  for await (const changes of batches) {
    if (changes.length === 0) continue;
    writer ??= await ChangesetWriter.begin(tx, scope, null, lineFormatOf(scope.table.model));
    await writer.add(changes);
    events += changes.filter(isPublished).length;
  }
  if (!writer) return undefined;
  await writer.finish(null);
  return (await recordRun(tx, scope, writer.id, { firstSeq: 0, endSeq: writer.size, events })).revision;
}

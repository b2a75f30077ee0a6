import {
  loadFeed,
  mayAlter,
  runsSince,
  specOf,
  TouchedFields,
  type Plan,
  type PlannedBatch,
  type Scope,
} from '@feedwright/catalog';
import type { Session } from '@feedwright/database';
import { readSummaries, type ImportState } from '@feedwright/journal';

export type Staleness = 'catalog' | 'definition';

/** Why the plan no longer holds from this batch on, if it does not. The caller holds the revision lock. */
export async function findStaleness(
  tx: Session,
  scope: Scope,
  {
    state,
    plan,
    batch,
    checkedRevision,
  }: { state: ImportState; plan: Plan; batch: PlannedBatch; checkedRevision: number },
): Promise<Staleness | undefined> {
  const { table } = scope;
  const feed = state.feed === null ? undefined : await loadFeed(tx, state.tenant, state.feed, { hold: true });
  if ((feed ? specOf(table, feed.definition) : table).basis !== plan.basis) return 'definition';
  if (table.capture.stamp !== plan.captureStamp) return 'catalog';
  if (scope.revision === checkedRevision) return undefined;

  // Writes that leave the plan's remaining items alone could as well have come just after it. That is good
  // enough between batches, and for a plan that was just made again on a table that is never quiet.
  const runs = await runsSince(tx, scope.id, checkedRevision, plan.id);
  const mayGoOn =
    batch.firstSeq > 0
      ? !(await isOvertaken(tx, state, runs))
      : state.stale.unattended > 0 && runs.every(({ importId }) => importId === null);
  if (!mayGoOn) return 'catalog';
  const touched = await new TouchedFields(table.model).addRuns(tx, runs);
  return (await mayAlter(tx, plan, { firstSeq: batch.firstSeq, endSeq: plan.size }, touched.identities()))
    ? 'catalog'
    : undefined;
}

const FILE_OF_FEED = 'SELECT FROM feedwright.applied_files WHERE feed = $1 AND import_id = ANY ($2) LIMIT 1';

/**
 * The feed's next file may agree with the table where this one does not, and so write nothing there. After an
 * undo of the committed batches, the rest alone would be half a file.
 */
async function isOvertaken(
  tx: Session,
  { id, feed }: ImportState,
  runs: { importId: string | null }[],
): Promise<boolean> {
  const importIds = runs.map(({ importId }) => importId);
  if (await tx.first(FILE_OF_FEED, [feed, importIds])) return true;
  const imports = await readSummaries(tx, importIds);
  return [...imports.values()].some(({ kind, of }) => kind === 'undo' && of === id);
}

import {
  basisOn,
  continuesCapture,
  linesIn,
  loadFeed,
  mayAlter,
  runsSince,
  scopeOf,
  TouchedFields,
  type NumberedBatch,
  type Plan,
  type PlanParts,
  type Scope,
} from '@feedwright/catalog';
import type { Session } from '@feedwright/database';
import { readSummaries, type ImportState } from '@feedwright/journal';

export type Staleness = 'catalog' | 'definition';

interface Progress {
  state: ImportState;
  batch: NumberedBatch;
}

/** Why the plan no longer holds from this batch on, if it does not. The caller holds the revision locks. */
export async function findStaleness(
  tx: Session,
  scopes: Scope[],
  { parts, checkedRevisions, ...progress }: Progress & { parts: PlanParts; checkedRevisions: number[] },
): Promise<Staleness | undefined> {
  const { tenant, feed: name } = progress.state;
  const feed = name === null ? undefined : await loadFeed(tx, tenant, name, { hold: true });
  const holds = feed
    ? basisOn(scopes, feed.definition) === parts[0].basis
    : parts.every(({ catalog, basis }) => scopeOf(scopes, catalog).table.basis === basis);
  if (!holds) return 'definition';
  for (const [place, plan] of parts.entries())
    if (await hasMoved(tx, scopeOf(scopes, plan.catalog), plan, checkedRevisions[place] ?? 0, progress))
      return 'catalog';
  return undefined;
}

async function hasMoved(
  tx: Session,
  scope: Scope,
  plan: Plan,
  checkedRevision: number,
  { state, batch }: Progress,
): Promise<boolean> {
  const { table } = scope;
  if (!(await continuesCapture(tx, table, plan.captureStamp))) return true;
  if (scope.revision === checkedRevision) return false;

  // Writes that leave the plan's remaining items alone could as well have come just after it. That is good
  // enough between batches, and for a plan that was just made again on a table that is never quiet.
  const runs = await runsSince(tx, scope.id, checkedRevision, plan.id);
  const mayGoOn =
    batch.index > 0
      ? !(await isOvertaken(tx, state, runs))
      : state.stale.unattended > 0 && runs.every(({ importId }) => importId === null);
  if (!mayGoOn) return true;
  const touched = await new TouchedFields(table.model).addRuns(tx, runs);
  return mayAlter(
    tx,
    plan,
    { firstSeq: linesIn(plan, batch).firstSeq, endSeq: plan.size },
    touched.identities(),
  );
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

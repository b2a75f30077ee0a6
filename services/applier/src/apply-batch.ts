import { mayApprove } from '@feedwright/access';
import {
  catalogsReached,
  findReceipt,
  keepReviewList,
  linesIn,
  loadFeed,
  lockParts,
  NextVersion,
  payloadHashOf,
  recordAppliedFile,
  reserveCatalog,
  saveReceipt,
  scopeOf,
  writeParts,
  type NumberedBatch,
  type PlanParts,
} from '@feedwright/catalog';
import type { ImportEvent, Publishing } from '@feedwright/contracts';
import type { Database, Session } from '@feedwright/database';
import { append, StreamMoved, supersedeWaiting, type ImportState } from '@feedwright/journal';
import { findStaleness, type Staleness } from './freshness';

export interface BatchJob {
  /** For reading the plan while the transaction writes. */
  db: Database;
  state: ImportState;
  parts: PlanParts;
  batch: NumberedBatch;
  /** For each part, the revision up to which it is known to hold. */
  checkedRevisions: number[];
  publishing: Publishing | undefined;
  onWritten(count: number): void;
}

export type BatchOutcome =
  | { outcome: 'committed'; state: ImportState; revisions: number[] }
  | { outcome: 'stale'; reason: Staleness }
  | { outcome: 'forbidden' };

/** If the host of this transaction vanishes, its locks must not outlive it for long. */
const LIMIT_IDLING = `SET LOCAL idle_in_transaction_session_timeout = '2min'`;

/** The rows, their history, the outbox, the receipt and the journal commit together or not at all. */
export async function applyBatch(tx: Session, job: BatchJob): Promise<BatchOutcome> {
  const { state, parts, batch } = job;
  const [own] = parts;
  const switches = job.publishing?.method === 'switch';
  await tx.run(LIMIT_IDLING);
  if (switches) await reserveCatalog(tx, state.tenant, own.catalog);
  const scopes = await lockParts(tx, state, await catalogsReached(tx, state.tenant, parts));

  const receipt = await findReceipt(tx, state.id, batch.number);
  if (receipt?.payloadHash === payloadHashOf(parts, batch))
    throw new StreamMoved('The batch is already committed.');
  if (receipt)
    throw new Error(`Batch ${batch.number} of import ${state.id} was committed with other content.`);
  if (!state.approval || !(await mayApprove(tx, state.tenant, state.approval.actor)))
    return { outcome: 'forbidden' };
  const reason = await findStaleness(tx, scopes, job);
  if (reason) return { outcome: 'stale', reason };

  const writes = parts.map((plan) => ({
    scope: scopeOf(scopes, plan.catalog),
    plan,
    batch: linesIn(plan, batch),
  }));
  const next = switches ? new NextVersion(job.db, tx, scopeOf(scopes, own.catalog), own) : undefined;
  const runs = await writeParts(tx, writes, { ...job, next });
  await saveReceipt(
    tx,
    parts,
    batch,
    runs.map(({ runId }) => runId),
    job.publishing,
  );
  const revisions = runs.map(({ revision }) => revision);
  const isLast = batch.index === own.batches.length - 1;
  for (const [place, plan] of parts.entries()) {
    // A file that lacks a part leaves the one before it as that catalog's last.
    if (state.source.kind !== 'file' || plan.contentHash === undefined) continue;
    await recordAppliedFile(tx, plan, {
      ...state.source,
      revision: revisions[place] ?? 0,
      asOf: state.asOf,
      accepted: isLast ? state.accepted : undefined,
    });
  }
  // While it was held, it left the good files before it waiting.
  if (isLast && state.feed !== null && state.plan?.holds.length) {
    const { mode } = (await loadFeed(tx, state.tenant, state.feed)).definition;
    await supersedeWaiting(tx, { state, mode, isHeld: false });
  }
  for (const { scope, plan } of isLast ? writes : []) await keepReviewList(tx, scope, plan, state.source);
  const events: ImportEvent[] = [
    { type: 'BatchCommitted', version: 1, batch: batch.number, rows: batch.items },
  ];
  if (isLast) events.push({ type: 'ImportApplied', version: 1 });
  const appended = await append(tx, state, events);
  await next?.makeCurrent();
  return { outcome: 'committed', state: appended, revisions };
}

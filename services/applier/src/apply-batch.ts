import { mayApprove } from '@feedwright/access';
import {
  findReceipt,
  loadCatalog,
  lockRevision,
  openTable,
  payloadHashOf,
  recordAppliedFile,
  saveReceipt,
  writeBatch,
  type NumberedBatch,
  type Plan,
} from '@feedwright/catalog';
import type { ImportEvent } from '@feedwright/contracts';
import type { Queryable, Session } from '@feedwright/database';
import { append, StreamMoved, type ImportState } from '@feedwright/journal';
import { findStaleness, type Staleness } from './freshness';

export interface BatchJob {
  /** For reading the plan while the transaction writes. */
  db: Queryable;
  state: ImportState;
  plan: Plan;
  batch: NumberedBatch;
  /** The revision up to which the plan is known to hold. */
  checkedRevision: number;
  onWritten(count: number): void;
}

export type BatchOutcome =
  | { outcome: 'committed'; state: ImportState; revision: number }
  | { outcome: 'stale'; reason: Staleness }
  | { outcome: 'forbidden' };

/** If the host of this transaction vanishes, its locks must not outlive it for long. */
const LIMIT_IDLING = `SET LOCAL idle_in_transaction_session_timeout = '2min'`;

/** The rows, their history, the outbox, the receipt and the journal commit together or not at all. */
export async function applyBatch(tx: Session, job: BatchJob): Promise<BatchOutcome> {
  const { state, plan, batch } = job;
  await tx.run(LIMIT_IDLING);
  const catalog = await loadCatalog(tx, state.tenant, state.catalog, { hold: true });
  const scope = await lockRevision(tx, await openTable(tx, catalog, { hold: true }), state.supplier);

  const receipt = await findReceipt(tx, state.id, batch.number);
  if (receipt?.payloadHash === payloadHashOf(plan, batch))
    throw new StreamMoved('The batch is already committed.');
  if (receipt)
    throw new Error(`Batch ${batch.number} of import ${state.id} was committed with other content.`);
  if (!state.approval || !(await mayApprove(tx, state.tenant, state.approval.actor)))
    return { outcome: 'forbidden' };
  const reason = await findStaleness(tx, scope, job);
  if (reason) return { outcome: 'stale', reason };

  const { runId, revision } = await writeBatch(tx, scope, job);
  await saveReceipt(tx, plan, batch, runId);
  const isLast = batch.endSeq === plan.size;
  if (state.source.kind === 'file') {
    await recordAppliedFile(tx, plan, {
      ...state.source,
      revision,
      asOf: state.asOf,
      accepted: isLast ? state.accepted : undefined,
    });
  }
  const events: ImportEvent[] = [
    { type: 'BatchCommitted', version: 1, batch: batch.number, rows: batch.endSeq - batch.firstSeq },
  ];
  if (isLast) events.push({ type: 'ImportApplied', version: 1 });
  return { outcome: 'committed', state: await append(tx, state, events), revision };
}

import type { ImportStatus } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { loadPlan, type Plan, type PlannedBatch } from '../change-log/changesets';
import { sha256Of } from '../table/open-table';

export interface Receipt {
  batch: number;
  payloadHash: string;
  planId: string;
  /** The scope's revision after the batch. */
  revision: number;
  items: number;
  firstRow: number | null;
  lastRow: number | null;
}

const RECEIPTS = `
  SELECT batch, payload_hash AS "payloadHash", changeset_id AS "planId", revision, end_seq - first_seq AS items,
         first_row AS "firstRow", last_row AS "lastRow"
  FROM feedwright.receipts JOIN feedwright.change_runs ON change_runs.id = run_id
  WHERE import_id = $1 AND ($2::integer IS NULL OR batch = $2) ORDER BY batch`;
const SAVE = `
  INSERT INTO feedwright.receipts (import_id, batch, payload_hash, basis, run_id, first_row, last_row)
  VALUES ($1, $2, $3, $4, $5, $6, $7)`;

export const payloadHashOf = (plan: Plan, { firstSeq, endSeq }: PlannedBatch): string =>
  sha256Of([plan.hash, firstSeq, endSeq]);

export const readReceipts = (db: Queryable, importId: string): Promise<Receipt[]> =>
  db.rows(RECEIPTS, [importId, null]);

/** Take the revision lock first: until then, the commit that writes the receipt may still be in flight. */
export const findReceipt = (tx: Queryable, importId: string, batch: number): Promise<Receipt | undefined> =>
  tx.first(RECEIPTS, [importId, batch]);

export async function saveReceipt(
  tx: Queryable,
  plan: Plan,
  batch: NumberedBatch,
  runId: string,
): Promise<void> {
  await tx.run(SAVE, [
    plan.importId,
    batch.number,
    payloadHashOf(plan, batch),
    plan.basis,
    runId,
    batch.firstRow,
    batch.lastRow,
  ]);
}

export type NumberedBatch = PlannedBatch & { number: number };

/** The plan's batches that are still to do. Numbers go on from the receipts, also from an earlier plan's. */
export function remainingBatches(plan: Plan, receipts: readonly Receipt[]): NumberedBatch[] {
  const done = receipts.filter(({ planId }) => planId === plan.id).length;
  return plan.batches.slice(done).map((batch, index) => ({ ...batch, number: receipts.length + index + 1 }));
}

export interface BatchReport {
  number: number;
  status: 'committed' | 'failed' | 'untried';
  items: number;
  firstRow: number | null;
  lastRow: number | null;
}

export async function readBatches(
  db: Queryable,
  state: {
    id: string;
    status: ImportStatus;
    plan?: { id: string; hash: string | null };
    failure?: unknown[];
    resumeAt?: ImportStatus;
  },
): Promise<BatchReport[]> {
  const receipts = await readReceipts(db, state.id);
  const open = state.plan?.hash && state.status !== 'superseded' && state.status !== 'cancelled';
  const remaining = open && state.plan ? remainingBatches(await loadPlan(db, state.plan.id), receipts) : [];
  const failedApplying = state.failure !== undefined && state.resumeAt === 'approved';
  return [
    ...receipts.map(({ batch, items, firstRow, lastRow }): BatchReport => ({
      number: batch,
      status: 'committed',
      items,
      firstRow,
      lastRow,
    })),
    ...remaining.map(({ number, firstSeq, endSeq, firstRow, lastRow }, index): BatchReport => ({
      number,
      status: failedApplying && index === 0 ? 'failed' : 'untried',
      items: endSeq - firstSeq,
      firstRow,
      lastRow,
    })),
  ];
}

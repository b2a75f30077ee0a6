import type { ImportStatus, Publishing } from '@feedwright/contracts';
import { prepared, type Queryable } from '@feedwright/database';
import { loadParts, type Plan, type PlannedBatch, type PlanParts } from '../change-log/changesets';
import { sha256Of } from '../table/open-table';

export interface Receipt {
  batch: number;
  payloadHash: string;
  planId: string;
  items: number;
  firstRow: number | null;
  lastRow: number | null;
}

const RECEIPTS = prepared(`
  SELECT batch, payload_hash AS "payloadHash", changeset_id AS "planId", first_row AS "firstRow", last_row AS "lastRow",
    (SELECT sum(end_seq - first_seq)::integer FROM feedwright.change_runs WHERE id = ANY (other_run_ids || run_id)) AS items
  FROM feedwright.receipts JOIN feedwright.change_runs ON change_runs.id = run_id
  WHERE import_id = $1 AND ($2::integer IS NULL OR batch = $2) ORDER BY batch`);
const SAVE = `
  INSERT INTO feedwright.receipts (import_id, batch, payload_hash, basis, run_id, other_run_ids, first_row, last_row, publishing)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`;
const PUBLISHING =
  'SELECT publishing FROM feedwright.receipts WHERE import_id = $1 ORDER BY batch DESC LIMIT 1';

/** One transaction of an import, over all its parts. */
export interface NumberedBatch extends Pick<Receipt, 'items' | 'firstRow' | 'lastRow'> {
  number: number;
  /** Its place among the plan's batches. */
  index: number;
}

/** A part's lines in a batch. */
export function linesIn({ id, batches }: Plan, { index }: Pick<NumberedBatch, 'index'>): PlannedBatch {
  const lines = batches[index];
  if (!lines) throw new Error(`Plan ${id} has no batch at ${index}.`);
  return lines;
}

export function payloadHashOf([own]: PlanParts, batch: NumberedBatch): string {
  const { firstSeq, endSeq } = linesIn(own, batch);
  return sha256Of([own.hash, firstSeq, endSeq]);
}

export const readReceipts = (db: Queryable, importId: string): Promise<Receipt[]> =>
  db.rows(RECEIPTS, [importId, null]);

/** Take the revision lock first: until then, the commit that writes the receipt may still be in flight. */
export const findReceipt = (tx: Queryable, importId: string, batch: number): Promise<Receipt | undefined> =>
  tx.first(RECEIPTS, [importId, batch]);

export async function saveReceipt(
  tx: Queryable,
  parts: PlanParts,
  batch: NumberedBatch,
  [runId, ...otherRunIds]: string[],
  publishing?: Publishing,
): Promise<void> {
  const [{ importId, basis }] = parts;
  const { number, firstRow, lastRow } = batch;
  await tx.run(SAVE, [
    importId,
    number,
    payloadHashOf(parts, batch),
    basis,
    runId,
    otherRunIds,
    firstRow,
    lastRow,
    publishing,
  ]);
}

export const readPublishing = async (db: Queryable, importId: string): Promise<Publishing | null> =>
  (await db.first<{ publishing: Publishing | null }>(PUBLISHING, [importId]))?.publishing ?? null;

/** The plan's batches that are still to do. Numbers go on from the receipts, also from an earlier plan's. */
export function remainingBatches(parts: PlanParts, receipts: readonly Receipt[]): NumberedBatch[] {
  const [own] = parts;
  const done = receipts.filter(({ planId }) => planId === own.id).length;
  return [...own.batches.keys()].slice(done).map((index) => {
    const ranges = parts.map((part) => linesIn(part, { index }));
    const rows = ranges.flatMap(({ firstRow, lastRow }) => [firstRow, lastRow]).filter((row) => row !== null);
    return {
      number: receipts.length + index - done + 1,
      index,
      items: ranges.reduce((sum, { firstSeq, endSeq }) => sum + endSeq - firstSeq, 0),
      firstRow: rows.length > 0 ? Math.min(...rows) : null,
      lastRow: rows.length > 0 ? Math.max(...rows) : null,
    };
  });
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
  const remaining = open && state.plan ? remainingBatches(await loadParts(db, state.plan.id), receipts) : [];
  const failedApplying = state.failure !== undefined && state.resumeAt === 'approved';
  return [
    ...receipts.map(({ batch, items, firstRow, lastRow }): BatchReport => ({
      number: batch,
      status: 'committed',
      items,
      firstRow,
      lastRow,
    })),
    ...remaining.map(({ number, items, firstRow, lastRow }, index): BatchReport => ({
      number,
      status: failedApplying && index === 0 ? 'failed' : 'untried',
      items,
      firstRow,
      lastRow,
    })),
  ];
}

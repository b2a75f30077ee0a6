import {
  constraintOf,
  sqlStateOf,
  UNIQUE_VIOLATION,
  type Queryable,
  type Session,
} from '@feedwright/database';
import type { Plan, PlannedBatch } from '../change-log/changesets';
import { mayAlter } from '../change-log/key-index';
import type { Shift } from '../change-log/renames';
import { recordRun } from '../change-log/runs';
import { readScope, type Scope } from '../items/scopes';
import { mayRiseTogether, risen } from '../items/version-rise';
import { createLookupRows } from '../lookups/create-rows';
import { lockRevision } from '../outside/drain';
import { renameOnReviewList } from '../review/follow-renames';
import type { NextVersion } from '../switching/next-version';
import { keyIndexes } from '../table/check-table';
import { wholeIndexOf } from '../table/partitions';
import { deleteRows } from './delete-rows';
import { findFollowers, recordShifts, shiftsOf, type Follower, type Renames } from './followers';
import { readBack, RowsRefused } from './read-back';
import { refuseIfRaced } from './refuse-if-raced';
import { describeRefusal, findRefusedRows, isRefusal } from './refused-rows';
import { readMoves } from './rename-rows';
import { RowsMoved } from './rows-moved';
import { writeRows } from './write-rows';
import type { Lines } from './insert-rows';

// In a deadlock PostgreSQL ends whoever checks first. Giving up well before that keeps it from being the application.
// What the table's own triggers write is not a person's edit.
const PREPARE = `
  SELECT set_config('lock_timeout', greatest(1, setting::integer / 4)::text, true),
         set_config('feedwright.overrides', 'off', true), set_config('random_page_cost', '1.1', true)
  FROM pg_settings WHERE name = 'deadlock_timeout'`;

const CHECK_DEFERRED = 'SET CONSTRAINTS ALL IMMEDIATE;';

interface BatchToWrite {
  db: Queryable;
  plan: Plan;
  batch: PlannedBatch;
  onWritten(count: number): void;
  /** Other catalogs follow in this transaction, and then `checkDeferred`. */
  leavesDeferred: boolean;
  /** The catalogs whose plans have lines for what follows this one's renames: this one, and the later parts. */
  planned?: readonly string[];
  renames?: Renames;
  /** Gets the rows, in place of the table. */
  next?: NextVersion;
}

/**
 * Writes one catalog's share of a batch, all but its deletions, and makes it history. The caller holds the revision lock, and must roll back on
 * `RowsMoved` and `RowsRefused`.
 */
export async function writeBatch(
  tx: Session,
  scope: Scope,
  job: BatchToWrite,
): Promise<{ runId: string; revision: number }> {
  const { db, plan, batch, onWritten } = job;
  const lines: Lines = { db, changeset: plan, range: batch };
  if (batch.endSeq > batch.firstSeq) await createLookupRows(tx, scope.table, job);
  const own = plan.details.groups.renamed > 0 ? await readMoves(scope.table.model, lines) : undefined;
  const moves = new Map(own?.map(({ origin, to }) => [origin, to]));
  const renames = own && { moves: own, followers: await followersOf(tx, scope, moves) };
  const unplanned: [Follower, Map<string, Shift>][] = [];
  for (const follower of renames?.followers ?? []) {
    const { supplier, table } = follower.scope;
    if (supplier !== scope.supplier || !job.planned?.includes(table.catalog.name))
      unplanned.push([follower, await shiftsOf(tx, follower)]);
  }
  const rises = !renames && (await mayRiseTogether(tx, scope, batch.events - plan.details.groups.added));
  const write: Write = (tx, scope, lines) => writeRows(tx, scope, { ...lines, rises }, onWritten);
  if (job.next) await job.next.build({ ...lines, rises }, onWritten);
  else await writeOrRefuse(tx, scope, { ...job, renames }, write, writeRows);
  const run = await recordRun(tx, scope, plan.id, batch);
  if (batch.events > 0) await readBack(tx, rises ? risen(scope) : scope, { ...lines, renames });
  for (const [follower, shifts] of unplanned) {
    const moved = new Set(
      [...shifts].flatMap(([from, { to }]) => [from, follower.scope.table.model.identityOf(to)]),
    );
    await refuseIfRaced(tx, follower.scope, async (identities) => identities.some((one) => moved.has(one)));
    await recordShifts(tx, follower, shifts);
  }
  await renameOnReviewList(tx, scope, moves);
  return run;
}

/** The applier holds the locks of its own supplier. To take them again would let in writes that the plan has not seen. */
function followersOf(tx: Session, scope: Scope, moves: ReadonlyMap<string, string[]>): Promise<Follower[]> {
  return findFollowers(
    tx,
    scope,
    new Map(Array.from(moves, ([origin, to]) => [origin, to[0] ?? ''])),
    (table, supplier) => (supplier === scope.supplier ? readScope : lockRevision)(tx, table, supplier),
  );
}

/** Deletes the rows that a batch deletes, and no more: `writeBatch` records them, in the same transaction. */
export async function writeDeletions(tx: Session, scope: Scope, job: BatchToWrite): Promise<void> {
  if (job.plan.counts.deleted) await writeOrRefuse(tx, scope, job, deleteRows);
}

/** What fails only now is no single row's fault, so none is looked for. */
export async function checkDeferred(tx: Session, scope: Scope): Promise<void> {
  await tx.run(PREPARE);
  try {
    await tx.run(`${CHECK_DEFERRED} SET LOCAL lock_timeout = 0`);
  } catch (error) {
    throw isRefusal(error) ? new RowsRefused([describeRefusal(scope, error, null)]) : error;
  }
}

type Write = (tx: Session, scope: Scope, lines: Lines) => Promise<void>;

/** If the table refuses, `retry` writes parts of the batch until the rows at fault are found. */
async function writeOrRefuse(
  tx: Session,
  scope: Scope,
  { db, plan, batch, leavesDeferred, renames }: BatchToWrite,
  write: Write,
  retry = write,
): Promise<void> {
  if (batch.endSeq === batch.firstSeq) return;
  const lines: Lines = { db, changeset: plan, range: batch, handovers: plan.handovers, renames };
  await tx.run(PREPARE);
  await tx.run('SAVEPOINT unwritten');
  try {
    await write(tx, scope, lines);
    await tx.run(`${leavesDeferred ? '' : CHECK_DEFERRED} RELEASE unwritten; SET LOCAL lock_timeout = 0`);
  } catch (error) {
    if (isKeyConflict(scope, error)) throw new RowsMoved();
    if (!isRefusal(error)) throw error;
    await tx.run('ROLLBACK TO unwritten');
    throw new RowsRefused(await findRefusedRows(tx, scope, lines, error, retry));
  }
  await refuseIfRaced(tx, scope, (identities) => mayAlter(tx, plan, batch, identities));
}

/** Someone has added the item since the plan. A narrower index may instead have met another supplier's row. */
function isKeyConflict({ table }: Scope, error: unknown): boolean {
  if (sqlStateOf(error) !== UNIQUE_VIOLATION) return false;
  // Such a key may be that of another supplier's child, or of a row without a parent.
  const { key, belongsTo = '' } = table.definition;
  if (table.family.link && !key.includes(belongsTo)) return false;
  const index = wholeIndexOf(table.shape.partitions, constraintOf(error).name);
  return keyIndexes(table.catalog, table.shape).some(({ name, whole }) => whole && name === index);
}

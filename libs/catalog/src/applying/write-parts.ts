import { parentOf, problemOfPart } from '@feedwright/contracts';
import type { Queryable, Session } from '@feedwright/database';
import type { Plan, PlannedBatch } from '../change-log/changesets';
import type { Scope } from '../items/scopes';
import type { NextVersion } from '../switching/next-version';
import { RowsRefused } from './read-back';
import { checkDeferred, writeBatch, writeDeletions } from './write-batch';

/** One catalog's share of a batch. */
export interface PartToWrite {
  scope: Scope;
  plan: Plan;
  batch: PlannedBatch;
}

/**
 * Writes a batch to all its catalogs, and gives the run of each. Parents are written before their children, and deleted
 * after them. Deletions come first, so that a new row can take a unique value from an old one.
 */
export async function writeParts(
  tx: Session,
  parts: readonly PartToWrite[],
  job: { db: Queryable; onWritten(count: number): void; next?: NextVersion },
): Promise<{ runId: string; revision: number }[]> {
  // A deferred constraint may span the catalogs, as in "each product has a variant".
  const shared = { db: job.db, onWritten: job.onWritten, next: job.next, leavesDeferred: parts.length > 1 };
  async function inPart<Result>(part: PartToWrite, write: Promise<Result>): Promise<Result> {
    return write.catch((error: unknown) => {
      if (!(error instanceof RowsRefused) || part === parts[0]) throw error;
      throw new RowsRefused(error.problems.map((found) => problemOfPart(part.plan.catalog, found)));
    });
  }
  async function deleteWhere(isDue: (part: PartToWrite) => boolean): Promise<void> {
    for (const part of parts.filter(isDue).toReversed())
      await inPart(part, writeDeletions(tx, part.scope, { ...part, ...shared }));
  }

  /** A row that a child is about to leave for another parent cannot go before it has. */
  const awaitsMoves = ({ plan: { catalog } }: PartToWrite): boolean =>
    parts.some((child) => {
      const { definition } = child.scope.table;
      const moves = child.plan.details.fields[definition.belongsTo ?? ''] !== undefined;
      return parentOf(definition) === catalog && (moves || awaitsMoves(child));
    });

  await deleteWhere((part) => !awaitsMoves(part));
  const runs: { runId: string; revision: number }[] = [];
  for (const [place, part] of parts.entries()) {
    const planned = parts.slice(place).map(({ plan }) => plan.catalog);
    runs.push(await inPart(part, writeBatch(tx, part.scope, { ...part, ...shared, planned })));
  }
  await deleteWhere(awaitsMoves);
  if (shared.leavesDeferred && parts[0]) await checkDeferred(tx, parts[0].scope);
  return runs;
}

import type { BlobStore } from '@feedwright/blobs';
import { groupsOf, openRehearsalTable, plannedChangeOf, readScope } from '@feedwright/catalog';
import type { BlobRef, Counts, PlanDetails, PlannedChange, Problem } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { openAcceptedSet } from '@feedwright/records';
import { computePlan } from './compute-plan';
import { proposeFile } from './file/file-proposal';

const SAMPLES_MAX = 10;

export interface RehearsedPlan extends PlanDetails {
  counts: Counts;
  changes: PlannedChange[];
  /** The first rows that the live table would reject. */
  problems: Problem[];
}

/** The plan that an accepted set would get under its own definition. It stores nothing. */
export async function rehearsePlan(
  tx: Session,
  blobs: BlobStore,
  { tenant, feed, accepted, asOf }: { tenant: string; feed: string; accepted: BlobRef; asOf: string },
): Promise<RehearsedPlan> {
  const set = await openAcceptedSet(blobs, accepted);
  const { catalog, feed: definition } = set.spec;
  const table = await openRehearsalTable(tx, tenant, definition.catalog, catalog);
  const context = {
    tx,
    blobs,
    scope: await readScope(tx, table, definition.supplier ?? feed),
    onProgress: () => undefined,
  };

  const [changes, problems]: [PlannedChange[], Problem[]] = [[], []];
  const { counts, details } = await computePlan(
    context,
    await proposeFile(context, set, { feed, asOf, sha256: '' }),
    {
      async add(batch) {
        for (const change of batch) {
          if (change.problem && problems.length < SAMPLES_MAX) problems.push(change.problem);
          if (!change.problem && changes.length < SAMPLES_MAX && groupsOf(change).length > 0)
            changes.push(plannedChangeOf(change, catalog.key));
        }
      },
      addNewItems: async () => undefined,
      digest: () => '',
    },
  );
  // The file has been seen before by design.
  return {
    ...details,
    holds: details.holds.filter(({ name }) => name !== 'older-file'),
    counts,
    changes,
    problems,
  };
}

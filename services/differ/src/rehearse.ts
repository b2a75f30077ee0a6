import { openAcceptedSet, type AcceptedSet } from '@feedwright/accepted-set';
import { groupsOf, inSnapshot, openRehearsalTable, plannedChangeOf, readScope } from '@feedwright/catalog';
import {
  Refusal,
  type ImportEvent,
  type PlannedChange,
  type Problem,
  type RehearsedPlan,
} from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import type { Step, StepContext } from '@feedwright/steps';
import { computePlan, type PlanSink } from './compute-plan';
import { proposeFile } from './file/file-proposal';
import { outcomeOf } from './outcome';

const SAMPLES_MAX = 10;

/**
 * The differ for a definition that is not saved. It plans against the table as that definition would leave it,
 * and stores nothing. It gives no event if there is no table to compare with yet.
 */
export function rehearsingDiffer(onPlan: (plan: RehearsedPlan) => void): Step {
  return {
    name: 'differ',
    async run(context) {
      const { database, blobs, state, signal } = context;
      if (!state.accepted) throw new Error('Only a validated file can be rehearsed.');
      try {
        const set = await openAcceptedSet(blobs, state.accepted);
        const of = { tenant: state.tenant, catalog: set.spec.feed.catalog, definition: set.spec.catalog };
        return await inSnapshot(database, of, (tx) => plan(tx, context, set, onPlan), signal);
      } catch (error) {
        if (error instanceof Refusal) return [];
        throw error;
      }
    },
  };
}

async function plan(
  tx: Session,
  { state, blobs, onProgress }: StepContext,
  set: AcceptedSet,
  onPlan: (plan: RehearsedPlan) => void,
): Promise<ImportEvent[]> {
  const { id, tenant, feed, asOf, arrivedAt } = state;
  if (feed === null) throw new Error('Only a file can be rehearsed.');
  const { catalog, feed: definition } = set.spec;
  const table = await openRehearsalTable(tx, tenant, definition.catalog, catalog);
  const context = { tx, blobs, onProgress, scope: await readScope(tx, table, definition.supplier ?? feed) };

  const proposal = await proposeFile(context, set, { feed, asOf, arrivedAt, sha256: '' });
  const { sink, changes, problems } = sampler(catalog.key);
  const record = await computePlan(context, proposal, sink);
  // The file has been seen before by design.
  const holds = record.details.holds.filter(({ name }) => name !== 'older-file');
  onPlan({ counts: record.counts, holds, changes, problems });
  return [outcomeOf(proposal, id, record)];
}

/** Keeps the first few changes and problems in place of the plan. */
function sampler(keyFields: string[]): { sink: PlanSink; changes: PlannedChange[]; problems: Problem[] } {
  const [changes, problems]: [PlannedChange[], Problem[]] = [[], []];
  const sink: PlanSink = {
    async add(batch) {
      for (const change of batch) {
        if (change.problem && problems.length < SAMPLES_MAX) problems.push(change.problem);
        if (!change.problem && changes.length < SAMPLES_MAX && groupsOf(change).length > 0)
          changes.push(plannedChangeOf(change, keyFields));
      }
    },
    addNewItems: async () => undefined,
    digest: () => '',
  };
  return { sink, changes, problems };
}

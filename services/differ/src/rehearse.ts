import { openAcceptedSet, type AcceptedSet } from '@feedwright/accepted-set';
import {
  groupsOf,
  inSnapshot,
  openRehearsalTable,
  plannedChangeOf,
  readScope,
  type Scope,
} from '@feedwright/catalog';
import {
  onSheet,
  problemOfPart,
  Refusal,
  type ImportEvent,
  type PlannedChange,
  type Problem,
  type RehearsedPlan,
} from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import type { Step, StepContext } from '@feedwright/steps';
import type { PlanSink } from './compute-plan';
import { outcomeOf } from './outcome';
import { planParts } from './parts/plan-parts';
import { wholePlanOf } from './parts/whole-plan';
import { partsOfFile } from './propose';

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
        const of = [set, ...set.parts].map(({ spec }) => ({
          tenant: state.tenant,
          catalog: spec.feed.catalog,
          definition: spec.catalog,
        }));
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
  const scopes: Scope[] = [];
  for (const { spec } of [set, ...set.parts]) {
    const table = await openRehearsalTable(tx, tenant, spec.feed.catalog, spec.catalog);
    scopes.push(await readScope(tx, table, spec.feed.supplier ?? feed));
  }

  const parts = partsOfFile({ tx, blobs, onProgress }, scopes, set, { feed, asOf, arrivedAt, sha256: '' });
  const planned = await planParts(
    parts,
    ({ scope: { table } }) =>
      sampler(table.definition.key, parts.length > 1 ? table.catalog.name : undefined),
    { feed, holds: [], items: [] },
  );
  const whole = wholePlanOf(planned);
  onPlan({
    counts: whole.counts,
    parts: whole.parts,
    // The file has been seen before by design.
    holds: whole.details.holds.filter(({ name }) => name !== 'older-file'),
    changes: planned.flatMap(({ sink }) => sink.changes.map((change) => onSheet(change, set.sheets))),
    problems: planned.flatMap(({ sink, context: { scope } }, place) =>
      sink.problems.map((found) => (place > 0 ? problemOfPart(scope.table.catalog.name, found) : found)),
    ),
  });
  return [outcomeOf({ strict: set.spec.feed.onInvalid === 'reject' }, id, whole)];
}

/** Keeps the first few changes and problems in place of a part's plan. */
function sampler(
  keyFields: string[],
  catalog?: string,
): PlanSink & { changes: PlannedChange[]; problems: Problem[] } {
  const [changes, problems]: [PlannedChange[], Problem[]] = [[], []];
  return {
    changes,
    problems,
    async add(batch) {
      for (const change of batch) {
        if (change.problem && problems.length < SAMPLES_MAX) problems.push(change.problem);
        if (!change.problem && changes.length < SAMPLES_MAX && groupsOf(change).length > 0)
          changes.push(plannedChangeOf(change, keyFields, catalog));
      }
    },
    addNewItems: async () => undefined,
    digest: () => '',
  };
}

import { OutdatedReading } from '@feedwright/accepted-set';
import {
  catalogsOfFeed,
  catalogsWritten,
  ChangesetWriter,
  inSnapshot,
  lineFormatOf,
  loadFeed,
  lockParts,
  readScopes,
  savePlanList,
  settleGaps,
} from '@feedwright/catalog';
import {
  Refusal,
  type Actor,
  type FeedDefinition,
  type HoldName,
  type ImportEvent,
} from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { execute, isCovered, supersedeWaiting, type ImportState, type Newcomer } from '@feedwright/journal';
import type { Step, StepContext } from '@feedwright/steps';
import { findMended } from './file/mended-files';
import { outcomeOf } from './outcome';
import { cutBatches } from './parts/cut-batches';
import { planParts } from './parts/plan-parts';
import { wholePlanOf } from './parts/whole-plan';
import { propose } from './propose';

const POLICY: Actor = { kind: 'policy', name: 'approval: auto' };
const READ_AGAIN: ImportEvent = { type: 'PlanWentStale', version: 1, reason: 'definition' };
/** While an upgrade is under way, an older parser may take the file again and again. */
const READINGS_MAX = 5;

interface Planning {
  events: ImportEvent[];
  /** Set if it may take the place of files that wait. */
  newcomer?: Newcomer;
  /** The ids of the rejected and failed imports that it makes up for. */
  mended?: string[];
}

/** Compares what an import wants with its catalogs, and stores the difference as its plan. */
export const differ: Step = {
  name: 'differ',
  async run(context) {
    const { state, database, signal } = context;
    const catalogs = await catalogsOf(context);
    await settleGaps(database, state, catalogs, signal);
    // The lock is short: it waits for an import that is being applied, and turns outside writes into overrides.
    await database.transaction((tx) => lockParts(tx, state, catalogs), { signal });
    const {
      events,
      newcomer,
      mended = [],
    } = await inSnapshot(
      database,
      catalogs.map((catalog) => ({ tenant: state.tenant, catalog })),
      (tx) => plan(tx, context, catalogs),
      signal,
    ).catch((error: unknown): Planning => {
      if (!(error instanceof OutdatedReading) || state.stale.unattended >= READINGS_MAX) throw error;
      return { events: [READ_AGAIN] };
    });
    if (newcomer) await database.transaction((tx) => supersedeWaiting(tx, newcomer));
    for (const importId of mended)
      await execute(database, { tenant: state.tenant, importId }, { type: 'MendImport', by: state.id });
    return events;
  },
};

async function plan(
  tx: Session,
  { state, blobs, onProgress }: StepContext,
  catalogs: string[],
): Promise<Planning> {
  const wanted = await propose({ tx, blobs, onProgress }, await readScopes(tx, state, catalogs), state);
  if (!wanted) return { events: [READ_AGAIN] };
  const { parts, feed, choice } = wanted;

  const drafts = await planParts(
    parts,
    ({ scope }, proposal) =>
      ChangesetWriter.begin(tx, scope, state.id, lineFormatOf(scope.table.model, proposal)),
    choice,
  );
  const planned =
    drafts.length > 1 && feed?.batchRows ? await cutBatches(tx, state.id, drafts, feed.batchRows) : drafts;
  const [own] = planned;
  if (!own) throw new Error('An import has at least one part.');
  const whole = wholePlanOf(planned);
  await own.sink.finish({ ...own.record, hash: whole.hash, root: own.tree?.root });
  for (const { sink, record, tree } of planned.slice(1))
    await sink.finish({ ...record, root: tree?.root }, own.sink.id);
  for (const { sink, held, settled } of planned) {
    await savePlanList(tx, sink.id, 'settled', settled);
    for (const [name, items] of held) await savePlanList(tx, sink.id, name, [...items.keys()]);
  }

  const outcome = outcomeOf(own.proposal, own.sink.id, whole);
  if (outcome.type === 'ImportRejected') return { events: [outcome] };
  const { planHash, holds } = outcome;
  const { wholeHash } = own.record;
  const events: ImportEvent[] = [{ ...outcome, wholeHash }];
  const actor = approverOf(state, { wholeHash: wholeHash ?? planHash, holds }, feed);
  const isApproved = isCovered(state, outcome);
  if (actor && !isApproved)
    events.push({ type: 'PlanApproved', version: 1, planHash, confirmed: holds, actor });
  if (!feed) return { events };
  const newcomer = { state, mode: feed.mode, isHeld: holds.length > 0 && !isApproved && !actor };
  return {
    events,
    newcomer: holds.includes('older-file') ? undefined : newcomer,
    mended: await findMended({ tx, blobs }, newcomer, parts[0]?.set),
  };
}

/** Who has approved a new plan beforehand. Once a person has begun to leave items out, the policy waits for them. */
function approverOf(
  { setAside, restApproval }: ImportState,
  { wholeHash, holds }: { wholeHash: string; holds: HoldName[] },
  feed: FeedDefinition | undefined,
): Actor | undefined {
  if (!setAside) return feed?.approval === 'auto' && holds.length === 0 ? POLICY : undefined;
  const isRest =
    restApproval?.wholeHash === wholeHash && holds.every((hold) => restApproval.confirmed.includes(hold));
  return isRest ? restApproval.actor : undefined;
}

/** The import's own catalog comes first. It and the supplier are fixed when the import is received. */
async function catalogsOf({ database, state }: StepContext): Promise<string[]> {
  const { source } = state;
  if (source.kind === 'undo' || source.kind === 'repair')
    return [...new Set([state.catalog, ...(await catalogsWritten(database, source.of))])];
  const feed = source.kind === 'file' ? source.feed : source.reviewOf;
  if (feed === undefined) return [state.catalog];
  const { definition, supplier } = await loadFeed(database, state.tenant, feed);
  if (definition.catalog === state.catalog && supplier === state.supplier) return catalogsOfFeed(definition);
  throw new Refusal(
    'definition.invalid',
    `The feed ${feed} now has another catalog or supplier. Send the file again.`,
  );
}

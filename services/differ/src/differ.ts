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
  settleGap,
} from '@feedwright/catalog';
import { Refusal, type Actor, type ImportEvent } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { execute, isCovered, supersedeWaiting, type Newcomer } from '@feedwright/journal';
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
    for (const catalog of catalogs) await settleGap(database, { ...state, catalog }, signal);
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
  const { parts, feed } = wanted;

  const drafts = await planParts(parts, ({ scope }, proposal) =>
    ChangesetWriter.begin(tx, scope, state.id, lineFormatOf(scope.table.model, proposal)),
  );
  const planned =
    drafts.length > 1 && feed?.batchRows ? await cutBatches(tx, state.id, drafts, feed.batchRows) : drafts;
  const [own] = planned;
  if (!own) throw new Error('An import has at least one part.');
  const whole = wholePlanOf(planned);
  await own.sink.finish({ ...own.record, hash: whole.hash, root: own.tree?.root });
  for (const { sink, record, tree } of planned.slice(1))
    await sink.finish({ ...record, root: tree?.root }, own.sink.id);

  const outcome = outcomeOf(own.proposal, own.sink.id, whole);
  const events: ImportEvent[] = [outcome];
  if (outcome.type === 'ImportRejected') return { events };
  const { planHash, holds } = outcome;
  const isApproved = isCovered(state, outcome);
  if (feed?.approval === 'auto' && holds.length === 0 && !isApproved) {
    events.push({ type: 'PlanApproved', version: 1, planHash, confirmed: [], actor: POLICY });
  }
  if (!feed) return { events };
  const newcomer = { state, mode: feed.mode, isHeld: holds.length > 0 && !isApproved };
  return {
    events,
    newcomer: holds.includes('older-file') ? undefined : newcomer,
    mended: await findMended({ tx, blobs }, newcomer, parts[0]?.set),
  };
}

/** The import's own catalog comes first. It and the supplier are fixed when the import is received. */
async function catalogsOf({ database, state }: StepContext): Promise<string[]> {
  const { source } = state;
  if (source.kind === 'override') return [state.catalog];
  if (source.kind !== 'file')
    return [...new Set([state.catalog, ...(await catalogsWritten(database, source.of))])];
  const { definition, supplier } = await loadFeed(database, state.tenant, source.feed);
  if (definition.catalog === state.catalog && supplier === state.supplier) return catalogsOfFeed(definition);
  throw new Refusal(
    'definition.invalid',
    `The feed ${state.feed} now has another catalog or supplier. Send the file again.`,
  );
}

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
import { Refusal, type Actor, type FeedDefinition, type ImportEvent } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { execute, waitingImports, type ImportState } from '@feedwright/journal';
import type { Step, StepContext } from '@feedwright/steps';
import { outcomeOf } from './outcome';
import { cutBatches } from './parts/cut-batches';
import { planParts } from './parts/plan-parts';
import { wholePlanOf } from './parts/whole-plan';
import { propose } from './propose';

const POLICY: Actor = { kind: 'policy', name: 'approval: auto' };
const READ_AGAIN: ImportEvent = { type: 'PlanWentStale', version: 1, reason: 'definition' };
/** While an upgrade is under way, an older parser may take the file again and again. */
const READINGS_MAX = 5;

/** Compares what an import wants with its catalogs, and stores the difference as its plan. */
export const differ: Step = {
  name: 'differ',
  async run(context) {
    const { state, database, signal } = context;
    const catalogs = await catalogsOf(context);
    for (const catalog of catalogs) await settleGap(database, { ...state, catalog }, signal);
    // The lock is short: it waits for an import that is being applied, and turns outside writes into overrides.
    await database.transaction((tx) => lockParts(tx, state, catalogs), { signal });
    const { events, supersedes } = await inSnapshot(
      database,
      catalogs.map((catalog) => ({ tenant: state.tenant, catalog })),
      (tx) => plan(tx, context, catalogs),
      signal,
    ).catch((error: unknown) => {
      if (!(error instanceof OutdatedReading) || state.stale.unattended >= READINGS_MAX) throw error;
      return { events: [READ_AGAIN], supersedes: undefined };
    });
    if (supersedes) await supersedeOlder(context, supersedes);
    return events;
  },
};

async function plan(
  tx: Session,
  { state, blobs, onProgress }: StepContext,
  catalogs: string[],
): Promise<{ events: ImportEvent[]; supersedes?: FeedDefinition['mode'] }> {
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
  if (feed?.approval === 'auto' && holds.length === 0 && state.approval?.planHash !== planHash) {
    events.push({ type: 'PlanApproved', version: 1, planHash, confirmed: [], actor: POLICY });
  }
  return { events, supersedes: holds.includes('older-file') ? undefined : feed?.mode };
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

/** A snapshot says everything that an older one of its feed said. A partial file does so only if it is the same file. */
async function supersedeOlder({ database, state }: StepContext, mode: FeedDefinition['mode']): Promise<void> {
  const order = ({ asOf, receivedAt }: ImportState): string =>
    `${new Date(asOf).toISOString()} ${receivedAt}`;
  const isRepeated = ({ source }: ImportState): boolean =>
    source.kind === 'file' &&
    state.source.kind === 'file' &&
    source.sha256 === state.source.sha256 &&
    !source.corrections;
  for (const waiting of await waitingImports(database, state.tenant, state.feed ?? '')) {
    if (order(waiting) < order(state) && (mode === 'snapshot' || isRepeated(waiting))) {
      await execute(
        database,
        { tenant: state.tenant, importId: waiting.id },
        { type: 'SupersedeImport', by: state.id },
      );
    }
  }
}

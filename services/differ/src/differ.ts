import {
  ChangesetWriter,
  inSnapshot,
  lineFormatOf,
  loadCatalog,
  loadFeed,
  lockRevision,
  openTable,
  readScope,
  settleGap,
} from '@feedwright/catalog';
import { Refusal, type Actor, type FeedDefinition, type ImportEvent } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { execute, waitingImports, type ImportState } from '@feedwright/journal';
import type { Step, StepContext } from '@feedwright/steps';
import { computePlan } from './compute-plan';
import { outcomeOf } from './outcome';
import { propose } from './propose';

const POLICY: Actor = { kind: 'policy', name: 'approval: auto' };

/** Compares what an import wants with the catalog, and stores the difference as its plan. */
export const differ: Step = {
  name: 'differ',
  async run(context) {
    const { state, database, signal } = context;
    await refuseIfRetargeted(context);
    await settleGap(database, state, signal);
    // The lock is short: it waits for an import that is being applied, and turns outside writes into overrides.
    await database.transaction(
      async (tx) => {
        const catalog = await loadCatalog(tx, state.tenant, state.catalog, { hold: true });
        await lockRevision(tx, await openTable(tx, catalog), state.supplier);
      },
      { signal },
    );
    const { events, supersedes } = await inSnapshot(database, state, (tx) => plan(tx, context), signal);
    if (supersedes) await supersedeOlder(context, supersedes);
    return events;
  },
};

async function plan(
  tx: Session,
  { state, blobs, onProgress }: StepContext,
): Promise<{ events: ImportEvent[]; supersedes?: FeedDefinition['mode'] }> {
  const table = await openTable(tx, await loadCatalog(tx, state.tenant, state.catalog));
  const context = { tx, blobs, onProgress, scope: await readScope(tx, table, state.supplier) };
  const proposal = await propose(context, state);
  if (!proposal) return { events: [{ type: 'PlanWentStale', version: 1, reason: 'definition' }] };

  const writer = await ChangesetWriter.begin(
    tx,
    context.scope,
    state.id,
    lineFormatOf(table.model, proposal),
  );
  const record = await computePlan(context, proposal, writer);
  await writer.finish(record);

  const outcome = outcomeOf(proposal, writer.id, record);
  const events: ImportEvent[] = [outcome];
  if (outcome.type === 'ImportRejected') return { events };
  const { planHash, holds } = outcome;
  if (proposal.feed?.approval === 'auto' && holds.length === 0 && state.approval?.planHash !== planHash) {
    events.push({ type: 'PlanApproved', version: 1, planHash, confirmed: [], actor: POLICY });
  }
  return { events, supersedes: holds.includes('older-file') ? undefined : proposal.feed?.mode };
}

/** An import's catalog and supplier are fixed when it is received. */
async function refuseIfRetargeted({ database, state }: StepContext): Promise<void> {
  if (state.feed === null) return;
  const { definition, supplier } = await loadFeed(database, state.tenant, state.feed);
  if (definition.catalog === state.catalog && supplier === state.supplier) return;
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

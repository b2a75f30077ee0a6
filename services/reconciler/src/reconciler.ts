import { openAcceptedSet } from '@feedwright/accepted-set';
import {
  changesOfWrite,
  distrustAppliedFiles,
  inSnapshot,
  loadCatalog,
  loadPlan,
  openTable,
  pendingTransactions,
  readNetWrites,
  readScope,
  runsSince,
  settleGap,
  TouchedFields,
  type Plan,
  type Scope,
} from '@feedwright/catalog';
import type { Difference } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import type { Step, StepContext } from '@feedwright/steps';
import { differencesFromFile, differencesFromPlan, unexplained } from './find-differences';

const DIFFERENCES_KEPT_MAX = 100_000;

/** Checks the rows that were really committed against what the import asked for. */
export const reconciler: Step = {
  name: 'reconciler',
  async run(context) {
    const { database, blobs, blobPrefix, signal, state } = context;
    const plan = await loadPlan(database, state.plan?.id ?? '');
    await settleGap(database, state, signal);
    // One snapshot: a write that commits between reading history and reading rows would look like a fault.
    const { items, kept } = await inSnapshot(database, state, (tx) => check(tx, plan, context), signal);
    const { added, changed, unchanged, reactivated, missing } = plan.counts;
    const rowsChecked = added + changed + unchanged + reactivated + missing;
    if (items === 0) return [{ type: 'ImportReconciled', version: 1, rowsChecked }];

    await distrustAppliedFiles(database, plan.scopeId);
    const differences = await blobs.put(`${blobPrefix}differences.json`, JSON.stringify(kept));
    return [{ type: 'DifferenceFound', version: 1, items, differences }];
  },
};

async function check(
  tx: Session,
  plan: Plan,
  { state, blobs, database }: StepContext,
): Promise<{ items: number; kept: Difference[] }> {
  const table = await openTable(tx, await loadCatalog(tx, state.tenant, state.catalog));
  const scope = await readScope(tx, table, state.supplier);

  async function* candidates(): AsyncIterable<Difference[]> {
    if (!state.accepted) return yield* differencesFromPlan({ tx, scope, plan }, {});
    const set = await openAcceptedSet(blobs, state.accepted);
    yield* differencesFromFile({ tx, scope, plan, helper: database }, set);
    if (Object.keys(set.spec.feed.missing.set).length > 0 || plan.counts.deleted)
      yield* differencesFromPlan({ tx, scope, plan }, { onlyDeactivated: true });
  }

  let later: TouchedFields | undefined;
  const found = { items: 0, kept: [] as Difference[] };
  for await (const batch of candidates()) {
    for (const candidate of batch) {
      const touched = (later ??= await writesSince(tx, scope, plan));
      const identity = table.model.identityOf(candidate.key);
      for (const difference of unexplained(candidate, (field) => touched.has(identity, field))) {
        if (found.items++ < DIFFERENCES_KEPT_MAX) found.kept.push(difference);
      }
    }
  }
  return found;
}

/** What the plan left to newer data or the table, history since the plan, and outside writes that are not history yet. */
async function writesSince(tx: Session, scope: Scope, plan: Plan): Promise<TouchedFields> {
  const { model } = scope.table;
  const touched = await new TouchedFields(model).addRuns(
    tx,
    await runsSince(tx, scope.id, plan.revision, plan.id),
  );
  await touched.addDepartures(tx, plan);
  for await (const writes of readNetWrites(tx, scope, await pendingTransactions(tx, scope))) {
    for (const write of writes)
      for (const change of changesOfWrite(model, write, undefined)) touched.add(change);
  }
  return touched;
}

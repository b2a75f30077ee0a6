import { openAcceptedSet, type AcceptedSet } from '@feedwright/accepted-set';
import {
  distrustAppliedFiles,
  inSnapshot,
  loadParts,
  readScopes,
  runsSince,
  scopeOf,
  settleGaps,
  TouchedFields,
  type Plan,
  type PlanParts,
  type Scope,
} from '@feedwright/catalog';
import { parentOf, type Difference } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import type { Step, StepContext } from '@feedwright/steps';
import { differencesFromOffers } from './against-offers';
import {
  differencesFromFile,
  differencesFromPlan,
  parentsListedBy,
  unexplained,
  type Check,
} from './find-differences';
import { addPendingWrites } from './pending-writes';

const DIFFERENCES_KEPT_MAX = 100_000;

/** Checks the rows that were really committed against what the import asked for. */
export const reconciler: Step = {
  name: 'reconciler',
  async run(context) {
    const { database, blobs, blobPrefix, signal, state } = context;
    const parts = await loadParts(database, state.plan?.id ?? '');
    const catalogs = parts.map(({ catalog }) => ({ ...state, catalog }));
    await settleGaps(
      database,
      state,
      catalogs.map(({ catalog }) => catalog),
      signal,
    );
    // One snapshot: a write that commits between reading history and reading rows would look like a fault.
    const found = await inSnapshot(database, catalogs, (tx) => checkParts(tx, parts, context), signal);
    if (found.items === 0) {
      const fromOffers = await differencesFromOffers(context);
      [found.items, found.kept] = [fromOffers.length, fromOffers.slice(0, DIFFERENCES_KEPT_MAX)];
    }
    const { items, kept, differing } = found;
    const rowsChecked = parts.reduce((sum, part) => sum + rowsIn(part), 0);
    if (items === 0) return [{ type: 'ImportReconciled', version: 1, rowsChecked }];

    for (const scopeId of differing) await distrustAppliedFiles(database, scopeId);
    const differences = await blobs.put(`${blobPrefix}differences.json`, JSON.stringify(kept));
    return [{ type: 'DifferenceFound', version: 1, items, differences }];
  },
};

const rowsIn = ({ counts: { added, changed, unchanged, reactivated, renamed = 0, missing } }: Plan): number =>
  added + changed + unchanged + reactivated + renamed + missing;

async function checkParts(
  tx: Session,
  parts: PlanParts,
  { state, blobs, database }: StepContext,
): Promise<{ items: number; kept: Difference[]; differing: Set<number> }> {
  const scopes = await readScopes(
    tx,
    state,
    parts.map(({ catalog }) => catalog),
  );
  const file = state.accepted && (await openAcceptedSet(blobs, state.accepted));
  const found = { items: 0, kept: new Array<Difference>(), differing: new Set<number>() };
  const checks = parts.map((plan, place) => ({
    tx,
    scope: scopeOf(scopes, plan.catalog),
    plan,
    helper: database,
    set: file && [file, ...file.parts][place],
  }));
  for (const { set, ...check } of checks) {
    if (set?.absent) continue;
    const { plan, scope } = check;
    const parent = checks.find((other) => other.plan.catalog === parentOf(scope.table.definition));
    const parents = parent?.set && (await parentsListedBy(parent, parent.set));
    const catalog = parts.length > 1 ? plan.catalog : undefined;
    for await (const differences of differencesIn({ ...check, parents }, set)) {
      if (differences.length > 0) found.differing.add(plan.scopeId);
      for (const difference of differences)
        if (found.items++ < DIFFERENCES_KEPT_MAX) found.kept.push({ catalog, ...difference });
    }
  }
  return found;
}

/** Those that no later write explains. */
async function* differencesIn(check: Check, set: AcceptedSet | undefined): AsyncIterable<Difference[]> {
  const { tx, scope, plan } = check;
  async function* candidates(): AsyncIterable<Difference[]> {
    if (!set) return yield* differencesFromPlan(check, {});
    yield* differencesFromFile(check, set);
    if (Object.keys(set.spec.feed.missing.set).length > 0 || plan.counts.deleted)
      yield* differencesFromPlan(check, { onlyDeactivated: true });
  }

  let later: TouchedFields | undefined;
  for await (const batch of candidates()) {
    if (batch.length === 0) continue;
    const touched = (later ??= await writesSince(tx, scope, plan));
    yield batch.flatMap((candidate) => {
      const identity = scope.table.model.identityOf(candidate.key);
      return unexplained(candidate, (field) => touched.has(identity, field));
    });
  }
}

/** What the plan left to newer data or the table, history since the plan, and outside writes that are not history yet. */
async function writesSince(tx: Session, scope: Scope, plan: Plan): Promise<TouchedFields> {
  const { model } = scope.table;
  const touched = await new TouchedFields(model).addRuns(
    tx,
    await runsSince(tx, scope.id, plan.revision, plan.id),
  );
  await touched.addDepartures(tx, plan);
  await addPendingWrites(touched, tx, scope);
  return touched;
}

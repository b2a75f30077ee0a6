import {
  lookUpItems,
  NO_ITEM,
  readChanges,
  runsSince,
  TouchedFields,
  withDepartures,
} from '@feedwright/catalog';
import { Refusal, type Difference } from '@feedwright/contracts';
import { readSummaries } from '@feedwright/journal';
import {
  expectedProducts,
  findMerge,
  findUnmerged,
  inMergeSnapshot,
  noteChecked,
  type MergeRecord,
  type Merging,
} from '@feedwright/offers';
import type { StepContext } from '@feedwright/steps';
import { compare, unexplained } from './find-differences';
import { addPendingWrites } from './pending-writes';

/** Up to this many offers are all read after every merge. More would make a small change cost as much as a large one. */
const FEW_OFFERS = 5_000;
const CHECK_ALL_EVERY_MS = 3_600_000;

/**
 * After a merge, holds every product against all offers. That relies neither on the change log nor on the index, by
 * which the merges found their products.
 */
export async function differencesFromOffers({ database, state, signal }: StepContext): Promise<Difference[]> {
  const { tenant, source } = state;
  if (source.kind !== 'file' || !source.merge) return [];
  const { feed, merge } = source;
  const known = await findMerge(database, tenant, feed);
  if (!known) return [];
  const isAskedFor = (state.rowsChecked ?? state.difference) !== undefined;
  const isDue = known.offers <= FEW_OFFERS || Date.now() - known.checkedAt.getTime() > CHECK_ALL_EVERY_MS;

  async function check(merging: Merging): Promise<Difference[] | undefined> {
    const record = await findMerge(merging.tx, tenant, feed);
    const unmerged = record && (await findUnmerged(merging, record)).products;
    return unmerged && withoutExplained(merging, record, feed, await findCandidates(merging, unmerged));
  }

  let differences: Difference[] | undefined;
  // The file of such a merge was made of all offers a moment ago, and has just been compared with the table.
  if (merge.whole && !isAskedFor) differences = [];
  else if (isAskedFor || isDue)
    differences = await inMergeSnapshot(database, { tenant, name: feed }, check, signal).catch(unlessRefused);
  if (differences) await noteChecked(database, known);
  return differences ?? [];
}

/** The feed no longer merges, or has an alert that says why it cannot. */
function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

async function findCandidates(merging: Merging, unmerged: ReadonlySet<string>): Promise<Difference[]> {
  const { tx, products: scope } = merging;
  const found: Difference[] = [];
  for await (const batch of expectedProducts(merging, unmerged)) {
    const identities = batch.map(({ key }) => scope.table.model.identityOf(key));
    const items = await lookUpItems(tx, scope, identities);
    for (const [at, expected] of batch.entries()) {
      const stored = items[at] ?? NO_ITEM;
      // It is waiting out `missing.afterFiles`.
      if (expected.active === false && stored.notes?.absent) continue;
      found.push(...compare({ scope }, expected, stored, { behindOverrides: true }));
    }
  }
  return found;
}

/** Since all offers were last merged, others may have written to a product, or a merge may have had to leave it. */
async function withoutExplained(
  { tx, products: scope }: Merging,
  { wholeRevision }: MergeRecord,
  feed: string,
  candidates: Difference[],
): Promise<Difference[]> {
  if (candidates.length === 0) return [];
  const { model } = scope.table;
  const runs = await runsSince(tx, scope.id, wholeRevision, '0');
  const imports = await readSummaries(
    tx,
    runs.map(({ importId }) => importId),
  );
  const others = runs.filter(({ importId }) => {
    const from = imports.get(importId);
    return from?.kind !== 'repair' && (from?.kind !== 'file' || from.feed !== feed);
  });
  const touched = await new TouchedFields(model).addRuns(tx, others);
  await addPendingWrites(touched, tx, scope);
  const rejected = new Set<string>();
  for (const plan of await withDepartures(tx, runs, model.fieldNames)) {
    await touched.addDepartures(tx, plan);
    for await (const changes of readChanges(tx, plan, { anyTag: ['rejected'] }))
      for (const { kind, key } of changes) if (kind === 'rejected') rejected.add(model.identityOf(key));
  }
  return candidates.flatMap((candidate) => {
    const identity = model.identityOf(candidate.key);
    return rejected.has(identity) ? [] : unexplained(candidate, (field) => touched.has(identity, field));
  });
}

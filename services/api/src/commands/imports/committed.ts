import { countCommitted } from '@feedwright/catalog';
import type { ImportEntryView } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { isFullyApplied, type ImportState } from '@feedwright/journal';

type Committed = NonNullable<ImportEntryView['committed']>;

/** Lists are asked for every few seconds, and what has been committed up to an event never changes. */
const counted = new Map<string, Committed>();
const REMEMBERED_MAX = 1_000;

/** It stopped halfway, or may have gone on with a new plan that holds only the rest. */
const differsFromPlan = (state: ImportState): boolean =>
  state.status === 'partial' ||
  (isFullyApplied(state) && state.batches.committed > 1 && state.stale.times > 0);

export async function committedBy(db: Queryable, state: ImportState): Promise<Committed | undefined> {
  if (!differsFromPlan(state)) return undefined;
  const key = `${state.id} ${state.updatedAt}`;
  if (counted.size >= REMEMBERED_MAX) counted.clear();
  if (!counted.has(key)) counted.set(key, await count(db, state));
  return counted.get(key);
}

async function count(db: Queryable, state: ImportState): Promise<Committed> {
  const parts: Committed['parts'] = {};
  for (const [catalog, planned] of Object.entries(state.parts ?? {}))
    parts[catalog] = { ...planned, ...(await countCommitted(db, { ...state, catalog })) };
  return { counts: { ...state.counts, ...(await countCommitted(db, state)) }, parts: state.parts && parts };
}

import { readJson } from '@feedwright/blobs';
import { loadCatalog, readPlannedChanges, readPlannedFamilies } from '@feedwright/catalog';
import { identityOf, Refusal, type Difference, type ImportProgress } from '@feedwright/contracts';
import { standingOf, type ImportState } from '@feedwright/journal';
import { command } from '../command';
import { progressFor } from './causes';
import { findImport, findStream } from './find';
import { labelSearchOf, labelsOf } from './labels';
import { sliceOf } from './offset';
import { progressOf } from './standing';
import { viewImport } from './view';

export const showImport = command('GET /v1/imports/{id}', (context, { id }) => viewImport(context, id));

export const watchImport = command('GET /v1/imports/{id}/progress', async (context, { id }) => {
  const standing = await standingOf(context.database, await findImport(context, id));
  async function* shown(): AsyncIterable<ImportProgress> {
    for await (const progress of context.watcher.watch(progressOf(standing), context.signal))
      yield progressFor(context.caller, progress);
  }
  return shown();
});

export const readTimeline = command('GET /v1/imports/{id}/timeline', async (context, { id }) => ({
  items: (await findStream(context, id)).stream,
}));

function planIdOf({ id, plan, status }: ImportState): string {
  if (plan) return plan.id;
  throw new Refusal('import.wrong_status', `Import ${id} has no plan: it is ${status}.`);
}

export const listChanges = command(
  'GET /v1/imports/{id}/changes',
  async (context, { id, labels, ...query }) => {
    const state = await findImport(context, id);
    const part = { ...state, catalog: query.catalog ?? state.catalog };
    const label = query.search ? await labelSearchOf(context.database, part) : undefined;
    const page = await readPlannedChanges(context.database, planIdOf(state), { ...query, label });
    if (!labels) return page;
    const found = await labelsOf(context.database, part, page.items);
    return {
      ...page,
      items: page.items.map((change, place) => ({ ...change, label: found[place] ?? null })),
    };
  },
);

export const listFamilies = command(
  'GET /v1/imports/{id}/families',
  async (context, { id, key, ...paging }) => {
    const state = await findImport(context, id);
    const { definition } = await loadCatalog(context.database, state.tenant, state.catalog);
    const only = key === undefined ? undefined : identityOf(definition)([key]);
    return readPlannedFamilies(context.database, planIdOf(state), { only, ...paging });
  },
);

export const listDifferences = command(
  'GET /v1/imports/{id}/differences',
  async (context, { id, after, limit }) => {
    const { difference } = await findImport(context, id);
    const all = difference ? await readJson<Difference[]>(context.blobs, difference.differences) : [];
    return sliceOf(all, after, limit);
  },
);

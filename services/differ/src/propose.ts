import { openAcceptedSet } from '@feedwright/accepted-set';
import { readJson } from '@feedwright/blobs';
import { loadFeed, specOf } from '@feedwright/catalog';
import { overrideRequestSchema, Refusal, type Difference, type FeedDefinition } from '@feedwright/contracts';
import { readImport, type ImportState } from '@feedwright/journal';
import { proposeFile } from './file/file-proposal';
import { proposeOverride } from './override-proposal';
import type { PlanContext, Proposal } from './proposal';
import { proposeRepair } from './repair-proposal';
import { proposeUndo } from './undo-proposal';

/** What the import's source wants. Nothing if its file was read under a definition that has since changed. */
export async function propose(
  context: PlanContext,
  state: ImportState,
): Promise<(Proposal & { feed?: FeedDefinition }) | undefined> {
  const { tx, blobs, scope } = context;
  const { source, tenant, accepted, asOf } = state;
  switch (source.kind) {
    case 'file': {
      const { definition: feed } = await loadFeed(tx, tenant, source.feed);
      if (feed.also)
        throw new Refusal(
          'definition.invalid',
          `The feed ${source.feed} fills several catalogs, which cannot be planned yet.`,
        );
      if (!accepted || specOf(scope.table, feed).basis !== state.basis) return undefined;
      return {
        ...(await proposeFile(context, await openAcceptedSet(blobs, accepted), {
          ...source,
          asOf,
          arrivedAt: state.arrivedAt,
          report: state.report,
        })),
        feed,
      };
    }
    case 'override':
      return proposeOverride(context, overrideRequestSchema.parse(await readJson(blobs, source.request)));
    case 'undo':
      return proposeUndo(context, { id: source.of, feed: (await readImport(tx, source.of))?.feed ?? null });
    case 'repair': {
      const found = (await readImport(tx, source.of))?.difference;
      return proposeRepair(
        context,
        source.of,
        found ? await readJson<Difference[]>(blobs, found.differences) : [],
      );
    }
  }
}

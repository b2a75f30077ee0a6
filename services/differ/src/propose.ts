import { openAcceptedSet, type AcceptedSet } from '@feedwright/accepted-set';
import { readJson } from '@feedwright/blobs';
import { basisOn, loadFeed, scopeOf, sha256Of, type ReviewFamily, type Scope } from '@feedwright/catalog';
import {
  overrideRequestSchema,
  partsOf,
  type ChosenItem,
  type Difference,
  type FeedDefinition,
} from '@feedwright/contracts';
import { readImport, type ImportState } from '@feedwright/journal';
import { proposeFile, type FileFacts } from './file/file-proposal';
import { proposeOverride } from './override-proposal';
import type { Part } from './parts/part';
import type { PlanContext, Proposal } from './proposal';
import { proposeRename } from './renames/by-hand';
import { Renames } from './renames/renames';
import { proposeRepair } from './repair-proposal';
import { proposeAcceptance } from './review/accept-proposal';
import type { Choice } from './review/set-aside';
import { proposeUndo } from './undo-proposal';

type Reader = Omit<PlanContext, 'scope'>;

/** What the import's source wants of each catalog. Nothing if its file was read under a definition that has since changed. */
export async function propose(
  reader: Reader,
  scopes: Scope[],
  state: ImportState,
): Promise<{ parts: Part[]; feed?: FeedDefinition; choice?: Choice } | undefined> {
  const { tx, blobs } = reader;
  const { source, tenant, accepted, asOf, arrivedAt, report } = state;
  const inEach = (propose: Part['propose']): { parts: Part[] } => ({
    parts: scopes.map((scope) => ({ context: { ...reader, scope }, propose })),
  });
  switch (source.kind) {
    case 'file': {
      const { definition: feed } = await loadFeed(tx, tenant, source.feed);
      if (!accepted || basisOn(scopes, feed) !== state.basis) return undefined;
      const set = await openAcceptedSet(blobs, accepted);
      const facts = { ...source, asOf, arrivedAt, report, approvedAhead: state.approval?.ahead };
      const { holds = [], items } = state.setAside ?? {};
      const choice = {
        feed: source.feed,
        holds,
        items: items ? await readJson<ChosenItem[]>(blobs, items) : [],
      };
      return {
        parts: partsOfFile(reader, scopes, set, facts),
        feed,
        choice,
      };
    }
    case 'override': {
      const { reviewOf: feed } = source;
      if (feed) {
        const families = await readJson<ReviewFamily[]>(blobs, source.request);
        const { definition: own } = await loadFeed(tx, tenant, feed);
        const definitions = [own, ...partsOf(own, {})];
        return inEach((context) => {
          const definition = definitions.find(({ catalog }) => catalog === context.scope.table.catalog.name);
          return proposeAcceptance(context, { feed, definition, families });
        });
      }
      const request = overrideRequestSchema.parse(await readJson(blobs, source.request));
      return inEach((context) =>
        request.action === 'rename' ? proposeRename(context, request) : proposeOverride(context, request),
      );
    }
    case 'undo': {
      const undone = { id: source.of, feed: (await readImport(tx, source.of))?.feed ?? null };
      return inEach((context) => proposeUndo(context, undone));
    }
    case 'repair': {
      const found = (await readImport(tx, source.of))?.difference;
      const all = found ? await readJson<Difference[]>(blobs, found.differences) : [];
      return inEach((context) => {
        const { name } = context.scope.table.catalog;
        return proposeRepair(
          context,
          source.of,
          all.filter(({ catalog = state.catalog }) => catalog === name),
        );
      });
    }
  }
}

export function partsOfFile(
  reader: Reader,
  scopes: Scope[],
  own: AcceptedSet,
  facts: Omit<FileFacts, 'contentHash'>,
): Part[] {
  const sets = [own, ...own.parts];
  // Two files are the same only if they are in every part.
  const ofWhole =
    sets.length > 1 ? sha256Of(sets.map((set) => (set.absent ? null : set.contentHash))) : own.contentHash;
  return sets.map((set) => ({
    context: { ...reader, scope: scopeOf(scopes, set.spec.feed.catalog) },
    set,
    propose: (context) =>
      set.absent
        ? leftAlone(context, set)
        : proposeFile(context, set, { ...facts, contentHash: set === own ? ofWhole : undefined }),
  }));
}

/** Its items still follow the renames of other parts. */
async function leftAlone(context: PlanContext, { spec }: AcceptedSet): Promise<Proposal> {
  const renames = await Renames.open(context);
  return {
    basis: spec.basis,
    strict: true,
    checks: [`The file has nothing for ${spec.feed.catalog}, which is left alone.`],
    renames,
    changes: () => renames.lines(),
  };
}

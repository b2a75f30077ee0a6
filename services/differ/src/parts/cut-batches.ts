import { familySizes, sortIntoBatches, type ChangesetWriter } from '@feedwright/catalog';
import { referredCatalogs } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import type { FamilyTree } from './family-tree';
import type { PlannedPart } from './part';

type Written = PlannedPart<ChangesetWriter>;

/** Cuts a plan with several parts into batches of whole families. One that is larger than `batchRows` is a batch. */
export async function cutBatches(
  tx: Session,
  importId: string,
  drafts: Written[],
  batchRows: number,
): Promise<Written[]> {
  for (const { sink } of drafts) await sink.finish(null);
  const batchesOf = new Map<FamilyTree | undefined, Map<string, number>>();
  let [last, filled] = [0, 0];
  for (const tree of treesInOrder(drafts)) {
    const sizes = await familySizes(
      tx,
      drafts.flatMap((part) => (part.tree === tree ? part.sink.id : [])),
    );
    const joined = new Map<string, number>();
    for (const [family, lines] of sizes)
      joined.set(tree.leaderOf(family), (joined.get(tree.leaderOf(family)) ?? 0) + lines);
    const ofLeader = new Map<string, number>();
    for (const [leader, lines] of joined) {
      if (filled > 0 && filled + lines > batchRows) [last, filled] = [last + 1, 0];
      filled += lines;
      ofLeader.set(leader, last);
    }
    batchesOf.set(
      tree,
      new Map(sizes.map(([family]) => [family, ofLeader.get(tree.leaderOf(family)) ?? last])),
    );
  }

  const sorted: Written[] = [];
  for (const part of drafts) {
    const of = { scope: part.context.scope, importId, draft: part.sink };
    const { writer, batches } = await sortIntoBatches(
      tx,
      of,
      batchesOf.get(part.tree) ?? new Map(),
      last + 1,
    );
    sorted.push({ ...part, sink: writer, record: { ...part.record, batches } });
  }
  return sorted;
}

/** What a family refers to is committed no later than the family. */
function treesInOrder(parts: Written[]): FamilyTree[] {
  const [seen, ordered] = [new Set<FamilyTree>(), new Array<FamilyTree>()];
  function place({ tree }: Written): void {
    if (!tree || seen.has(tree)) return;
    seen.add(tree);
    const referred = parts.flatMap((part) =>
      part.tree === tree ? referredCatalogs(part.context.scope.table.definition) : [],
    );
    parts.filter(({ context }) => referred.includes(context.scope.table.catalog.name)).forEach(place);
    ordered.push(tree);
  }
  parts.forEach(place);
  return ordered;
}

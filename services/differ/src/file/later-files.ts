import { appliedFilesFrom, runsOfImport, runsSince, type AppliedFile, type Run } from '@feedwright/catalog';
import type { FeedDefinition } from '@feedwright/contracts';
import { readSummaries } from '@feedwright/journal';
import type { PlanContext } from '../proposal';

/** A file's place in time. */
export interface FileTimes {
  feed: string;
  asOf: string;
  arrivedAt: string;
}

export interface LaterFile extends AppliedFile {
  runs: Run[];
}

export interface LaterFiles {
  /** Those whose values must stay, the last applied first. */
  standing: LaterFile[];
  /** What the feed would have applied last, if no file had overtaken this one and if that matters for its age. */
  lastBefore(last: AppliedFile | undefined): AppliedFile | undefined;
}

/**
 * The applied files that know better than this one: those of the supplier's other feeds with a later as-of time, and
 * the partial files of its own feed that went past it while it was still arriving, had failed or awaited a correction.
 */
export async function findLaterFiles(
  context: PlanContext,
  { feed, asOf, arrivedAt }: FileTimes,
  mode: FeedDefinition['mode'],
): Promise<LaterFiles> {
  const { tx, scope } = context;
  const files = await appliedFilesFrom(tx, scope.id, asOf);
  const own = files.filter((file) => file.feed === feed);
  const imports = await readSummaries(tx, mode === 'partial' ? own.map(({ importId }) => importId) : []);
  const overtook = ({ importId }: AppliedFile): boolean =>
    (imports.get(importId)?.arrivedAt ?? 0) > new Date(arrivedAt);

  const later: LaterFile[] = [];
  for (const file of files) {
    if (file.feed === feed ? overtook(file) : file.asOf > new Date(asOf))
      later.push({ ...file, runs: await runsOfImport(tx, file.importId, scope.id) });
  }
  const undone = await undoneSince(context, later.at(-1)?.runs[0]);
  return {
    standing: later.filter(({ importId }) => !undone.has(importId)),
    lastBefore: (last) => (last && overtook(last) ? own.find((file) => !overtook(file)) : last),
  };
}

async function undoneSince({ tx, scope }: PlanContext, first: Run | undefined): Promise<Set<string | null>> {
  const runs = first ? await runsSince(tx, scope.id, first.revision, first.id) : [];
  const importIds = runs.map(({ importId }) => importId).reverse();
  const imports = await readSummaries(tx, importIds);
  const undone = new Set<string | null>();
  // Newest first, since an undo that was itself undone does not count.
  for (const id of importIds) {
    const summary = imports.get(id);
    if (summary?.kind === 'undo' && !undone.has(id)) undone.add(summary.of);
  }
  return undone;
}

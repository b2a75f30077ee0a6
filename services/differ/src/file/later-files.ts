import { appliedFilesFrom, runsOfImport, type AppliedFile, type Run } from '@feedwright/catalog';
import type { FeedDefinition } from '@feedwright/contracts';
import { readSummaries } from '@feedwright/journal';
import type { PlanContext } from '../proposal';

/** A file's place in time. */
export interface FileTimes {
  feed: string;
  asOf: string;
  arrivedAt: string;
  /** It was approved for its effective time. */
  approvedAhead?: boolean;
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
  undone: readonly string[],
): Promise<LaterFiles> {
  const { tx, scope } = context;
  const files = (await appliedFilesFrom(tx, scope.id, asOf)).filter(
    ({ importId }) => !undone.includes(importId),
  );
  const own = files.filter((file) => file.feed === feed);
  const imports = await readSummaries(tx, mode === 'partial' ? own.map(({ importId }) => importId) : []);
  const overtook = ({ importId }: AppliedFile): boolean =>
    (imports.get(importId)?.arrivedAt ?? 0) > new Date(arrivedAt);

  const later: LaterFile[] = [];
  for (const file of files) {
    if (file.feed === feed ? overtook(file) : file.asOf > new Date(asOf))
      later.push({ ...file, runs: await runsOfImport(tx, file.importId, scope.id) });
  }
  return {
    standing: later,
    lastBefore: (last) => (last && overtook(last) ? own.find((file) => !overtook(file)) : last),
  };
}

import { BlobUnreadable, withScratchBlobs } from '@feedwright/blobs';
import { rehearsalSpec } from '@feedwright/catalog';
import {
  NO_COUNTS,
  offersOf,
  onSheet,
  type Defined,
  type Definition,
  type FeedSpec,
  type Rehearsal,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { lastImportOfFeed, type ImportState } from '@feedwright/journal';
import { readReport } from '@feedwright/reading';
import pLimit from 'p-limit';
import type { Context } from '../command';

export interface AffectedFeed {
  feed: string;
  /** Read while the feed has its new name. */
  last: ImportState | undefined;
  spec: FeedSpec;
}

type Result = Pick<Rehearsal, 'outcome'> & Partial<Rehearsal>;

const FEEDS_AT_ONCE = 2;

/** The feeds that change, or whose catalog does, and those that are asked for, as they would be. */
export async function affectedFeeds(
  db: Queryable,
  tenant: string,
  whole: Definition,
  defined: Defined[],
  asked: string[] = [],
): Promise<AffectedFeed[]> {
  const changed = new Set(defined.filter((part) => part.changed).map(({ kind, name }) => `${kind} ${name}`));
  const affected: AffectedFeed[] = [];
  for (const [feed, definition] of Object.entries(whole.feeds)) {
    const filled = [definition.catalog, ...Object.keys(definition.also ?? {})];
    const isAffected = changed.has(`feed ${feed}`) || filled.some((name) => changed.has(`catalog ${name}`));
    if (!isAffected && !asked.includes(feed)) continue;
    const spec = await rehearsalSpec(db, tenant, whole.catalogs, definition);
    affected.push({ feed, spec, last: await lastImportOfFeed(db, tenant, feed) });
  }
  return affected;
}

/** Says how each feed's last file would fare, and keeps nothing. */
export function rehearse(context: Context, affected: AffectedFeed[]): Promise<Rehearsal[]> {
  return pLimit(FEEDS_AT_ONCE).map(affected, async ({ feed, spec, last }) => {
    const blank = {
      feed,
      file: null,
      note: null,
      counts: NO_COUNTS,
      holds: [],
      problemGroups: [],
      changes: [],
    };
    if (last?.source.kind !== 'file') return { ...blank, ...notRehearsed('It has had no file yet.') };
    if (last.source.merge ?? offersOf(spec.feed))
      return { ...blank, ...notRehearsed('A merge of offers has no file to read again.') };
    const file = { importId: last.id, fileName: last.source.fileName, receivedAt: last.receivedAt };
    try {
      const result = await withScratchBlobs(context.blobs, (folder) =>
        rehearseFile(context, spec, last, folder),
      );
      return { ...blank, file, ...result };
    } catch (error) {
      if (!(error instanceof BlobUnreadable)) throw error;
      return { ...blank, file, ...notRehearsed('Its last file is no longer kept.') };
    }
  });
}

const notRehearsed = (note: string): Result => ({ outcome: 'not-rehearsed', note });

async function rehearseFile(
  { blobs, peers, signal }: Context,
  spec: FeedSpec,
  last: ImportState,
  folder: string,
): Promise<Result> {
  const { state, plan } = await peers.rehearse(last, spec, signal, folder);
  const report = state.report && (await readReport(blobs, state.report));
  const groups = [...(report?.groups ?? []), ...(plan?.problems ?? []).map((first) => ({ count: 1, first }))];
  const findings = {
    counts: plan?.counts ?? state.counts,
    parts: plan?.parts,
    problemGroups: groups.map(({ count, first }) => ({
      count,
      first: onSheet(first, report?.reading?.sheets),
    })),
  };
  if (state.status === 'rejected') return { outcome: 'rejected', ...findings };
  if (!plan) {
    const note = 'Its table would be new, so there is nothing to compare the file with.';
    return { outcome: 'read', note, ...findings };
  }
  const { holds, changes } = plan;
  return { outcome: holds.length > 0 ? 'held' : 'planned', holds, changes, ...findings };
}

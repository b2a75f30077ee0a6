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
import { lastImportOfFeed } from '@feedwright/journal';
import type { Session } from '@feedwright/database';
import { readReport } from '@feedwright/reading';
import type { UnrecordedImport } from '@feedwright/steps';
import pLimit from 'p-limit';
import type { Context } from '../command';
import { firstRecords } from './first-records';

/** An import, or an upload that is none. */
export type TriedFile = UnrecordedImport & { id: string | null };

export interface AffectedFeed {
  feed: string;
  /** Read while the feed has its new name. */
  last: TriedFile | undefined;
  spec: FeedSpec;
}

type Result = Pick<Rehearsal, 'outcome'> & Partial<Rehearsal>;

const FEEDS_AT_ONCE = 2;

/** A last file stands for the next one, which comes without a person's corrections. */
const asSent = (last: TriedFile | undefined): TriedFile | undefined =>
  last?.source.kind === 'file' ? { ...last, source: { ...last.source, corrections: undefined } } : last;

/** The feeds that change, or whose catalog does, and those that are asked for, as they would be. */
export async function affectedFeeds(
  db: Session,
  tenant: string,
  whole: Definition,
  defined: Defined[],
  { rehearse: asked = [], tried }: { rehearse?: string[]; tried?: TriedFile },
): Promise<AffectedFeed[]> {
  const changed = new Set(defined.filter((part) => part.changed).map(({ kind, name }) => `${kind} ${name}`));
  const affected: AffectedFeed[] = [];
  for (const [feed, definition] of Object.entries(whole.feeds)) {
    const filled = [definition.catalog, ...Object.keys(definition.also ?? {})];
    const isAffected = changed.has(`feed ${feed}`) || filled.some((name) => changed.has(`catalog ${name}`));
    if (!isAffected && !asked.includes(feed)) continue;
    const spec = await rehearsalSpec(db, tenant, whole.catalogs, definition);
    const last = tried && asked.includes(feed) ? tried : asSent(await lastImportOfFeed(db, tenant, feed));
    affected.push({ feed, spec, last });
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
      records: [],
    };
    if (last?.source.kind !== 'file') return { ...blank, ...notRehearsed('It has had no file yet.') };
    if (last.source.merge ?? offersOf(spec.feed))
      return { ...blank, ...notRehearsed('A merge of offers has no file to read again.') };
    const file = { importId: last.id, fileName: last.source.fileName, receivedAt: last.receivedAt };
    // The file may have come under the feed's old name, or under none.
    const source = { ...last.source, feed };
    try {
      const result = await withScratchBlobs(context.blobs, (folder) =>
        rehearseFile(context, spec, { ...last, source }, folder),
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
  last: TriedFile,
  folder: string,
): Promise<Result> {
  const { state, plan } = await peers.rehearse(last, spec, signal, folder);
  const report = state.report && (await readReport(blobs, state.report));
  const groups = [...(report?.groups ?? []), ...(plan?.problems ?? []).map((first) => ({ count: 1, first }))];
  const findings = {
    counts: plan?.counts ?? state.counts,
    parts: plan?.parts,
    records: await firstRecords(blobs, state, report?.reading),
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

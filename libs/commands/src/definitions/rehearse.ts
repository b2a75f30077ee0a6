import { BlobUnreadable, withScratchBlobs } from '@feedwright/blobs';
import { rehearsalSpec } from '@feedwright/catalog';
import {
  NO_COUNTS,
  Refusal,
  type BlobRef,
  type Defined,
  type Definition,
  type FeedSpec,
  type FileSource,
  type Rehearsal,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { parseFile, readReport, validateRecords } from '@feedwright/records';
import pLimit from 'p-limit';
import type { Context } from '../command';

export interface AffectedFeed {
  feed: string;
  spec: FeedSpec;
}

interface LastFile {
  importId: string;
  source: FileSource;
  asOf: string;
  receivedAt: string;
}

type Result = Pick<Rehearsal, 'outcome'> & Partial<Rehearsal>;

const FEEDS_AT_ONCE = 2;

const LAST_FILE = `
  SELECT id AS "importId", state->'source' AS source, state->>'asOf' AS "asOf", state->>'receivedAt' AS "receivedAt"
  FROM feedwright.imports WHERE tenant = $1 AND feed = $2 ORDER BY received_at DESC LIMIT 1`;

/** The feeds that change, or whose catalog does, as they would be. */
export async function affectedFeeds(
  db: Queryable,
  tenant: string,
  whole: Definition,
  defined: Defined[],
): Promise<AffectedFeed[]> {
  const changed = new Set(defined.filter((part) => part.changed).map(({ kind, name }) => `${kind} ${name}`));
  const affected: AffectedFeed[] = [];
  for (const [feed, definition] of Object.entries(whole.feeds)) {
    const catalog = whole.catalogs[definition.catalog];
    if (catalog && (changed.has(`feed ${feed}`) || changed.has(`catalog ${definition.catalog}`)))
      affected.push({ feed, spec: await rehearsalSpec(db, tenant, definition.catalog, catalog, definition) });
  }
  return affected;
}

/** Takes each feed's last file through the pipeline's own reading and planning, and keeps nothing. */
export function rehearse(context: Context, affected: AffectedFeed[]): Promise<Rehearsal[]> {
  return pLimit(FEEDS_AT_ONCE).map(affected, async ({ feed, spec }) => {
    const last = await context.database.first<LastFile>(LAST_FILE, [context.caller.tenant, feed]);
    const file = last && {
      importId: last.importId,
      fileName: last.source.fileName,
      receivedAt: last.receivedAt,
    };
    return {
      ...{
        feed,
        file: file ?? null,
        note: null,
        counts: NO_COUNTS,
        holds: [],
        problemGroups: [],
        changes: [],
      },
      ...(last
        ? await withScratchBlobs(context.blobs, (folder) => rehearseFile(context, spec, last, folder))
        : notRehearsed('It has had no file yet.')),
    };
  });
}

const notRehearsed = (note: string): Result => ({ outcome: 'not-rehearsed', note });

async function rehearseFile(
  context: Context,
  spec: FeedSpec,
  last: LastFile,
  folder: string,
): Promise<Result> {
  const { blobs, readingPool, signal } = context;
  try {
    const read = await parseFile(readingPool, {
      spec,
      file: last.source.file,
      blobPrefix: `${folder}parser/`,
      signal,
    });
    const judged =
      'rejected' in read
        ? read
        : await validateRecords(readingPool, { ...read, blobPrefix: `${folder}validator/`, signal });
    const { report, counts } = 'rejected' in judged ? judged.rejected : judged;
    const reading = {
      counts: { ...NO_COUNTS, ...counts },
      problemGroups: (await readReport(blobs, report)).groups,
    };
    if ('rejected' in judged) return { outcome: 'rejected', ...reading };
    const plan = await compare(context, spec, last, judged.accepted);
    return { ...reading, ...plan, problemGroups: [...reading.problemGroups, ...(plan.problemGroups ?? [])] };
  } catch (error) {
    if (error instanceof BlobUnreadable) return notRehearsed('Its last file is no longer kept.');
    throw error;
  }
}

async function compare(
  { database, blobs, caller: { tenant }, signal }: Context,
  spec: FeedSpec,
  { source: { feed }, asOf }: LastFile,
  accepted: BlobRef,
): Promise<Result> {
  const { rehearsePlan } = await import('@feedwright/planning');
  try {
    const { counts, holds, changes, problems } = await database.transaction(
      (tx) => rehearsePlan(tx, blobs, { tenant, feed, accepted, asOf }),
      { snapshot: true, signal },
    );
    const problemGroups = problems.map((first) => ({ count: 1, first }));
    if (problems.length > 0 && spec.feed.onInvalid === 'reject')
      return { outcome: 'rejected', counts, problemGroups };
    return { outcome: holds.length > 0 ? 'held' : 'planned', counts, holds, changes, problemGroups };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { outcome: 'read', note: 'Its table would be new, so there is nothing to compare the file with.' };
  }
}

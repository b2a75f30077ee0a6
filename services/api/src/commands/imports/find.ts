import { requireOwnFeed, seesFeed, type Caller } from '@feedwright/access';
import { loadFeed, type Feed } from '@feedwright/catalog';
import { Refusal, type FileSource, type Reading, type RecordedEvent } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { evolve, hasLostItsCatalog, readStream, type ImportState } from '@feedwright/journal';
import { readReport } from '@feedwright/reading';
import type { Context } from '../command';
import { failureFor } from './causes';

interface Seeker {
  database: Queryable;
  caller: Caller;
}

/** What belongs to another tenant or supplier gets the same answer as what does not exist. */
export async function findStream(
  { database, caller }: Seeker,
  id: string,
): Promise<{ state: ImportState; stream: RecordedEvent[] }> {
  const stream = await readStream(database, id);
  const state = stream.reduce<ImportState | undefined>(evolve, undefined);
  if (state?.tenant !== caller.tenant || !seesFeed(caller, state.feed)) {
    throw new Refusal('not_found', `There is no import ${id}.`);
  }
  return { state: { ...state, failure: state.failure && failureFor(caller, state.failure) }, stream };
}

export const findImport = async (seeker: Seeker, id: string): Promise<ImportState> =>
  (await findStream(seeker, id)).state;

/** For more work on it, which would otherwise start and then fail on the history that went with the catalog. */
export async function findImportToWorkOn(seeker: Seeker, id: string): Promise<ImportState> {
  const state = await findImport(seeker, id);
  if (await hasLostItsCatalog(seeker.database, state.id))
    throw new Refusal('data.expired', `The catalog ${state.catalog} has been removed since this import.`);
  return state;
}

export function findFeed({ database, caller }: Seeker, name: string): Promise<Feed> {
  requireOwnFeed(caller, name);
  return loadFeed(database, caller.tenant, name);
}

/** How the import's file was read, if its columns were found. */
export async function findReading(
  { blobs }: Pick<Context, 'blobs'>,
  { report }: ImportState,
): Promise<Reading | undefined> {
  return (report && (await readReport(blobs, report)).reading) ?? undefined;
}

export function suppliedFile({ id, source }: ImportState): FileSource {
  if (source.kind === 'file' && !source.merge) return source;
  throw new Refusal('import.wrong_status', `Import ${id} did not come from a supplier's file.`);
}

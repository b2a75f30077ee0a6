import type { Client, Draft, FeedView, ImportView } from '@feedwright/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { isRefusal } from '../api/errors';
import { useAnswer } from '../api/queries';
import { useSession } from '../session/session';
import type { TriedFile } from './editor';
import { samplingOf } from './sample';
import { mergesOffers, type Feed } from './setup';

interface Sample {
  draft?: Draft;
  /** Why it cannot be read as the settings say. */
  error?: Error;
}

export interface StoredFile extends Sample {
  file: TriedFile | undefined;
  isStale: boolean;
}

/** If the settings do not fit the file, it is read without them, to show which sheets and columns it has. */
async function sample(api: Client, { id, reading }: ImportView, { catalog, file }: Feed): Promise<Sample> {
  const read = (settings: Feed['file']): Promise<Draft> =>
    api.call('GET /v1/imports/{id}/draft', { id, catalog, ...samplingOf(settings) });
  try {
    return { draft: await read({ sheet: reading?.sheet, ...file }) };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    return {
      error,
      draft: isRefusal(error, 'file.unreadable') ? await read({}).catch(() => undefined) : undefined,
    };
  }
}

/** The file of this import, or else the feed's last, as the edited settings read it. */
export function useStoredFile(
  { definition, recentImports }: FeedView,
  edited: Feed,
  importId?: string,
): StoredFile {
  const { api } = useSession();
  const id = mergesOffers(definition)
    ? undefined
    : (importId ?? recentImports.find(({ kind }) => kind === 'file')?.id);
  const { data: view, isLoading } = useAnswer(
    'GET /v1/imports/{id}',
    { id: id ?? '' },
    { enabled: id !== undefined },
  );
  const { data, isFetching } = useQuery({
    queryKey: ['sample', view?.id, edited.catalog, samplingOf(edited.file)],
    queryFn: () => (view ? sample(api, view, edited) : {}),
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  });
  const file = view?.file
    ? { importId: view.id, name: view.fileName ?? '', bytes: view.file.bytes }
    : undefined;
  return { ...data, file, isStale: isLoading || isFetching };
}

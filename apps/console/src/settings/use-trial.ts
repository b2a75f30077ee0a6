import type { Client, DefinitionOutcome, Rehearsal } from '@feedwright/client';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useSession } from '../session/session';
import { useAfterPause } from '../ui/use-after-pause';
import { useEditor, type TriedFile } from './editor';
import { proposalOf, type Proposal, type Setup } from './setup';

export interface Trial extends Pick<UseQueryResult<DefinitionOutcome>, 'data' | 'error' | 'refetch'> {
  /** Of the feed itself. */
  rehearsal: Rehearsal | undefined;
  /** The answer, if there is one, is for settings that have changed since. */
  isBehind: boolean;
}

type Request = Proposal & { rehearse: string[] };

function tryOn(
  api: Client,
  file: TriedFile | undefined,
  request: Request,
  signal: AbortSignal,
): Promise<DefinitionOutcome> {
  if (!file || 'importId' in file)
    return api.call(
      'POST /v1/definition',
      { ...request, rehearseOn: file?.importId, dryRun: true },
      { signal },
    );
  const definition = new Blob([request.text]);
  const input = {
    file: new Blob([definition, file.upload]),
    fileName: file.name,
    definitionBytes: definition.size,
  };
  return api.call('POST /v1/rehearsals', input, { signal });
}

/** What saving these settings would do, and how the file would fare. It follows them as they are typed. */
export function useTrial(setup: Setup, { enabled = true } = {}): Trial {
  const { api } = useSession();
  const { saved, file } = useEditor();
  const typed = JSON.stringify({ ...proposalOf(setup, saved), rehearse: [setup.name] } satisfies Request);
  const request = useAfterPause(typed);
  const { data, error, refetch, isFetching } = useQuery({
    queryKey: ['trial', request, file],
    // It was spelled just above.
    queryFn: ({ signal }) => tryOn(api, file, JSON.parse(request) as Request, signal),
    placeholderData: keepPreviousData,
    // Reading a whole file is too much work to repeat after every command, and the answer is soon out of date.
    staleTime: 'static',
    gcTime: 0,
    enabled,
  });
  const rehearsal = data?.rehearsals.find(({ feed }) => feed === setup.name);
  return { data, rehearsal, error, refetch, isBehind: enabled && (isFetching || request !== typed) };
}

/** A file that is not accepted has no items. This shows what its good rows give. */
export const withoutBadRows = (setup: Setup): Setup => ({
  ...setup,
  feed: { ...setup.feed, onInvalid: 'skip' },
});

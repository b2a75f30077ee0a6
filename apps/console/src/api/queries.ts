import type { AnswerOf, Client, InputOf, Page, RequestOf } from '@feedwright/client';
import {
  keepPreviousData,
  useInfiniteQuery,
  useMutation,
  useQuery,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useRef } from 'react';
import { useSession } from '../session/session';

type JsonRoute = Parameters<Client['call']>[0];
type PagedRoute = Parameters<Client['pages']>[0];

interface Options {
  /** When it changes, the answer is asked for again. */
  version?: unknown;
  enabled?: boolean;
  refetchInterval?: number;
}

/** For lists that other people's work changes. */
export const LIVE = { refetchInterval: 5_000 };

export function useAnswer<Key extends JsonRoute>(
  route: Key,
  input: RequestOf<Key>,
  { version, ...options }: Options = {},
): UseQueryResult<AnswerOf<Key>> {
  const { api } = useSession();
  return useQuery({
    queryKey: [route, input, version],
    queryFn: ({ signal }) => api.call(route, input, { signal }),
    ...options,
  });
}

export type Pages<Answer> = UseInfiniteQueryResult<Answer[]>;

const pagesOf = <Answer>({ pages }: { pages: Answer[] }): Answer[] => pages;

/** A list that grows by pages. It keeps its rows while another filter loads. */
export function usePages<Key extends PagedRoute>(
  route: Key,
  input: InputOf<Key>,
  { version, ...options }: Options = {},
): Pages<AnswerOf<Key>> {
  const { api } = useSession();
  return useInfiniteQuery({
    queryKey: [route, input, version],
    // Every paged route takes `after` and answers with a page, which the compiler cannot see through `Key`.
    queryFn: ({ pageParam, signal }) =>
      api.call(route, { ...input, after: pageParam || undefined } as RequestOf<Key>, { signal }),
    getNextPageParam: (page: AnswerOf<Key>) => (page as Page<unknown>).next,
    initialPageParam: '',
    select: pagesOf<AnswerOf<Key>>,
    placeholderData: keepPreviousData,
    ...options,
  });
}

export const itemsOf = <Item>(pages: Page<Item>[]): Item[] => pages.flatMap(({ items }) => items);

/** `onSuccess` is dropped once the component is gone, so a slow answer never pulls anyone off another page. */
export function useCommand<Answer, Input = void>(
  run: (api: Client, input: Input) => Promise<Answer>,
  onSuccess?: (answer: Answer) => void,
): Omit<UseMutationResult<Answer, Error, Input>, 'mutate'> & { mutate: (input: Input) => void } {
  const { api } = useSession();
  // `isPending` shows only with the next render, and the second click of a double click can come before that.
  const { current: running } = useRef(new Set<Input>());
  const mutation = useMutation({
    mutationFn: (input: Input) => run(api, input).finally(() => running.delete(input)),
  });
  function mutate(input: Input): void {
    if (running.has(input)) return;
    running.add(input);
    mutation.mutate(input, { onSuccess });
  }
  return { ...mutation, mutate };
}

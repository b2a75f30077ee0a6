import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { mayPass } from './errors';

const RETRIES_MAX = 2;

export function createCache(onError: (error: Error) => unknown): QueryClient {
  const cache: QueryClient = new QueryClient({
    queryCache: new QueryCache({ onError }),
    // Even a refused command shows that what is on the screen may be out of date.
    mutationCache: new MutationCache({ onError, onSettled: () => void cache.invalidateQueries() }),
    defaultOptions: {
      // The server may be on this very machine, so being offline is no reason to wait.
      queries: {
        networkMode: 'always',
        retry: (failures, error) => failures < RETRIES_MAX && mayPass(error),
      },
      mutations: { networkMode: 'always' },
    },
  });
  return cache;
}

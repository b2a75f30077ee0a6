import { useQueryClient } from '@tanstack/react-query';
import { useSyncExternalStore, type ReactNode } from 'react';
import { Notice } from '../ui/notice';
import { mayPass } from './errors';

/** A page keeps its last answer when asking again fails, and must not pass that off as the present. */
export function ConnectionNotice(): ReactNode {
  const queries = useQueryClient().getQueryCache();
  const isBehind = useSyncExternalStore(queries.subscribe, () =>
    queries
      .findAll({ type: 'active' })
      .some(({ state: { data, error } }) => data !== undefined && error !== null && mayPass(error)),
  );
  return (
    isBehind && (
      <Notice tone="warn" title="Feedwright does not answer" announce>
        This page shows what was true when it last did.
      </Notice>
    )
  );
}

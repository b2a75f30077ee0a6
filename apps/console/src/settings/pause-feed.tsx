import type { FeedView } from '@feedwright/client';
import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { useMay } from '../session/session';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { InlineFailure } from '../ui/states';
import { proposalOf, setupOf } from './setup';

export const isPaused = (feed: FeedView | undefined): boolean => feed?.definition.enabled === false;

export function PauseButton({ feed }: { feed: FeedView }): ReactNode {
  const saved = { feed, catalogs: [] };
  const enabled = isPaused(feed) ? undefined : false;
  const toggle = useCommand((api) =>
    api.call(
      'POST /v1/definition',
      proposalOf({ ...setupOf(saved), feed: { ...feed.definition, enabled } }, saved),
    ),
  );
  return (
    <>
      <Button
        icon={isPaused(feed) ? Play : Pause}
        isPending={toggle.isPending}
        onPress={() => toggle.mutate()}
      >
        {isPaused(feed) ? 'Resume' : 'Pause'}
      </Button>
      <InlineFailure error={toggle.error} />
    </>
  );
}

export function PausedNotice(): ReactNode {
  const mayAdminister = useMay('administer');
  return (
    <Notice tone="plain" title="This feed is paused">
      It takes and pulls no files, and is never late. Its items stay as they are, and an import that was
      already waiting can still be approved. Scheduled ones wait until it is resumed.{' '}
      {!mayAdminister && 'An administrator can resume it.'}
    </Notice>
  );
}

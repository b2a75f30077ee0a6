import { SearchX, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { DownloadButton } from '../api/download-button';
import { useAnswer } from '../api/queries';
import { ImportsTable } from '../import/imports-table';
import { useMay } from '../session/session';
import { isPaused, PauseButton, PausedNotice } from '../settings/pause-feed';
import { settingsAddress } from '../shell/addresses';
import { LinkButton } from '../ui/button';
import { Page, Section } from '../ui/page';
import { Empty } from '../ui/states';
import { FeedAlerts, FeedSummary } from './feed-summary';
import { KeylessOffers } from './keyless-offers';
import { PullNow } from './pull-now';
import { ReviewList } from './review-list';
import { SendFile } from './send-file';

export function FeedPage({ name }: { name: string }): ReactNode {
  const [mayRead, mayUpload, mayAdminister] = [useMay('read'), useMay('upload'), useMay('administer')];
  const feeds = useAnswer('GET /v1/feeds', { recent: 0 }, { enabled: mayRead });
  const feed = feeds.data?.items.find((candidate) => candidate.name === name);
  // A list from before the feed was made or renamed proves nothing.
  if (feeds.isFetchedAfterMount && feeds.data && !feed) return <UnknownFeed name={name} />;
  const source = feed?.definition.source;
  const merges = source !== undefined && 'catalog' in source;
  const actions = (
    <>
      {!merges && (
        <DownloadButton from={(api) => api.download('GET /v1/feeds/{feed}/template', { feed: name })}>
          Empty template
        </DownloadButton>
      )}
      {source && !isPaused(feed) && <PullNow feed={name} merges={merges} />}
      {mayAdminister && feed && (
        <>
          <PauseButton feed={feed} />
          <LinkButton href={settingsAddress(name)} icon={Settings2}>
            Settings
          </LinkButton>
        </>
      )}
    </>
  );
  return (
    <Page title={name} back={mayRead ? { label: 'Feeds', href: '/' } : undefined} actions={actions}>
      <div className="with-aside">
        <div className="page">
          {feed && <FeedAlerts feed={name} />}
          {feed && <ReviewList feed={feed} />}
          {isPaused(feed) ? <PausedNotice /> : mayUpload && !merges && <SendFile feed={name} />}
          <Section title="Imports">
            <div className="card divided">
              <ImportsTable feed={name} />
            </div>
          </Section>
          {feed && <ReviewList feed={feed} dismissed />}
          {merges && <KeylessOffers feed={name} />}
        </div>
        {mayRead && <aside aria-label="About this feed">{feed && <FeedSummary feed={feed} />}</aside>}
      </div>
    </Page>
  );
}

function UnknownFeed({ name }: { name: string }): ReactNode {
  return (
    <Page title={name} back={{ label: 'Feeds', href: '/' }}>
      <Empty
        icon={SearchX}
        title="There is no such feed"
        action={<LinkButton href="/imports">See all imports</LinkButton>}
      >
        It may have been renamed or removed. Its past imports are kept.
      </Empty>
    </Page>
  );
}

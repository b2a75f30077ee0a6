import type { ReactNode } from 'react';
import { DownloadButton } from '../api/download-button';
import { useAnswer } from '../api/queries';
import { ImportsTable } from '../import/imports-table';
import { useMay } from '../session/session';
import { Page, Section } from '../ui/page';
import { FeedSummary } from './feed-summary';
import { KeylessOffers } from './keyless-offers';
import { PullNow } from './pull-now';
import { ReviewList } from './review-list';
import { SendFile } from './send-file';

export function FeedPage({ name }: { name: string }): ReactNode {
  const [mayRead, mayUpload, mayAdminister] = [useMay('read'), useMay('upload'), useMay('administer')];
  const feeds = useAnswer('GET /v1/feeds', { recent: 0 }, { enabled: mayRead });
  const feed = feeds.data?.items.find((candidate) => candidate.name === name);
  const source = feed?.definition.source;
  const merges = source !== undefined && 'catalog' in source;
  const actions = (
    <>
      {!merges && (
        <DownloadButton from={(api) => api.download('GET /v1/feeds/{feed}/template', { feed: name })}>
          Empty template
        </DownloadButton>
      )}
      {mayAdminister && (
        <DownloadButton from={(api) => api.download('GET /v1/definition', { feed: name })}>
          Definition
        </DownloadButton>
      )}
      {source && <PullNow feed={name} merges={merges} />}
    </>
  );
  return (
    <Page title={name} back={mayRead ? { label: 'Feeds', href: '/' } : undefined} actions={actions}>
      <div className="with-aside">
        <div className="page">
          {feed && <ReviewList feed={feed} />}
          {mayUpload && !merges && <SendFile feed={name} />}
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

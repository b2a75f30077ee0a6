import type { FeedHealth, FeedView } from '@feedwright/client';
import { HEALTH_WORDS, urgencyOf } from '@feedwright/words';
import { Plus, Rss } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { LIVE, useAnswer } from '../api/queries';
import { useMay } from '../session/session';
import { feedAddress } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { LinkButton } from '../ui/button';
import { Page, Section } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { Time } from '../ui/time';
import { ActivityChart, ActivityLegend, CHARTED_IMPORTS } from './activity-chart';
import { AttentionList, ScheduledList } from './attention-list';

export function FeedsPage(): ReactNode {
  const feeds = useAnswer('GET /v1/feeds', { recent: CHARTED_IMPORTS }, LIVE);
  const status = useAnswer('GET /v1/status', {}, LIVE);
  const newFeed = useMay('administer') && (
    <LinkButton href="/new-feed" variant="primary" icon={Plus}>
      New feed
    </LinkButton>
  );
  return (
    <Page title="Feeds" about="Each feed is one supplier’s recurring file." actions={newFeed}>
      <Loaded query={feeds} what="the feeds">
        {({ items }) =>
          items.length === 0 ? (
            <div className="card">
              <Empty icon={Rss} title="No feeds yet">
                {newFeed
                  ? 'Choose “New feed” and drop a supplier’s price list. Feedwright works out how to read it.'
                  : 'An administrator can set up the first one from a supplier’s file.'}
              </Empty>
            </div>
          ) : (
            <>
              <Section title="Needs a person">
                {/* An old answer might say that all is well. */}
                <Loaded
                  query={status.isError ? { ...status, data: undefined } : status}
                  what="what needs a person"
                >
                  {(loaded) => <AttentionList status={loaded} />}
                </Loaded>
              </Section>
              {status.data && status.data.scheduled.length > 0 && (
                <Section title="Scheduled">
                  <ScheduledList imports={status.data.scheduled} />
                </Section>
              )}
              <Section title="All feeds" aside={<ActivityLegend />}>
                <FeedsTable feeds={items} health={status.data?.feeds ?? []} />
              </Section>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function FeedsTable({ feeds, health }: { feeds: FeedView[]; health: FeedHealth[] }): ReactNode {
  const rows = feeds
    .map((feed) => ({ ...feed, health: health.find(({ feed: name }) => name === feed.name) }))
    .sort((a, b) => urgencyOf(a.health) - urgencyOf(b.health));
  return (
    <div className="card divided">
      <Table stacks label="Feeds" headings={['Feed', 'State', 'Recent imports', 'Last file', 'Last applied']}>
        {rows.map(({ name, supplier, catalog, recentImports, health: own }) => (
          <tr key={name} className="centred">
            <th scope="row" className="roomy">
              <Link href={feedAddress(name)} className="name-link">
                {name}
              </Link>
              <div className="muted small">
                {supplier} → {catalog}
              </div>
            </th>
            <td>{own && <Badge {...HEALTH_WORDS[own.state]} />}</td>
            <td className="whole-line">
              <ActivityChart imports={recentImports} />
            </td>
            <td className="clipped muted" data-label="Last file">
              {own?.lastFileAt ? <Time at={own.lastFileAt} /> : '–'}
            </td>
            <td className="clipped muted" data-label="Last applied">
              {own?.lastSuccess ? <Time at={own.lastSuccess.at} /> : '–'}
            </td>
          </tr>
        ))}
      </Table>
    </div>
  );
}

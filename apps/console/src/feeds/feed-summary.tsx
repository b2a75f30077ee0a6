import type { AnswerOf, FeedView } from '@feedwright/client';
import { counted, HEALTH_WORDS } from '@feedwright/words';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { LIVE, useAnswer } from '../api/queries';
import { catalogAddress, importAddress } from '../shell/addresses';
import { LinkButton } from '../ui/button';
import { Facts } from '../ui/facts';
import { Notice } from '../ui/notice';
import { Time } from '../ui/time';
import { listed } from '../words/figures';
import { MODE_WORDS, ON_INVALID_WORDS, APPROVAL_WORDS } from '../words/policies';

const useHealth = (name: string): AnswerOf<'GET /v1/status'>['feeds'][number] | undefined =>
  useAnswer('GET /v1/status', {}, LIVE).data?.feeds.find(({ feed }) => feed === name);

export function FeedAlerts({ feed }: { feed: string }): ReactNode {
  // The lists below already show these. A file that failed may be far down in them.
  const alerts = useHealth(feed)?.alerts.filter(
    ({ alert }) => !['held', 'waiting', 'items-set-aside'].includes(alert),
  );
  return alerts?.map(({ alert, message, importId }) => (
    <Notice
      key={alert}
      tone={HEALTH_WORDS[alert].tone}
      title={HEALTH_WORDS[alert].label}
      actions={
        alert === 'failed' && importId && <LinkButton href={importAddress(importId)}>Open it</LinkButton>
      }
    >
      {message}
    </Notice>
  ));
}

export function FeedSummary({
  feed: { name, supplier, catalog, definition },
}: {
  feed: FeedView;
}): ReactNode {
  const health = useHealth(name);
  const { mode, onInvalid, approval, guards, source } = definition;
  const offers = source && 'catalog' in source && source.catalog;
  const setsAside = guards.onJump === 'set-aside';
  const jumps = Object.entries(guards.maxJump)
    .filter(([, limit]) => limit !== 'off')
    .map(([field, limit]) => `${field} moves by over ${limit}`);
  const holds = [
    ...(mode === 'snapshot' ? [`over ${guards.maxMissing} of items are missing`] : []),
    ...(onInvalid === 'skip' ? [`over ${guards.maxRejected} of rows have problems`] : []),
    ...(setsAside ? [`over ${guards.maxSetAside ?? '10%'} of items jump`] : jumps),
  ];
  return (
    <div className="card padded stack">
      <h2>About this feed</h2>
      <Facts
        facts={[
          ['Supplier', supplier],
          ['Catalog', <Link href={catalogAddress(catalog)}>{catalog}</Link>],
          offers
            ? ['Merges', <Link href={catalogAddress(offers)}>{offers}</Link>]
            : ['Each file', MODE_WORDS[mode].label],
          ['Bad rows', ON_INVALID_WORDS[onInvalid].label],
          ['Approval', APPROVAL_WORDS[approval].label],
          ['Held when', listed(holds, 'or')],
          ['Set aside when', setsAside && listed(jumps, 'or')],
          ['Next file due', health?.expectedBy && <Time at={health.expectedBy} />],
          [offers ? 'Last looked at' : 'Last pulled', health?.checkedAt && <Time at={health.checkedAt} />],
          ['In the queue', health?.queued && counted(health.queued, 'file')],
        ]}
      />
    </div>
  );
}

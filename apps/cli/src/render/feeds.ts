import type { FeedHealth } from '@feedwright/contracts';
import { counted, figure } from '@feedwright/words';
import { moment, table, toned, type Line } from '../terminal/text';

function detailOf({ alerts, queued }: FeedHealth): string {
  const messages = alerts.map(({ alert, message, importId }) =>
    // No list on the same screen has a rejected import, and its id is what the next command needs.
    alert === 'failed' ? `${message} (import ${importId})` : message,
  );
  return [...messages, ...(queued > 0 ? [`${counted(queued, 'file')} queued.`] : [])].join(' ');
}

/** Those that need a person come first. */
export function renderFeeds(feeds: FeedHealth[]): Line[] {
  if (feeds.length === 0) return ['No feed is defined.'];
  const troubled = feeds.filter(({ alerts }) => alerts.length > 0);
  const ordered = [...troubled, ...feeds.filter(({ alerts }) => alerts.length === 0)];
  const total = counted(feeds.length, 'feed');
  return [
    troubled.length > 0
      ? toned('warning', `${total}, ${figure(troubled.length)} with an alert.`)
      : toned('good', `${total}, none with an alert.`),
    ...table(
      ['FEED', 'STATE', 'LAST SUCCESS', ''],
      ordered.map((health) => [
        health.feed,
        [...new Set([health.state, ...health.alerts.map(({ alert }) => alert)])].join(', '),
        health.lastSuccess ? moment(health.lastSuccess.at) : 'never',
        detailOf(health),
      ]),
    ),
  ];
}

import { checkCapture, countEditsToReview } from '@feedwright/catalog';
import { readFeedHealth } from '@feedwright/feed-health';
import { importsNeedingAttention, scheduledStandings } from '@feedwright/journal';
import { currentEra, timeOfBase } from '@feedwright/outbox';
import { listSubscribers } from '@feedwright/subscriptions';
import { command } from './command';
import { entriesOf } from './imports/standing';
import { alertFor, subscriberFor } from './source-failure';

export const readStatus = command('GET /v1/status', async ({ database, caller }) => {
  const { tenant } = caller;
  await checkCapture(database, tenant);
  const { isCopy, base } = await currentEra(database);
  return {
    copySince: isCopy ? timeOfBase(base).toISOString() : null,
    feeds: (await readFeedHealth(database, tenant)).map((health) => ({
      ...health,
      alerts: health.alerts.map((alert) => alertFor(caller, alert)),
    })),
    needsAttention: await entriesOf(database, await importsNeedingAttention(database, tenant)),
    scheduled: await entriesOf(database, await scheduledStandings(database, tenant)),
    editsToReview: await countEditsToReview(database, tenant),
    subscribers: (await listSubscribers(database, tenant)).map((one) => subscriberFor(caller, one)),
  };
});

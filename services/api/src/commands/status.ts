import { readFeedHealth } from '@feedwright/feed-health';
import { importsNeedingAttention } from '@feedwright/journal';
import { listSubscribers } from '@feedwright/subscriptions';
import { command } from './command';
import { entryOf } from './imports/standing';

export const readStatus = command('GET /v1/status', async ({ database, caller: { tenant } }) => ({
  feeds: await readFeedHealth(database, tenant),
  needsAttention: (await importsNeedingAttention(database, tenant)).map(entryOf),
  subscribers: await listSubscribers(database, tenant),
}));

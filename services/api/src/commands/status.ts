import { checkCapture } from '@feedwright/catalog';
import { readFeedHealth } from '@feedwright/feed-health';
import { importsNeedingAttention } from '@feedwright/journal';
import { currentEra, timeOfBase } from '@feedwright/outbox';
import { listSubscribers } from '@feedwright/subscriptions';
import { command } from './command';
import { entryOf } from './imports/standing';

export const readStatus = command('GET /v1/status', async ({ database, caller: { tenant } }) => {
  await checkCapture(database, tenant);
  const { isCopy, base } = await currentEra(database);
  return {
    copySince: isCopy ? timeOfBase(base).toISOString() : null,
    feeds: await readFeedHealth(database, tenant),
    needsAttention: (await importsNeedingAttention(database, tenant)).map(entryOf),
    subscribers: await listSubscribers(database, tenant),
  };
});

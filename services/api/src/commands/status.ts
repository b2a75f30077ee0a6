import { readFeedHealth } from '@feedwright/feed-health';
import { listSubscribers } from '@feedwright/subscriptions';
import { command } from './command';
import { entryOf, SHOWN_STATUS, STANDING, type Standing } from './imports/standing';

const NEEDS_ATTENTION = `
  SELECT ${STANDING} FROM feedwright.imports
  WHERE tenant = $1 AND status IN ('planned', 'applying', 'partial', 'unresolved', 'mismatched')
    AND ${SHOWN_STATUS} <> 'applying'
  ORDER BY received_at DESC LIMIT 200`;

export const readStatus = command('GET /v1/status', async ({ database, caller: { tenant } }) => ({
  feeds: await readFeedHealth(database, tenant),
  needsAttention: (await database.rows<Standing>(NEEDS_ATTENTION, [tenant])).map(entryOf),
  subscribers: await listSubscribers(database, tenant),
}));

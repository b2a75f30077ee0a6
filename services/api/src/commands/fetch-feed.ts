import { checkedAsOf, claimKey, importOfKey, refuseIfPaused } from '@feedwright/intake';
import { command } from './command';
import { findFeed } from './imports/find';
import { fetchErrorFor, sourceFailureFor } from './source-failure';

export const fetchFeed = command('POST /v1/feeds/{feed}/fetch', async (context, input) => {
  const { database, caller, signal } = context;
  const { again, queuedOnly } = input;
  const feed = await findFeed(context, input.feed);
  const claim = { tenant: caller.tenant, scope: `fetch ${feed.name}`, key: input.idempotencyKey };
  const earlier = await importOfKey(database, claim);
  if (earlier) {
    const message = 'This idempotency key has already fetched a file.';
    return { outcome: 'earlier-import', importId: earlier, queued: 0, message, failure: null } as const;
  }

  refuseIfPaused(feed);
  const asOf = input.asOf === undefined ? undefined : new Date(checkedAsOf(input.asOf));
  const actor = { kind: 'fetcher', name: `fetcher, for ${caller.actor.name}` } as const;
  const result = await context.peers
    .fetchNow(feed, { actor, signal, asOf, again, queuedOnly })
    .catch((error: unknown) => Promise.reject(fetchErrorFor(caller, error)));
  if (result.importId) await claimKey(database, { ...claim, content: null, importId: result.importId });
  return { ...result, failure: result.failure && sourceFailureFor(caller, result.failure) };
});

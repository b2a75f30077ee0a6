import { loadFeed, type Feed } from '@feedwright/catalog';
import { isPaused, Refusal } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';

export function refuseIfPaused({ name, definition }: Feed): void {
  if (!isPaused(definition)) return;
  throw new Refusal(
    'feed.paused',
    `The feed ${name} is paused, and takes no files until it is enabled again.`,
  );
}

/** Until the transaction ends, the feed cannot be paused, renamed or removed without its new import being seen. */
export async function holdOpenFeed(tx: Queryable, tenant: string, name: string): Promise<Feed> {
  const feed = await loadFeed(tx, tenant, name, { hold: true });
  refuseIfPaused(feed);
  return feed;
}

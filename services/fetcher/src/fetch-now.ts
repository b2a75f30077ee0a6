import { setTimeout } from 'node:timers/promises';
import { loadFeed } from '@feedwright/catalog';
import { offersOf, Refusal, type FetchResult } from '@feedwright/contracts';
import { openSessionLocks } from '@feedwright/database';
import { isUnderWay } from '@feedwright/journal';
import { checkSource, type Check, type CheckOptions } from './check-source';
import { checkOffers } from './merging/follow-offers';
import type { Pulling } from './pulling';
import { canHandOver, handOver } from './queue';
import { lockNameOf, readSourcedFeed, type FeedKey, type SourcedFeed } from './sourced-feeds';

export interface FetchOptions extends Omit<CheckOptions, 'atOnce'> {
  /** Go on with the files already fetched, and leave the source alone. */
  queuedOnly?: boolean;
}

const LOCK_POLL_MS = 100;

/** Looks at a feed's source for someone who is waiting, and starts at most one import. */
export async function fetchNow(pulling: Pulling, key: FeedKey, options: FetchOptions): Promise<FetchResult> {
  const locks = openSessionLocks(pulling.database);
  try {
    for (;;) {
      let result: FetchResult | undefined;
      await locks.whileHolding(lockNameOf(key), async (lost) => {
        result = await fetchLocked(pulling, key, {
          ...options,
          signal: AbortSignal.any([options.signal, lost]),
        });
      });
      if (result) return result;
      await setTimeout(LOCK_POLL_MS, undefined, { signal: options.signal });
    }
  } finally {
    await locks.close();
  }
}

async function fetchLocked(pulling: Pulling, key: FeedKey, options: FetchOptions): Promise<FetchResult> {
  const offers = offersOf((await loadFeed(pulling.database, key.tenant, key.name)).definition);
  if (offers !== undefined) {
    if (options.asOf)
      throw new Refusal('request.invalid', 'A merge is as of the moment at which it reads the offers.');
    return checkOffers(pulling, { tenant: key.tenant, name: key.name, offers }, { ...options, asked: true });
  }
  async function load(): Promise<SourcedFeed> {
    const feed = await readSourcedFeed(pulling.database, key);
    if (feed) return feed;
    throw new Refusal(
      'request.invalid',
      `The feed ${key.name} has no source. Add "source" to its definition.`,
    );
  }
  const check = options.queuedOnly
    ? undefined
    : await checkSource(pulling, await load(), { ...options, atOnce: true });
  const feed = await load();
  const { queued, lastImport } = feed;
  const failure = check?.failure ?? null;

  if (canHandOver(feed)) {
    const { importId, fileName } = await handOver(pulling, feed);
    return { outcome: 'received', importId, queued: queued - 1, message: `Fetched ${fileName}.`, failure };
  }
  if (failure && queued === 0) throw new Refusal('source.failed', `${failure} Nothing was changed.`);
  const message = queued > 0 ? `Files that wait for their turn: ${queued}.` : nothingNew(feed, check);
  if (!lastImport || !isUnderWay(lastImport) || lastImport.status === 'scheduled')
    return { outcome: 'nothing-new', importId: null, queued, message, failure };
  const earlier = `${message} The last fetched file's import has not ended.`;
  return { outcome: 'earlier-import', importId: lastImport.id, queued, message: earlier, failure };
}

/** Approvers read this too, so it does not say where the source is. */
function nothingNew({ lastImport }: SourcedFeed, check: Check | undefined): string {
  const start = 'Nothing new at the source';
  if (check?.unsettled) return `${start}: ${check.unsettled.name} is still being written.`;
  if (check?.empty) return `${start}: no such file is there.`;
  if (lastImport && ['rejected', 'cancelled'].includes(lastImport.status)) {
    return `${start}. Its last file was ${lastImport.status} (import ${lastImport.id}); --again takes it once more.`;
  }
  return `${start}.`;
}

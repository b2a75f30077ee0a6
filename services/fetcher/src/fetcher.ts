import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { openSessionLocks } from '@feedwright/database';
import { announceAlerts } from '@feedwright/feed-health';
import { OUTBOX_CHANNEL } from '@feedwright/outbox';
import { startLoop, type Running } from '@feedwright/runtime';
import type { Logger } from 'pino';
import { checkSource } from './check-source';
import { checkDueAtMs } from './due';
import { watchFolders } from './folder-watchers';
import { followOffers } from './merging/follow-offers';
import type { Pulling } from './pulling';
import { canHandOver, handOver } from './queue';
import {
  FEEDS_CHANNEL,
  listSourcedFeeds,
  lockNameOf,
  readSourcedFeed,
  type FeedKey,
  type SourcedFeed,
} from './sourced-feeds';

const IDLE_PASS_MS = 60_000;
/** A busy pipeline wakes this service with every event, and one pass serves them all. */
const PASS_GAP_MS = 300;
/** After another process held a feed's lock, or the database or the blob store failed. */
const TRY_AGAIN_MS = 2_000;

const ACTOR = { kind: 'fetcher', name: 'fetcher' } as const;

/** Sleeps until a source is due, a folder or a feed changes, an import moves or a feed would become late. */
export async function startFetcher(pulling: Pulling & { log: Logger }): Promise<Running> {
  const { database, log } = pulling;
  const locks = openSessionLocks(database);
  const pulls = new Map<string, Promise<void>>();
  const touched = new Set<string>();
  const watchers = watchFolders((lockName) => {
    touched.add(lockName);
    loop.wake();
  });
  let dueTimes = new Map<string, number>();
  let alarm: NodeJS.Timeout | undefined;

  /** False if another process is at it. */
  async function pull(key: FeedKey, stopping: AbortSignal): Promise<boolean> {
    let locked = false;
    await locks.whileHolding(lockNameOf(key), async (lost) => {
      locked = true;
      const wasTouched = touched.delete(lockNameOf(key));
      // Read again under the lock: another fetcher may just have done this.
      let feed = await readSourcedFeed(database, key);
      if (feed && (wasTouched || checkDueAtMs(feed) <= Date.now())) {
        const signal = AbortSignal.any([stopping, lost]);
        const { failure, taken } = await checkSource(pulling, feed, { actor: ACTOR, signal });
        if (failure) log.warn({ tenant: key.tenant, feed: key.name, failure }, 'could not fetch');
        if (taken > 0) feed = await readSourcedFeed(database, key);
      }
      if (!feed || !canHandOver(feed)) return;
      const { importId } = await handOver(pulling, feed);
      log.info({ tenant: key.tenant, feed: key.name, importId }, 'fetched a file');
    });
    return locked;
  }

  async function pullAndRest(feed: FeedKey, signal: AbortSignal): Promise<void> {
    const done = await pull(feed, signal).catch((error: unknown) => {
      if (!signal.aborted) log.warn({ err: error, tenant: feed.tenant, feed: feed.name }, 'could not pull');
    });
    if (!done) await sleep(TRY_AGAIN_MS, undefined, { signal }).catch(() => undefined);
    pulls.delete(lockNameOf(feed));
    loop.wake();
  }

  /** Starts every pull that is due, each on its own so that none waits for another. Gives the next due time. */
  function startDuePulls(feeds: SourcedFeed[], signal: AbortSignal): number {
    // Cron in a time zone is slow enough to be worth remembering between passes.
    const known = dueTimes;
    dueTimes = new Map();
    let nextMs = Infinity;
    for (const feed of feeds) {
      const name = lockNameOf(feed);
      if (pulls.has(name)) continue;
      const basis = JSON.stringify([name, feed.source, feed.checkedAt, feed.recheckAt]);
      const dueMs = known.get(basis) ?? checkDueAtMs(feed);
      dueTimes.set(basis, dueMs);
      if (dueMs <= Date.now() || touched.has(name) || canHandOver(feed))
        pulls.set(name, pullAndRest(feed, signal));
      else nextMs = Math.min(nextMs, dueMs);
    }
    return nextMs;
  }

  const loop = startLoop({ name: 'fetcher', intervalMs: IDLE_PASS_MS, log }, async (signal) => {
    setMaxListeners(0, signal);
    const feeds = await listSourcedFeeds(database);
    watchers.follow(feeds);
    const nextMs = Math.min(startDuePulls(feeds, signal), await announceAlerts(database));
    clearTimeout(alarm);
    if (nextMs - Date.now() < IDLE_PASS_MS)
      alarm = setTimeout(loop.wake, Math.max(0, nextMs - Date.now()) + 1);
    await sleep(PASS_GAP_MS, undefined, { signal });
  });
  const listeners = await Promise.all(
    [FEEDS_CHANNEL, OUTBOX_CHANNEL].map((channel) => database.listen(channel, loop.wake)),
  );
  // For what happened between the first pass and now.
  loop.wake();
  const following = await followOffers(pulling);

  return {
    async stop() {
      await Promise.all([loop, following, ...listeners].map((running) => running.stop()));
      clearTimeout(alarm);
      watchers.follow([]);
      await Promise.all(pulls.values());
      await locks.close();
    },
  };
}

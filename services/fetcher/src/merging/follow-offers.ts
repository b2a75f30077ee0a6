import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal, type FetchResult } from '@feedwright/contracts';
import { openSessionLocks, safeMessageOf, storable } from '@feedwright/database';
import type { Intake } from '@feedwright/intake';
import { isUnderWay, readSummaries } from '@feedwright/journal';
import { OUTBOX_CHANNEL } from '@feedwright/outbox';
import { startLoop, type Running } from '@feedwright/runtime';
import type { Logger } from 'pino';
import { FEEDS_CHANNEL, lockNameOf } from '../sourced-feeds';
import { mergeOffers, type MergeOptions, type MergingFeed } from './merge-offers';

/** The trigger announces nothing, so that the application's commits never queue up. Its log is looked at this often. */
const POLL_MS = 200;
/** For what moves no revision, such as a lookup table of rates. */
const LOOK_ANYWAY_MS = 60_000;
/** A busy pipeline wakes this loop with every event, and one pass serves them all. */
const PASS_GAP_MS = 25;
const TRY_AGAIN_MS = 2_000;

const ACTOR = { kind: 'fetcher', name: 'fetcher' } as const;

// `stamp` changes with all that may call for a merge. For offers that are children, that includes other catalogs.
const MERGING_FEEDS = `
  SELECT f.tenant, f.name, source.name AS offers, m.import_id AS "importId",
    concat_ws(' ', f.version, source.version, target.version,
      (SELECT sum(revision) FROM feedwright.scopes JOIN feedwright.catalogs c ON c.id = catalog_id
       WHERE c.tenant = f.tenant AND (c.id = source.id OR source.definition->'belongsTo' IS NOT NULL))) AS stamp,
    EXISTS (SELECT FROM feedwright.outside_writes WHERE (tenant, catalog) = (f.tenant, source.name)) AS "hasWrites"
  FROM feedwright.feeds f
  JOIN feedwright.catalogs source ON (source.tenant, source.name) = (f.tenant, f.definition->'source'->>'catalog')
  JOIN feedwright.catalogs target ON (target.tenant, target.name) = (f.tenant, f.catalog)
  LEFT JOIN feedwright.merges m ON (m.tenant, m.feed) = (f.tenant, f.name)
  WHERE f.definition->>'enabled' IS DISTINCT FROM 'false'`;

const RECORD_CHECK = `
  INSERT INTO feedwright.feed_sources (tenant, feed, checked_at, failure) VALUES ($1, $2, now(), $3)
  ON CONFLICT (tenant, feed) DO UPDATE SET (checked_at, failure) = (now(), $3)`;

interface Followed extends MergingFeed {
  importId: string | null;
  stamp: string;
  hasWrites: boolean;
}

/** Merges, and records how that went, for the feed's alerts. The caller holds the feed's lock. */
export async function checkOffers(
  intake: Intake,
  feed: MergingFeed,
  options: MergeOptions,
): Promise<FetchResult> {
  const { database } = intake;
  try {
    const result = await mergeOffers(intake, feed, options);
    await database.run(RECORD_CHECK, [feed.tenant, feed.name, null]);
    return result;
  } catch (error) {
    options.signal.throwIfAborted();
    const failure = `Could not merge ${feed.offers}: ${safeMessageOf(error).replace(/\.?$/, '.')}`;
    await database.run(RECORD_CHECK, [feed.tenant, feed.name, storable(database, failure)]);
    throw new Refusal('source.failed', failure);
  }
}

/** Keeps every feed current whose source is a catalog. */
export async function followOffers(intake: Intake & { log: Logger }): Promise<Running> {
  const { database, log } = intake;
  const locks = openSessionLocks(database);
  const merges = new Map<string, Promise<void>>();
  /** For each feed, how things stood when it was last looked at. */
  const handled = new Map<string, string>();
  let isFollowing = false;
  let poll: NodeJS.Timeout | undefined;

  async function merge(feed: Followed, stamp: string, stopping: AbortSignal): Promise<void> {
    const name = lockNameOf(feed);
    try {
      await locks.whileHolding(name, async (lost) => {
        const signal = AbortSignal.any([stopping, lost]);
        const { outcome, importId } = await checkOffers(intake, feed, { actor: ACTOR, signal });
        if (outcome === 'received')
          log.info({ tenant: feed.tenant, feed: feed.name, importId }, 'merged offers');
        handled.set(name, stamp);
      });
    } catch (error) {
      if (!stopping.aborted)
        log.warn({ err: error, tenant: feed.tenant, feed: feed.name }, 'could not merge');
      await sleep(TRY_AGAIN_MS, undefined, { signal: stopping }).catch(() => undefined);
    }
    merges.delete(name);
  }

  const loop = startLoop({ name: 'offers', intervalMs: LOOK_ANYWAY_MS, log }, async (signal) => {
    const feeds = await database.rows<Followed>(MERGING_FEEDS);
    const imports = await readSummaries(
      database,
      feeds.map(({ importId }) => importId),
    );
    for (const feed of feeds) {
      const [name, last] = [lockNameOf(feed), imports.get(feed.importId)];
      if (merges.has(name) || (last && isUnderWay(last) && last.status !== 'planned')) continue;
      const waits = last?.status === 'planned';
      const stamp = [feed.stamp, feed.importId, waits, Math.floor(Date.now() / LOOK_ANYWAY_MS)].join();
      if (handled.get(name) !== stamp || (feed.hasWrites && !waits))
        merges.set(name, merge(feed, stamp, signal));
    }
    clearTimeout(poll);
    isFollowing = feeds.length > 0;
    if (isFollowing) poll = setTimeout(loop.wake, POLL_MS);
    await sleep(PASS_GAP_MS, undefined, { signal });
  });
  const listeners = await Promise.all([
    database.listen(FEEDS_CHANNEL, loop.wake),
    database.listen(OUTBOX_CHANNEL, () => isFollowing && loop.wake()),
  ]);
  // For what happened between the first pass and now.
  loop.wake();

  return {
    async stop() {
      await Promise.all([loop, ...listeners].map((running) => running.stop()));
      clearTimeout(poll);
      await Promise.all(merges.values());
      await locks.close();
    },
  };
}

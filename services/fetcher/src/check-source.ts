import { setTimeout as sleep } from 'node:timers/promises';
import { millisecondsOf, withVariables, type Actor } from '@feedwright/contracts';
import { safeMessageOf, storable } from '@feedwright/database';
import { currentEra, HELD_AS_COPY } from '@feedwright/outbox';
import { backoffMs } from '@feedwright/runtime';
import { choose, timeOf, type Choice, type Sighting } from './choose';
import type { Pulling } from './pulling';
import { queuePrefixOf } from './queue';
import type { SourcedFeed } from './sourced-feeds';
import { displayUrl } from './sources/location';
import { AHEAD_DAYS_MAX } from './sources/name-pattern';
import { openSource } from './sources/open-source';
import { ComeBackLater, StillBeingWritten, type Conditions, type Offer, type Source } from './sources/source';
import { forgetGoneFiles, markSeen, readSeen, takeFile } from './take-file';

export interface CheckOptions {
  actor: Actor;
  signal: AbortSignal;
  /** Someone is waiting: watch a fresh file briefly, instead of coming back for it later. */
  atOnce?: boolean;
  /** Take the last file even though it has been seen. */
  again?: boolean;
  asOf?: Date;
}

/** What one look at a source found. It is filled in as it goes, so that it is right after a failure too. */
export interface Check {
  /** No file has the name or matches the pattern. */
  empty: boolean;
  taken: number;
  unsettled?: Choice['unsettled'];
  failure?: string;
  lastName: string | null;
  sightings: Sighting[];
  conditions: Conditions;
}

const STABLE_FOR_DEFAULT = '10s';
const SHORT_CHECK_MS = 2_000;
const SILENCE_SECONDS_MAX = 120;
/** A mistaken Retry-After must not stop a feed for good. */
const QUIET_MS_MAX = 86_400_000;
const RETRY_BACKOFF = { firstMs: 10_000, maxMs: 3_600_000 };

const ENSURE_STATE =
  'INSERT INTO feedwright.feed_sources (tenant, feed) VALUES ($1, $2) ON CONFLICT DO NOTHING';
const RECORD_CHECK = `
  UPDATE feedwright.feed_sources
  SET (source, checked_at, recheck_at, failures, failure, sightings, conditions, quiet_until)
    = ($3, $4, $5, $6, $7, $8, $9, $10)
  WHERE (tenant, feed) = ($1, $2)`;

/** Queues the source's new files and records how that went. The caller holds the feed's lock. */
export async function checkSource(
  pulling: Pulling,
  feed: SourcedFeed,
  options: CheckOptions,
): Promise<Check> {
  const { database, blobs } = pulling;
  const { tenant, name, source, redefined } = feed;
  const startedAt = new Date();
  const check: Check = {
    empty: false,
    taken: 0,
    lastName: feed.lastName,
    sightings: redefined ? [] : feed.sightings,
    conditions: redefined || options.again ? {} : feed.conditions,
  };
  let quietUntil: Date | undefined;
  if (!feed.checkedAt) await database.run(ENSURE_STATE, [tenant, name]);
  try {
    if ((await currentEra(database)).isCopy) throw new Error(HELD_AS_COPY);
    // What a process that died in a download left behind.
    if (feed.queued === 0) await blobs.deleteUnder(queuePrefixOf(feed));
    await visit(pulling, feed, options, check);
  } catch (error) {
    options.signal.throwIfAborted();
    if (error instanceof ComeBackLater)
      quietUntil = new Date(Date.now() + Math.min(error.waitMs, QUIET_MS_MAX));
    check.unsettled = undefined;
    // It may name a path of the supplier's document, and PostgreSQL stores no NUL.
    const cause = safeMessageOf(error).replace(/\p{Cc}/gu, ' ');
    check.failure = withVariables(
      `Could not fetch ${displayUrl(source.url)}: ${cause.replace(/\.?$/, '.')}`,
      feed.placeholders,
    );
  }
  const failures = check.failure ? feed.failures + 1 : 0;
  const retryAtMs = Date.now() + backoffMs(feed.failures, RETRY_BACKOFF);
  // A misdated file must not slow down the others.
  const recheckAtMs = check.unsettled?.settlesAtMs ?? (check.failure && retryAtMs);
  await database.run(RECORD_CHECK, [
    tenant,
    name,
    source,
    startedAt,
    recheckAtMs && new Date(recheckAtMs),
    failures,
    check.failure && storable(database, check.failure),
    JSON.stringify(check.sightings),
    check.conditions,
    quietUntil,
  ]);
  return check;
}

async function visit(
  pulling: Pulling,
  feed: SourcedFeed,
  options: CheckOptions,
  check: Check,
): Promise<void> {
  const ending = new AbortController();
  const silence = setTimeout(
    () => ending.abort(new Error(`The server sent nothing for ${SILENCE_SECONDS_MAX} seconds.`)),
    SILENCE_SECONDS_MAX * 1_000,
  );
  const signal = AbortSignal.any([options.signal, ending.signal]);
  try {
    const egress = pulling.egress({ tenant: feed.tenant, operator: feed.byOperator });
    const onProgress = (): void => void silence.refresh();
    const source = await openSource(feed, { egress, signal, onProgress });
    const look = (): Promise<void> => takeNewFiles(pulling, feed, source, options, check, onProgress);
    await look();
    if (!options.atOnce || !check.unsettled) return;
    await sleep(SHORT_CHECK_MS + 1, undefined, { signal });
    await look();
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(silence);
    // Closes the source's connections.
    ending.abort();
  }
}

async function takeNewFiles(
  pulling: Pulling,
  feed: SourcedFeed,
  source: Source,
  { actor, atOnce, again, asOf }: CheckOptions,
  check: Check,
  onProgress: () => void,
): Promise<void> {
  const listed = await source.offers(check.conditions);
  if (listed === 'unchanged') return;
  const offers = listed.map((offer) => ({
    ...offer,
    name: storable(pulling.database, offer.name),
    // A download is named after its address, which may be the secret that opens it. Viewers and suppliers see the name.
    fileName: storable(
      pulling.database,
      offer.name ? offer.fileName : withVariables(offer.fileName, feed.placeholders),
    ),
  }));
  // An empty listing may be an outage of any length.
  if (offers.length > 0) await forgetGoneFiles(pulling.database, feed, offers);
  const seen = await readSeen(pulling.database, feed, offers);
  if (again && check.taken === 0 && feed.lastName !== null) seen.delete(feed.lastName);
  const stableForMs = atOnce ? SHORT_CHECK_MS : millisecondsOf(feed.source.stableFor ?? STABLE_FOR_DEFAULT);
  const { take, passOver, misdated, sightings, unsettled } = choose(offers, {
    mode: feed.mode,
    seen,
    sightings: check.sightings,
    stableForMs,
    nowMs: Date.now(),
  });
  Object.assign(check, { empty: offers.length === 0, sightings, unsettled, failure: refusalOf(misdated) });
  try {
    for (const offer of take) {
      const queued = await takeFile(offer, seen.get(offer.name), {
        ...pulling,
        feed,
        actor,
        asOf,
        onProgress,
        isLast: offer.name === check.lastName,
      });
      if (queued) Object.assign(check, { taken: check.taken + 1, lastName: offer.name });
      check.conditions = offer.conditions ?? {};
    }
    await markSeen(pulling.database, feed, passOver);
  } catch (error) {
    if (!(error instanceof StillBeingWritten)) throw error;
    check.unsettled = { name: error.message, settlesAtMs: Date.now() + stableForMs };
  }
}

function refusalOf([misdated]: Offer[]): string | undefined {
  if (!misdated) return undefined;
  const date = timeOf(misdated).toISOString().slice(0, 10);
  const [howFar, where] = misdated.namedTime
    ? [`more than ${AHEAD_DAYS_MAX} days in the future`, 'name']
    : ['more than a day in the future', 'modification time'];
  return `${misdated.fileName} is dated ${date}, ${howFar}, so it is not taken. Correct its ${where}, or remove it.`;
}

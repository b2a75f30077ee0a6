import { ALERTS, type AlertName, type FeedAlert, type FeedHealth } from '@feedwright/contracts';
import type { Database, Queryable } from '@feedwright/database';
import { appendToOutbox, type AlertEntry } from '@feedwright/outbox';
import { readFacts, type FeedFacts, type FeedFilter } from './facts';
import { healthOf } from './health';

interface AnnouncedAlert {
  tenant: string;
  feed: string;
  alert: AlertName;
  importId: string | null;
}

/** A plan that `--yes` or `--confirm` approves a moment later should page nobody. */
const APPROVAL_GRACE_MS = 3_000;

const LOCK = `SELECT pg_advisory_xact_lock(hashtextextended('feedwright.alerts', 0))`;
const ANNOUNCED = `
  SELECT tenant, feed, alert, import_id AS "importId" FROM feedwright.feed_alerts
  WHERE ($1::text IS NULL OR tenant = $1) AND ($2::text IS NULL OR feed = $2)`;
const RAISE = 'INSERT INTO feedwright.feed_alerts (tenant, feed, alert, import_id) VALUES ($1, $2, $3, $4)';
const CLEAR = 'DELETE FROM feedwright.feed_alerts WHERE (tenant, feed, alert) = ($1, $2, $3)';

const COUNT = `
  SELECT name, count(alert)::int AS value FROM unnest($1::text[]) AS name
  LEFT JOIN feedwright.feed_alerts ON alert = name GROUP BY name`;

/** For each alert, the feeds for which it has been raised and not yet cleared. */
export const countAlerts = (db: Queryable): Promise<{ name: AlertName; value: number }[]> =>
  db.rows(COUNT, [ALERTS]);

const isAboutPlan = (alert: AlertName): boolean => alert === 'waiting' || alert === 'held';

const announceAtMs = ({ alert, since }: FeedAlert): number =>
  since && isAboutPlan(alert) ? Date.parse(since) + APPROVAL_GRACE_MS : 0;

/**
 * Publishes one event for each alert that has begun or ended since the last call, by any process. Gives the
 * next time, in milliseconds, at which the clock alone could begin one.
 */
export function announceAlerts(
  database: Database,
  scope: FeedFilter = {},
  now = new Date(),
): Promise<number> {
  return database.transaction(async (tx) => {
    await tx.run(LOCK);
    const announced = new Map<string, AnnouncedAlert[]>();
    for (const alert of await tx.rows<AnnouncedAlert>(ANNOUNCED, [scope.tenant, scope.feed])) {
      const key = `${alert.tenant}/${alert.feed}`;
      announced.set(key, [...(announced.get(key) ?? []), alert]);
    }
    let nextMs = Infinity;
    for (const facts of await readFacts(tx, scope)) {
      const health = healthOf(facts, now);
      await announce(tx, facts, health, announced.get(`${facts.tenant}/${facts.feed}`) ?? [], now);
      const moments = [Date.parse(health.expectedBy ?? ''), ...health.alerts.map(announceAtMs)];
      nextMs = Math.min(nextMs, ...moments.filter((moment) => moment > now.getTime()));
    }
    return nextMs;
  });
}

/** For a name that goes out of use. Under a new name, those that still stand are raised again. */
export async function clearAlerts(tx: Queryable, scope: Required<FeedFilter>): Promise<void> {
  await tx.run(LOCK);
  const announced = await tx.rows<AnnouncedAlert>(ANNOUNCED, [scope.tenant, scope.feed]);
  const now = new Date();
  for (const facts of await readFacts(tx, scope))
    await announce(
      tx,
      { ...facts, isPlanning: false },
      { ...healthOf(facts, now), alerts: [] },
      announced,
      now,
    );
}

async function announce(
  tx: Queryable,
  { tenant, isPlanning }: FeedFacts,
  { feed, catalog, supplier, alerts }: FeedHealth,
  announced: AnnouncedAlert[],
  now: Date,
): Promise<void> {
  const entries: AlertEntry[] = [];
  for (const { alert, importId } of announced) {
    if (alerts.some((current) => current.alert === alert)) continue;
    // A snapshot supersedes the waiting one just before its own plan is recorded, which may be held too.
    if (isPlanning && isAboutPlan(alert)) continue;
    await tx.run(CLEAR, [tenant, feed, alert]);
    const message = `The alert "${alert}" has cleared.`;
    entries.push({ kind: 'alert', payload: { feed, supplier, alert, raised: false, importId, message } });
  }
  for (const current of alerts) {
    const { alert, importId, message } = current;
    if (announced.some((known) => known.alert === alert) || announceAtMs(current) > now.getTime()) continue;
    await tx.run(RAISE, [tenant, feed, alert, importId]);
    entries.push({ kind: 'alert', payload: { feed, supplier, alert, raised: true, importId, message } });
  }
  if (entries.length > 0) await appendToOutbox(tx, { tenant, catalog }, entries);
}

import { isDeepStrictEqual } from 'node:util';
import { loadCatalog } from '@feedwright/catalog';
import { Refusal, type SubscriberDefinition } from '@feedwright/contracts';
import type { Database, Queryable } from '@feedwright/database';
import { cursorAfterEntry, OUTBOX_CHANNEL, outboxHead } from '@feedwright/outbox';
import { LOCK_HORIZONS, startingCursor } from './expiry';
import { refuseTopicClash } from './topic-clash';

interface Subscriber {
  id: number;
  version: number;
  definition: SubscriberDefinition;
}

const FIND =
  'SELECT id, version, definition FROM feedwright.destinations WHERE tenant = $1 AND subscriber = $2';

/** Every change by a person ends the back-off, and makes a sender that is at work read the row again. */
const TRY_AFRESH = 'revision = revision + 1, failures = 0, last_error = NULL, retry_at = NULL';
const WAKE_RELAY = `RETURNING pg_notify('${OUTBOX_CHANNEL}', '')`;

const CREATE = `
  INSERT INTO feedwright.destinations
    (transport, definition, defined_by_operator, tenant, catalog, subscriber, next_position, snapshot_wanted, version)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, feedwright.next_version($4, 'subscriber', $6)) ${WAKE_RELAY}, version`;

const CHANGE = `
  UPDATE feedwright.destinations
  SET transport = $1, definition = $2, defined_by_operator = $3, version = version + 1, ${TRY_AFRESH}
  WHERE id = $4 ${WAKE_RELAY}`;

const RESTATE = `
  UPDATE feedwright.destinations SET defined_by_operator = defined_by_operator OR $2, ${TRY_AFRESH}
  WHERE id = $1 AND (failures > 0 OR $2 AND NOT defined_by_operator) ${WAKE_RELAY}`;

/** A subscriber that exists keeps its cursor. */
export async function saveSubscriber(
  tx: Queryable,
  tenant: string,
  name: string,
  definition: SubscriberDefinition,
  { operator }: { operator: boolean },
): Promise<{ version: number; changed: boolean }> {
  const stored = await tx.first<Subscriber>(FIND, [tenant, name]);
  if (stored && stored.definition.catalog !== definition.catalog) {
    throw new Refusal(
      'definition.invalid',
      `Subscriber ${name}: its cursor belongs to catalog ${stored.definition.catalog}. Remove it, or use another name.`,
    );
  }
  if (stored && isDeepStrictEqual(stored.definition, JSON.parse(JSON.stringify(definition)))) {
    await tx.run(RESTATE, [stored.id, operator]);
    return { version: stored.version, changed: false };
  }

  const { catalog, kafka, start } = definition;
  if (kafka?.topic && !operator) {
    throw new Refusal(
      'access.forbidden',
      `Subscriber ${name}: only the operator may name a topic. Write "kafka: {}" for a topic of its own.`,
    );
  }
  if (kafka && !kafka.topic) await refuseTopicClash(tx, 'subscriber', tenant, name);
  const values = [kafka ? 'kafka' : 'webhook', definition, operator];
  if (stored) {
    await tx.run(CHANGE, [...values, stored.id]);
    return { version: stored.version + 1, changed: true };
  }
  const { position } =
    start === 'earliest'
      ? await startingCursor(tx, { tenant, catalog }, definition, undefined)
      : cursorAfterEntry(await outboxHead(tx));
  const { version } = await tx.one<Subscriber>(CREATE, [
    ...values,
    tenant,
    catalog,
    name,
    position,
    start === 'snapshot',
  ]);
  return { version, changed: true };
}

async function loadSubscriber(db: Queryable, tenant: string, name: string): Promise<Subscriber> {
  const subscriber = await db.first<Subscriber>(FIND, [tenant, name]);
  if (!subscriber) throw new Refusal('not_found', `There is no subscriber ${name}.`);
  return subscriber;
}

export async function removeSubscriber(db: Queryable, tenant: string, name: string): Promise<void> {
  const { id } = await loadSubscriber(db, tenant, name);
  await db.run('DELETE FROM feedwright.destinations WHERE id = $1', [id]);
}

const MOVE_CURSOR = `
  UPDATE feedwright.destinations SET next_position = $2, next_offset = $3, replays = replays + 1, ${TRY_AFRESH}
  WHERE id = $1 ${WAKE_RELAY}`;

/** Goes on after this cursor, or from the earliest event that is retained. */
export function replaySubscriber(
  database: Database,
  tenant: string,
  name: string,
  after?: string,
): Promise<void> {
  return database.transaction(async (tx) => {
    await tx.run(LOCK_HORIZONS);
    const { id, definition } = await loadSubscriber(tx, tenant, name);
    const { position, offset } = await startingCursor(
      tx,
      { tenant, catalog: definition.catalog },
      definition,
      after,
    );
    await tx.run(MOVE_CURSOR, [id, position, offset]);
  });
}

const WANT_SNAPSHOT = `
  UPDATE feedwright.destinations SET snapshot_wanted = true, ${TRY_AFRESH}
  WHERE tenant = $1 AND (subscriber = $2 OR subscriber IS NULL AND catalog = $3) ${WAKE_RELAY}`;

/** Has the relay send every item to a subscriber, or to a catalog's default topic. */
export async function requestSnapshot(
  db: Queryable,
  tenant: string,
  { subscriber, catalog }: { subscriber: string; catalog?: never } | { subscriber?: never; catalog: string },
): Promise<void> {
  if ((await db.run(WANT_SNAPSHOT, [tenant, subscriber, catalog])) > 0) return;
  await (subscriber === undefined
    ? loadCatalog(db, tenant, catalog)
    : loadSubscriber(db, tenant, subscriber));
  throw new Refusal(
    'request.invalid',
    `${catalog} has no Kafka topic to send a snapshot to. Export the catalog and go on from its cursor.`,
  );
}

const DEFINITIONS = `
  SELECT subscriber AS name, version, definition FROM feedwright.destinations
  WHERE tenant = $1 AND subscriber IS NOT NULL ORDER BY subscriber`;

export const listSubscriberDefinitions = (
  db: Queryable,
  tenant: string,
): Promise<{ name: string; version: number; definition: SubscriberDefinition }[]> =>
  db.rows(DEFINITIONS, [tenant]);

import { may, withdrawTokensOfFeed, type Caller } from '@feedwright/access';
import * as catalogs from '@feedwright/catalog';
import { offersOf, referredCatalogs, Refusal, type Defined, type Definition } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { clearAlerts } from '@feedwright/feed-health';
import { executeIn, isUnderWay, openImports, type ImportState } from '@feedwright/journal';
import { forgetItemEvents, listSubscribers, removeSubscriber, removeTopic } from '@feedwright/subscriptions';
import { counted } from '@feedwright/words';
import { namesTable } from './merge';
import { recordVersion, type Named } from './versions';

export interface Removing {
  tx: Session;
  caller: Caller;
  dryRun: boolean;
  /** What is defined afterwards. */
  whole: Definition;
}

interface Effects {
  notes?: string[];
  losses?: (string | false)[];
  sql?: string[];
}

const REMOVE = { catalog: removeCatalog, feed: removeFeed, subscriber: dropSubscriber };

/** `doubts` are reasons to think that it is not meant. They need confirming like a loss. */
export async function remove(removing: Removing, { kind, name }: Named, doubts: string[]): Promise<Defined> {
  const { notes = [], losses = [], sql = [] } = await REMOVE[kind](removing, name);
  return {
    kind,
    name,
    version: await recordVersion(removing.tx, removing.caller, { kind, name }),
    changed: true,
    action: 'removed',
    differences: [],
    notes,
    losses: [...doubts, ...losses].flatMap((message) => (message ? [{ name, message }] : [])),
    sql,
  };
}

async function dropSubscriber({ tx, caller: { tenant } }: Removing, name: string): Promise<Effects> {
  const { lag = 0 } = (await listSubscribers(tx, tenant)).find((one) => one.name === name) ?? {};
  await removeSubscriber(tx, tenant, name);
  return {
    losses: [`Its cursor is forgotten${lag > 0 ? `, with ${counted(lag, 'event')} still unsent` : ''}.`],
  };
}

async function cancel({ tx, caller }: Removing, open: ImportState[]): Promise<string | false> {
  const { tenant, actor } = caller;
  const unapplied = open.filter(isUnderWay);
  for (const { id } of unapplied)
    await executeIn(tx, { tenant, importId: id }, { type: 'CancelImport', actor });
  return unapplied.length > 0 && `It cancels ${counted(unapplied.length, 'import')} not yet applied.`;
}

const QUEUED = 'SELECT count(*)::int FROM feedwright.queued_files WHERE (tenant, feed) = ($1, $2)';

async function removeFeed(removing: Removing, name: string): Promise<Effects> {
  const { tx, caller, whole } = removing;
  const { tenant } = caller;
  await catalogs.lockFeed(tx, tenant, name);
  const feed = await catalogs.loadFeed(tx, tenant, name);
  const { count: queued } = await tx.one<{ count: number }>(QUEUED, [tenant, name]);
  const cancelled = await cancel(removing, await openImports(tx, tenant, { feed: name }));
  const tokens = await withdrawTokensOfFeed(tx, caller, name);
  await clearAlerts(tx, { tenant, feed: name });
  const unreviewed = await dropReviewItems(tx, feed, []);
  await catalogs.deleteFeed(tx, tenant, name);
  return {
    notes: await itemsLeftBehind(tx, feed, whole),
    losses: [
      cancelled,
      unreviewed,
      queued > 0 && `It deletes ${counted(queued, 'fetched file')} not yet imported.`,
      tokens > 0 && `It revokes ${counted(tokens, 'token')} of its supplier.`,
    ],
  };
}

/** Those of the feed that are not this supplier's in one of the `filled` catalogs. Says what that loses. */
export async function dropReviewItems(
  tx: Session,
  { tenant, name, supplier }: Pick<catalogs.Feed, 'tenant' | 'name' | 'supplier'>,
  filled: string[],
): Promise<string | false> {
  const waiting = await catalogs.deleteReviewEntries(
    tx,
    { tenant, feed: name },
    { supplier, catalogs: filled },
  );
  return waiting > 0 && `It drops ${counted(waiting, 'item')} from the review list.`;
}

/** For each catalog in which the feed's supplier has items that no feed looks after any more. */
export async function itemsLeftBehind(
  tx: Session,
  feed: catalogs.Feed,
  whole: Definition,
): Promise<string[]> {
  const feeds = Object.entries(whole.feeds);
  const filled = feeds.flatMap(([name, other]) =>
    (other.supplier ?? name) === feed.supplier ? catalogs.catalogsOfFeed(other) : [],
  );
  const unfilled = catalogs.catalogsOfFeed(feed.definition).filter((name) => !filled.includes(name));
  return (await catalogs.catalogsSupplied(tx, feed, unfilled)).map((catalog) => {
    const merging = feeds.filter(([, other]) => offersOf(other) === catalog).map(([name]) => name);
    const offered = merging.length > 0 ? ` They are still offers for ${merging.join(', ')}.` : '';
    return `The items of "${feed.supplier}" stay in ${catalog} as they are, with no feed to update them.${offered}`;
  });
}

function usersOf(catalog: string, { catalogs: others, feeds, subscribers }: Definition): string[] {
  const among = <Part>(
    kind: string,
    parts: Record<string, Part>,
    used: (part: Part) => unknown[],
  ): string[] =>
    Object.entries(parts).flatMap(([name, part]) =>
      used(part).includes(catalog) ? `the ${kind} ${name}` : [],
    );
  return [
    ...among('feed', feeds, (feed) => [...catalogs.catalogsOfFeed(feed), offersOf(feed)]),
    ...among('subscriber', subscribers, (subscriber) => [subscriber.catalog]),
    ...among('catalog', others, referredCatalogs),
  ];
}

async function removeCatalog(removing: Removing, name: string): Promise<Effects> {
  const { tx, caller, whole, dryRun } = removing;
  const { tenant } = caller;
  const catalog = await catalogs.loadCatalog(tx, tenant, name);
  if (namesTable(catalog.definition) && !may(caller, 'operate'))
    throw new Refusal(
      'access.forbidden',
      `The catalog ${name} names an existing table, so only the operator may remove it.`,
    );
  const users = usersOf(name, whole);
  if (users.length > 0)
    throw new Refusal(
      'definition.invalid',
      `The catalog ${name} is used by ${users.join(', ')}. Change or remove that first.`,
    );

  await catalogs.finishUnder(tx, catalog);
  const open = await openImports(tx, tenant, { catalog: name });
  const unchecked = open.find((state) => !isUnderWay(state));
  if (unchecked)
    throw new Refusal(
      'definition.invalid',
      `The import ${unchecked.id} is in ${name}, and not yet verified. Try again when a server or "feedwright retry" has done that.`,
    );
  const overrides = [...(await catalogs.countOverrides(tx, catalog)).values()].reduce(
    (sum, one) => sum + one,
    0,
  );
  const cancelled = await cancel(removing, open);
  const { sql } = await catalogs.releaseCatalog(tx, catalog, { dryRun });
  const hadTopic = await removeTopic(tx, { tenant, catalog: name });
  // Deleting all history takes time and cannot fail, so a dry run has nothing to learn from it.
  if (!dryRun) {
    await catalogs.deleteCatalog(tx, catalog);
    await forgetItemEvents(tx, { tenant, catalog: name });
  }
  return {
    notes: [
      `Its history is deleted. The table ${catalogs.bindingOf(catalog).name} stays, with its rows.`,
      ...(hadTopic
        ? ['If the name is used again, the readers of its Kafka topic must discard what they hold.']
        : []),
    ],
    losses: [cancelled, overrides > 0 && `It ends ${counted(overrides, 'override')}.`],
    sql: catalog.definition.table ? sql : [],
  };
}

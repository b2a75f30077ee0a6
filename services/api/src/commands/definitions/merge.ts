import { isDeepStrictEqual } from 'node:util';
import { may } from '@feedwright/access';
import { freezeLookups, listCatalogs, listFeeds, writtenOut } from '@feedwright/catalog';
import {
  FOLDERS_ARE_THE_OPERATORS,
  offersOf,
  Refusal,
  sourceKindOf,
  type CatalogDefinition,
  type Definition,
  type FeedSpec,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { listSubscriberDefinitions } from '@feedwright/subscriptions';
import type { Source } from '../../definitions/document';
import type { Mistake } from '../../definitions/mistakes';
import type { Context } from '../command';

const byName = <Part>(entries: { name: string; definition: Part }[]): Record<string, Part> =>
  Object.fromEntries(entries.map(({ name, definition }) => [name, definition]));

export async function storedDefinition(db: Queryable, tenant: string): Promise<Definition> {
  return {
    catalogs: byName(await listCatalogs(db, tenant)),
    feeds: Object.fromEntries((await listFeeds(db, tenant)).map((feed) => [feed.name, writtenOut(feed)])),
    subscribers: byName(await listSubscriberDefinitions(db, tenant)),
  };
}

/** Checks the sent parts together with the stored ones, and refuses them with those mistakes and the `earlier` ones. */
export async function checkWhole(
  db: Queryable,
  { caller, peers }: Context,
  { stored, sent, whole }: Record<'stored' | 'sent' | 'whole', Definition>,
  earlier: Mistake[],
  source?: Source,
): Promise<void> {
  if (!may(caller, 'operate')) {
    refuseForeignTables(sent, stored);
    refuseFolders(sent, stored);
    refuseLookupTables(sent, stored);
  }
  const { checkDefinition, refuseMistakes } = await import('../../definitions');
  const mistakes = checkDefinition(whole, await lookupsOf(db, caller.tenant, sent, whole));
  for (const [name, { source }] of Object.entries(sent.feeds))
    for (const { setting, message } of source && 'url' in source ? await peers.sourceMistakes(source) : [])
      mistakes.push({ path: ['feeds', name, 'source', setting], message });
  refuseMistakes([...earlier, ...mistakes], source);
}

/** Of the feeds that are sent, or whose catalog is. */
async function lookupsOf(
  db: Queryable,
  tenant: string,
  sent: Definition,
  whole: Definition,
): Promise<Map<string, FeedSpec['lookups']>> {
  const lookups = new Map<string, FeedSpec['lookups']>();
  for (const [name, feed] of Object.entries(whole.feeds)) {
    const catalog = Object.hasOwn(whole.catalogs, feed.catalog) && whole.catalogs[feed.catalog];
    const used = [feed.catalog, offersOf(feed) ?? [], Object.keys(feed.also ?? {})].flat();
    if (catalog && feed.lookups && (name in sent.feeds || used.some((one) => one in sent.catalogs)))
      lookups.set(name, await freezeLookups(db, tenant, { catalog, feed }));
  }
  return lookups;
}

/** A tenant's admin may keep a lookup that the operator has set up, but not reach another table or column. */
function refuseLookupTables(sent: Definition, stored: Definition): void {
  for (const [feed, { lookups = {} }] of Object.entries(sent.feeds)) {
    for (const [name, lookup] of Object.entries(lookups)) {
      if (!('table' in lookup) || isDeepStrictEqual(lookup, stored.feeds[feed]?.lookups?.[name])) continue;
      throw new Refusal(
        'access.forbidden',
        `The lookup ${name} of ${feed} names a table, so only the operator may define it.`,
      );
    }
  }
}

function refuseFolders(sent: Definition, stored: Definition): void {
  for (const [name, { source }] of Object.entries(sent.feeds)) {
    if (!source || !('url' in source) || sourceKindOf(source.url) !== 'folder') continue;
    if (JSON.stringify(source) === JSON.stringify(stored.feeds[name]?.source)) continue;
    throw new Refusal('access.forbidden', `The source of ${name} is a folder. ${FOLDERS_ARE_THE_OPERATORS}`);
  }
}

export const namesTable = (catalog: CatalogDefinition | undefined): boolean =>
  catalog !== undefined &&
  (catalog.table !== undefined ||
    Object.values(catalog.fields).some(
      (field) => field.type === 'reference' && typeof field.to !== 'string',
    ));

/** Any change to such a catalog could reach another column, so only sending it back unchanged is allowed. */
function refuseForeignTables(sent: Definition, stored: Definition): void {
  for (const [name, catalog] of Object.entries(sent.catalogs)) {
    const before = Object.hasOwn(stored.catalogs, name) ? stored.catalogs[name] : undefined;
    if (!(namesTable(catalog) || namesTable(before)) || JSON.stringify(catalog) === JSON.stringify(before))
      continue;
    throw new Refusal(
      'access.forbidden',
      `The catalog ${name} names an existing table, so only the operator may define it, with the database's credential.`,
    );
  }
}

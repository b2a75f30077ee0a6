import { may } from '@feedwright/access';
import { listCatalogs, listFeeds } from '@feedwright/catalog';
import {
  FOLDERS_ARE_THE_OPERATORS,
  Refusal,
  sourceKindOf,
  type CatalogDefinition,
  type Definition,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { listSubscriberDefinitions } from '@feedwright/subscriptions';
import type { Context } from '../command';

const byName = <Part>(entries: { name: string; definition: Part }[]): Record<string, Part> =>
  Object.fromEntries(entries.map(({ name, definition }) => [name, definition]));

export async function storedDefinition(db: Queryable, tenant: string): Promise<Definition> {
  return {
    catalogs: byName(await listCatalogs(db, tenant)),
    feeds: byName(await listFeeds(db, tenant)),
    subscribers: byName(await listSubscriberDefinitions(db, tenant)),
  };
}

/** Checks the sent parts together with the stored ones, and gives the whole. With `text`, mistakes name their lines. */
export async function mergeDefinition(
  db: Queryable,
  { caller, peers }: Context,
  sent: Definition,
  text?: string,
): Promise<Definition> {
  const stored = await storedDefinition(db, caller.tenant);
  if (!may(caller, 'operate')) {
    refuseForeignTables(sent, stored);
    refuseFolders(sent, stored);
  }
  const whole = {
    catalogs: { ...stored.catalogs, ...sent.catalogs },
    feeds: { ...stored.feeds, ...sent.feeds },
    subscribers: { ...stored.subscribers, ...sent.subscribers },
  };
  const { checkDefinition, refuseMistakes } = await import('../../definitions');
  const mistakes = checkDefinition(whole);
  for (const [name, { source }] of Object.entries(sent.feeds))
    for (const { setting, message } of source ? await peers.sourceMistakes(source) : [])
      mistakes.push({ path: ['feeds', name, 'source', setting], message });
  refuseMistakes(mistakes, text);
  return whole;
}

function refuseFolders(sent: Definition, stored: Definition): void {
  for (const [name, { source }] of Object.entries(sent.feeds)) {
    if (!source || sourceKindOf(source.url) !== 'folder') continue;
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

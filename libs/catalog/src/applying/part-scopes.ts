import { partsOf, type FeedDefinition } from '@feedwright/contracts';
import type { Queryable, Session } from '@feedwright/database';
import type { PlanParts } from '../change-log/changesets';
import { specOf } from '../definitions/feeds';
import { findFeed, loadCatalog, type Catalog } from '../definitions/registry';
import { readScope, type Scope } from '../items/scopes';
import { lockRevision } from '../outside/drain';
import { openTable, type CatalogTable } from '../table/open-table';
import { followingCatalogs } from './followers';

/** A catalog's name after those of its ancestors. */
const pathOf = ({ family: { parent }, catalog }: CatalogTable): string =>
  `${parent ? pathOf(parent) : ''} ${catalog.name}`;

/**
 * Takes a supplier's revision lock in each catalog, and holds their definitions and tables as they are. Every import
 * locks parents first and otherwise by name, so two that share catalogs never wait for each other in a circle.
 */
export async function lockParts(
  tx: Session,
  { tenant, supplier }: { tenant: string; supplier: string },
  catalogs: readonly string[],
): Promise<Scope[]> {
  const tables: CatalogTable[] = [];
  for (const name of catalogs.toSorted()) {
    const catalog = await loadCatalog(tx, tenant, name, { hold: true });
    tables.push(await openTable(tx, catalog, { hold: true, opened: tables }));
  }
  tables.sort((one, other) => (pathOf(one) < pathOf(other) ? -1 : 1));
  const locked: CatalogTable[] = [];
  for (const table of tables) await lockRevision(tx, table, supplier, { locked });
  // Only now, since a rename among one catalog's outside writes can move the revision of another.
  const scopes: Scope[] = [];
  for (const table of tables) scopes.push(await readScope(tx, table, supplier));
  return scopes;
}

/** The catalogs to which a plan may write: its parts, and those whose references follow its renames. */
export async function catalogsReached(db: Queryable, tenant: string, parts: PlanParts): Promise<string[]> {
  const names = new Set(parts.map(({ catalog }) => catalog));
  for (const part of parts.filter(({ details }) => details.groups.renamed > 0))
    for (const { catalog } of await followingCatalogs(db, tenant, part.catalog)) names.add(catalog.name);
  return [...names];
}

/** The same scopes without a lock, in the order given. */
export async function readScopes(
  tx: Queryable,
  { tenant, supplier }: { tenant: string; supplier: string },
  catalogs: readonly string[],
): Promise<Scope[]> {
  const scopes: Scope[] = [];
  for (const name of catalogs) {
    const opened = scopes.map(({ table }) => table);
    const table = await openTable(tx, await loadCatalog(tx, tenant, name), { opened });
    scopes.push(await readScope(tx, table, supplier));
  }
  return scopes;
}

export function scopeOf(scopes: readonly Scope[], catalog: string): Scope {
  const scope = scopes.find(({ table }) => table.catalog.name === catalog);
  if (!scope) throw new Error(`The catalog ${catalog} is no part of this import.`);
  return scope;
}

export const catalogsOfFeed = ({ catalog, also = {} }: FeedDefinition): string[] => [
  catalog,
  ...Object.keys(also),
];

/** The feed's basis on these tables. It has none if it has come to fill other catalogs. */
export function basisOn(scopes: readonly Scope[], feed: FeedDefinition): string | undefined {
  const tables = scopes.map(({ table }) => table);
  if (!catalogsOfFeed(feed).every((name) => tables.some(({ catalog }) => catalog.name === name)))
    return undefined;
  return specOf(scopeOf(scopes, feed.catalog).table, feed, tables).basis;
}

/** A feed's settings for one of the catalogs that it fills. */
export async function findFeedOf(
  db: Queryable,
  { tenant, name }: Catalog,
  feed: string,
): Promise<FeedDefinition | undefined> {
  const own = (await findFeed(db, tenant, feed))?.definition;
  return own && [own, ...partsOf(own, {})].find(({ catalog }) => catalog === name);
}

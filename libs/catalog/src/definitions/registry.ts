import { parentOf, Refusal, type CatalogDefinition, type FeedDefinition } from '@feedwright/contracts';
import { prepared, type Queryable } from '@feedwright/database';

export interface Catalog {
  id: number;
  tenant: string;
  name: string;
  version: number;
  definition: CatalogDefinition;
}

export interface Feed {
  tenant: string;
  name: string;
  version: number;
  supplier: string;
  createdAt: Date;
  definition: FeedDefinition;
}

/** `hold` keeps the definition from changing until the transaction ends. */
interface LoadOptions {
  hold?: boolean;
}

const CATALOGS = 'SELECT id, tenant, name, version, definition FROM feedwright.catalogs';
const FEEDS =
  'SELECT tenant, name, version, supplier, created_at AS "createdAt", definition FROM feedwright.feeds';
const named = (select: string, { hold }: LoadOptions): string =>
  prepared(`${select} WHERE tenant = $1 AND name = $2 ${hold ? 'FOR SHARE' : ''}`);

export const findCatalog = (
  db: Queryable,
  tenant: string,
  name: string,
  options: LoadOptions = {},
): Promise<Catalog | undefined> => db.first(named(CATALOGS, options), [tenant, name]);

export const findFeed = (
  db: Queryable,
  tenant: string,
  name: string,
  options: LoadOptions = {},
): Promise<Feed | undefined> => db.first(named(FEEDS, options), [tenant, name]);

export const listCatalogs = (db: Queryable, tenant: string): Promise<Catalog[]> =>
  db.rows(`${CATALOGS} WHERE tenant = $1 ORDER BY name`, [tenant]);

/** The catalogs whose items belong to this one's. */
export const childCatalogs = async (db: Queryable, { tenant, name }: Catalog): Promise<Catalog[]> =>
  (await listCatalogs(db, tenant)).filter(({ definition }) => parentOf(definition) === name);

export const listFeeds = (db: Queryable, tenant?: string): Promise<Feed[]> =>
  db.rows(`${FEEDS} WHERE $1::text IS NULL OR tenant = $1 ORDER BY tenant, name`, [tenant]);

export async function loadCatalog(
  db: Queryable,
  tenant: string,
  name: string,
  options?: LoadOptions,
): Promise<Catalog> {
  return (await findCatalog(db, tenant, name, options)) ?? unknown('catalog', name);
}

// A feed's versions follow it through every rename.
const RENAMED_FEED = `
  SELECT name FROM feedwright.definition_versions JOIN feedwright.feeds USING (tenant, name)
  WHERE tenant = $1 AND kind = 'feed' AND renamed_from = $2 ORDER BY at DESC LIMIT 1`;

export async function loadFeed(
  db: Queryable,
  tenant: string,
  name: string,
  options?: LoadOptions,
): Promise<Feed> {
  const feed = await findFeed(db, tenant, name, options);
  if (feed) return feed;
  const renamed = await db.first<{ name: string }>(RENAMED_FEED, [tenant, name]);
  if (renamed) throw new Refusal('not_found', `The feed "${name}" is now named "${renamed.name}".`);
  return unknown('feed', name);
}

function unknown(kind: string, name: string): never {
  throw new Refusal(
    'not_found',
    `There is no ${kind} named "${name}". "feedwright definition" shows what there is, and "feedwright define" adds to it.`,
  );
}

import {
  partsOf,
  Refusal,
  type CatalogDefinition,
  type FeedDefinition,
  type FeedSpec,
} from '@feedwright/contracts';
import type { Queryable, Session } from '@feedwright/database';
import { listedColumns } from '../table/binding';
import { scopeFault } from '../table/check-rows';
import { needsValue, openTable, sha256Of, type CatalogTable } from '../table/open-table';
import { openRehearsalTable } from '../table/rehearsal-table';
import { findFeed, loadCatalog, loadFeed, type Feed } from './registry';
import { deletionFault } from '../table/foreign-keys';

const SAVE = `
  INSERT INTO feedwright.feeds (tenant, name, version, catalog, supplier, definition)
  VALUES ($1, $2, feedwright.next_version($1, 'feed', $2), $3, $4, $5)
  ON CONFLICT (tenant, name) DO UPDATE SET (version, catalog, supplier, definition) = (feeds.version + 1, $3, $4, $5),
    resumed_at = CASE feeds.definition->>'enabled' WHEN 'false' THEN now() ELSE feeds.resumed_at END
  RETURNING version`;

export async function saveFeed(
  tx: Session,
  tenant: string,
  name: string,
  definition: FeedDefinition,
  { renamed = false } = {},
): Promise<{ version: number; changed: boolean }> {
  const previous = await findFeed(tx, tenant, name);
  const supplier = definition.supplier ?? name;
  // A renamed feed keeps the supplier that its old name stood for. Storing that would void its waiting plans.
  const isKept = supplier !== name && supplier === previous?.supplier && !previous.definition.supplier;
  const json = JSON.stringify(isKept ? { ...definition, supplier: undefined } : definition);
  if (previous && !renamed && JSON.stringify(previous.definition) === json)
    return { version: previous.version, changed: false };

  const open = async (catalog: string): Promise<CatalogTable> =>
    openTable(tx, await loadCatalog(tx, tenant, catalog));
  const own = { feed: definition, table: await open(definition.catalog) };
  for (const { feed, table } of [own, ...withTables(definition, await openParts(definition, open))]) {
    const fault =
      rightsFault(table, feed) ??
      (await scopeFault(tx, table, supplier)) ??
      insertFault(table, feed) ??
      (feed.missing.delete && (await deletionFault(tx, table.shape)));
    if (fault)
      throw new Refusal('definition.invalid', `The feed ${name} cannot write to ${table.name}. ${fault}`);
  }
  const { version } = await tx.one<{ version: number }>(SAVE, [
    tenant,
    name,
    definition.catalog,
    supplier,
    json,
  ]);
  return { version, changed: true };
}

/** The definition with its supplier named, if that is not the feed's own name. */
export function writtenOut({
  name,
  supplier,
  definition,
}: Pick<Feed, 'name' | 'supplier' | 'definition'>): FeedDefinition {
  const { catalog, ...rest } = definition;
  return supplier === name ? definition : { catalog, supplier, ...rest };
}

const DELETE = `
  WITH offers AS (
    DELETE FROM feedwright.merged_offers
    WHERE merge_id = (SELECT id FROM feedwright.merges WHERE (tenant, feed) = ($1, $2))
  )
  DELETE FROM feedwright.feeds WHERE (tenant, name) = ($1, $2)`;

export async function deleteFeed(tx: Queryable, tenant: string, name: string): Promise<void> {
  await tx.run(DELETE, [tenant, name]);
}

const LOCK = 'SELECT FROM feedwright.feeds WHERE (tenant, name) = ($1, $2) FOR UPDATE';

/** Waits for a batch that is being applied, and keeps further files and batches out. */
export async function lockFeed(tx: Queryable, tenant: string, name: string): Promise<void> {
  await tx.run(LOCK, [tenant, name]);
}

const RENAME = `
  WITH files AS (
    UPDATE feedwright.applied_files SET feed = $3 WHERE feed = $2 AND scope_id IN (
      SELECT scopes.id FROM feedwright.scopes JOIN feedwright.catalogs ON catalogs.id = catalog_id WHERE tenant = $1)
  )
  UPDATE feedwright.feeds SET name = $3 WHERE (tenant, name) = ($1, $2)`;

export async function renameFeed(tx: Queryable, tenant: string, from: string, to: string): Promise<void> {
  await tx.run(RENAME, [tenant, from, to]);
}

function rightsFault({ shape }: CatalogTable, { operation }: FeedDefinition): string | undefined {
  const needed = { upsert: ['INSERT', 'UPDATE'], insert: ['INSERT'], update: ['UPDATE'] }[operation];
  const lacking = ['SELECT', ...needed].filter((right) => !shape.rights.includes(right));
  return lacking.length > 0 ? `Grant ${lacking.join(', ')} on it to Feedwright's role.` : undefined;
}

function insertFault(table: CatalogTable, { operation }: FeedDefinition): string | undefined {
  const listed = listedColumns(table.catalog);
  const unfilled = table.shape.columns.filter(
    (column) => needsValue(column) && !listed.includes(column.name),
  );
  if (operation === 'update' || table.hasOwnTriggers({ onInsert: true }) || unfilled.length === 0)
    return undefined;
  const names = unfilled.map(({ name }) => name).join(', ');
  return `New rows need ${names}: give that a default, list it as a field, or set "operation: update".`;
}

/** `partTables` are those of the catalogs under the feed's `also`, in any order. */
export function specOf(
  table: CatalogTable,
  definition: FeedDefinition,
  partTables: readonly CatalogTable[] = [],
): FeedSpec {
  // When a file arrives and who approves it do not change what it means.
  const { enabled, source, expectEvery, frozenAfter, approval, ...meaning } = definition;
  const parts = withTables(definition, partTables);
  const basis = sha256Of([table.basis, meaning, ...parts.map((part) => part.table.basis)]);
  const specFor = ({ table, feed }: FeedAtTable): FeedSpec => ({
    catalog: table.definition,
    feed,
    unstorable: table.unstorable?.source,
    basis,
  });
  return { ...specFor({ table, feed: definition }), ...(parts.length > 0 && { parts: parts.map(specFor) }) };
}

interface FeedAtTable {
  feed: FeedDefinition;
  table: CatalogTable;
}

function withTables(feed: FeedDefinition, tables: readonly CatalogTable[]): FeedAtTable[] {
  const catalogs = Object.fromEntries(tables.map(({ catalog }) => [catalog.name, catalog.definition]));
  return partsOf(feed, catalogs).map((part) => {
    const table = tables.find(({ catalog }) => catalog.name === part.catalog);
    if (!table) throw new Error(`The table of ${part.catalog} was not opened.`);
    return { feed: part, table };
  });
}

async function openParts(
  { also = {} }: FeedDefinition,
  open: (catalog: string) => Promise<CatalogTable>,
): Promise<CatalogTable[]> {
  const tables: CatalogTable[] = [];
  for (const name of Object.keys(also)) tables.push(await open(name));
  return tables;
}

export async function loadFeedSpec(db: Queryable, tenant: string, name: string): Promise<FeedSpec> {
  const { definition } = await loadFeed(db, tenant, name);
  const open = async (catalog: string): Promise<CatalogTable> =>
    openTable(db, await loadCatalog(db, tenant, catalog));
  return specOf(await open(definition.catalog), definition, await openParts(definition, open));
}

/** The spec of a feed and catalogs that need not be saved. */
export async function rehearsalSpec(
  db: Session,
  tenant: string,
  catalogs: Record<string, CatalogDefinition>,
  feed: FeedDefinition,
): Promise<FeedSpec> {
  function open(name: string): Promise<CatalogTable> {
    const catalog = catalogs[name];
    if (!catalog) throw new Error(`There is no catalog ${name}.`);
    return openRehearsalTable(db, tenant, name, catalog);
  }
  return specOf(await open(feed.catalog), feed, await openParts(feed, open));
}

import { Refusal, type CatalogDefinition, type FeedDefinition, type FeedSpec } from '@feedwright/contracts';
import type { Queryable, Session } from '@feedwright/database';
import { listedColumns } from '../table/binding';
import { scopeFault } from '../table/check-rows';
import { needsValue, openTable, sha256Of, type CatalogTable } from '../table/open-table';
import { openRehearsalTable } from '../table/rehearsal-table';
import { findFeed, loadCatalog, loadFeed } from './registry';

const SAVE = `
  INSERT INTO feedwright.feeds (tenant, name, version, catalog, supplier, definition) VALUES ($1, $2, 1, $3, $4, $5)
  ON CONFLICT (tenant, name) DO UPDATE SET (version, catalog, supplier, definition) = (feeds.version + 1, $3, $4, $5)
  RETURNING version`;

export async function saveFeed(
  tx: Session,
  tenant: string,
  name: string,
  definition: FeedDefinition,
  { dryRun = false } = {},
): Promise<{ version: number; changed: boolean }> {
  const previous = await findFeed(tx, tenant, name);
  const json = JSON.stringify(definition);
  if (previous && JSON.stringify(previous.definition) === json)
    return { version: previous.version, changed: false };

  const supplier = definition.supplier ?? name;
  const catalog = await loadCatalog(tx, tenant, definition.catalog);
  const table = await (dryRun
    ? openRehearsalTable(tx, tenant, catalog.name, catalog.definition)
    : openTable(tx, catalog));
  const fault =
    rightsFault(table, definition) ??
    (await scopeFault(tx, table, supplier)) ??
    insertFault(table, definition);
  if (fault)
    throw new Refusal('definition.invalid', `The feed ${name} cannot write to ${table.name}. ${fault}`);
  const { version } = await tx.one<{ version: number }>(SAVE, [
    tenant,
    name,
    definition.catalog,
    supplier,
    json,
  ]);
  return { version, changed: true };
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

export function specOf(table: CatalogTable, definition: FeedDefinition): FeedSpec {
  // When a file arrives and who approves it do not change what it means.
  const { source, expectEvery, frozenAfter, approval, ...meaning } = definition;
  return {
    catalog: table.definition,
    feed: definition,
    unstorable: table.unstorable?.source,
    basis: sha256Of([table.basis, meaning]),
  };
}

export async function loadFeedSpec(db: Queryable, tenant: string, name: string): Promise<FeedSpec> {
  const { definition } = await loadFeed(db, tenant, name);
  const table = await openTable(db, await loadCatalog(db, tenant, definition.catalog));
  return specOf(table, definition);
}

export async function rehearsalSpec(
  db: Queryable,
  tenant: string,
  catalogName: string,
  catalog: CatalogDefinition,
  feed: FeedDefinition,
): Promise<FeedSpec> {
  const table = await openRehearsalTable(db, tenant, catalogName, catalog);
  return specOf(table, feed);
}

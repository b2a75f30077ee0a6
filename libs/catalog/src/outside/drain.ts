import { Refusal } from '@feedwright/contracts';
import {
  LOCK_NOT_AVAILABLE,
  sqlStateOf,
  type Database,
  type Queryable,
  type Session,
} from '@feedwright/database';
import type { Change } from '../change-log/change';
import { recordChanges } from '../change-log/record-changes';
import { loadCatalog, type Catalog } from '../definitions/registry';
import { readItemStates, saveItemStates } from '../items/item-states';
import { lockScopeRow, type Scope } from '../items/scopes';
import { openTable, type CatalogTable } from '../table/open-table';
import { forgetTransactions, pendingTransactions, readNetWrites, type NetWrite } from './net-writes';
import { changesOfWrite } from './outside-changes';

/** Takes the supplier's revision lock until the transaction ends. Outside writes so far are then history. */
export async function lockRevision(tx: Session, table: CatalogTable, supplier: string): Promise<Scope> {
  const scope = { ...(await lockScopeRow(tx, table.catalog, supplier)), table, supplier };
  const xids = await pendingTransactions(tx, scope);
  if (xids.length === 0) return scope;
  if (await isHidden(tx, scope)) return forgetTransactions(tx, scope, xids).then(() => scope);
  return {
    ...scope,
    revision: (await recordWrites(tx, scope, xids, readNetWrites(tx, scope, xids))) ?? scope.revision,
  };
}

const HAS_FEED = 'SELECT FROM feedwright.feeds WHERE tenant = $1 AND catalog = $2 AND supplier = $3 LIMIT 1';

/** Where row-level security goes by supplier alone, the trigger also logs suppliers that are someone else's. */
async function isHidden(db: Queryable, { table, supplier }: Scope): Promise<boolean> {
  const { tenant, name, definition } = table.catalog;
  if (table.shape.policyColumns.length === 0 || definition.table?.tenantColumn) return false;
  return (await db.first(HAS_FEED, [tenant, name, supplier])) === undefined;
}

/** Turns logged writes into history, notes and events. Gives the new revision, if they changed anything. */
export async function recordWrites(
  tx: Session,
  scope: Scope,
  xids: string[],
  writes: AsyncIterable<NetWrite[]>,
): Promise<number | undefined> {
  async function* changes(): AsyncIterable<Change[]> {
    for await (const batch of writes) yield await applyToStates(tx, scope, batch);
    await forgetTransactions(tx, scope, xids);
  }
  return recordChanges(tx, scope, changes());
}

async function applyToStates(tx: Session, scope: Scope, writes: NetWrite[]): Promise<Change[]> {
  if (writes.length === 0) return [];
  const states = await readItemStates(tx, scope, [...new Set(writes.map(({ identity }) => identity))]);
  const latest = new Map<string, Change>();
  const changes: Change[] = [];
  for (const write of writes) {
    const { identity } = write;
    for (const change of changesOfWrite(scope.table.model, write, states.get(identity))) {
      const notes = change.notes ? change.notes[1] : (states.get(identity)?.notes ?? null);
      states.set(identity, { identity, version: change.version, notes });
      latest.set(identity, { ...change, notes: change.notes ?? latest.get(identity)?.notes });
      changes.push(change);
    }
  }
  await saveItemStates(tx, scope, [...latest.values()]);
  return changes;
}

const PENDING_SCOPES = `
  SELECT DISTINCT tenant, catalog, supplier FROM feedwright.outside_writes
  WHERE $1::text IS NULL OR (tenant = $1 AND catalog = $2) ORDER BY 1, 2, 3`;
const LIMIT_WAITING = `SELECT set_config('lock_timeout', $1, true)`;

const pendingScopes = (
  db: Queryable,
  catalog?: Catalog,
): Promise<{ tenant: string; catalog: string; supplier: string }[]> =>
  db.rows(PENDING_SCOPES, [catalog?.tenant, catalog?.name]);

/** A table that no longer fits its definition keeps its log until it does again. */
async function openIfUsable(tx: Session, catalog: Catalog): Promise<CatalogTable | undefined> {
  return openTable(tx, catalog).catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
}

export async function drainCatalog(tx: Session, catalog: Catalog): Promise<void> {
  const scopes = await pendingScopes(tx, catalog);
  const table = scopes.length > 0 ? await openIfUsable(tx, catalog) : undefined;
  if (table) for (const { supplier } of scopes) await lockRevision(tx, table, supplier);
}

/**
 * Drains all catalogs, or one that is about to be read. A reader waits briefly for a supplier's lock, in
 * case another drain has it, but never for a long import: that supplier is left to the next call.
 */
export async function drainOutsideWrites(database: Database, only?: Catalog): Promise<void> {
  const errors: unknown[] = [];
  for (const { tenant, catalog: name, supplier } of await pendingScopes(database, only)) {
    await database
      .transaction(async (tx) => {
        await tx.run(LIMIT_WAITING, [only ? '1s' : '50ms']);
        const table = await openIfUsable(tx, await loadCatalog(tx, tenant, name, { hold: true }));
        if (table) await lockRevision(tx, table, supplier);
      })
      .catch((error: unknown) => sqlStateOf(error) === LOCK_NOT_AVAILABLE || errors.push(error));
  }
  if (errors.length > 0) throw errors[0];
}

import { prepared, type Queryable, type Session } from '@feedwright/database';
import type { Change } from '../change-log/change';
import { recordChanges } from '../change-log/record-changes';
import { loadCatalog, type Catalog } from '../definitions/registry';
import { readItemStates, saveFormerKeys, saveItemStates } from '../items/item-states';
import { lockScopeRow, readScope, type Scope } from '../items/scopes';
import { openTable, type CatalogTable } from '../table/open-table';
import { Comparison } from './comparison';
import { forgetTransactions, pendingTransactions, readNetWrites, type NetWrite } from './net-writes';
import { OutsideRenames } from './outside-renames';
import { restateIfWanted } from './restate';
import { holdLookups, noteLookupKeys, scanUnwatched } from './unwatched';
import { haveSameStructure, readWatch, type Watch } from './watch';
import { sortLog } from './child-log';
import { handDown, isInDoubt, openIfUsable } from './hand-down';

/**
 * Takes the supplier's revision lock until the transaction ends. Outside writes so far are then history. With
 * `compare` it compares every row even if there has been no gap. A child's ancestors are locked first, so whoever
 * writes to any catalog of a family takes its locks in one order. Each table is added to `locked`, and an ancestor
 * that is already there is passed over.
 */
export async function lockRevision(
  tx: Session,
  table: CatalogTable,
  supplier: string,
  { compare = false, locked = [] }: { compare?: boolean; locked?: CatalogTable[] } = {},
): Promise<Scope> {
  // `seen` may have only the fields that identify an item, which is enough to read its log.
  async function lock(seen: CatalogTable, whole: Catalog): Promise<Scope> {
    const { parent } = seen.family;
    if (parent && !locked.some(({ catalog }) => catalog.id === parent.catalog.id))
      await lock(parent, await loadCatalog(tx, whole.tenant, parent.catalog.name));
    const scope = { ...(await lockScopeRow(tx, whole, supplier)), table: seen, supplier };
    const xids = await pendingTransactions(tx, scope);
    // It is opened again after the log was read, so that a gap before any of those writes is known.
    const current = await openTable(tx, whole, { hold: true, opened: locked });
    locked.push(current);
    const revision = await takeInWrites(tx, { ...scope, table: current }, xids, compare && seen === table);
    return { ...scope, revision: revision ?? scope.revision };
  }
  return lock(table, table.catalog);
}

const OWN_MARK = prepared('SELECT mark FROM feedwright.scopes WHERE catalog_id = $1 AND supplier = $2');
const SET_MARK = 'UPDATE feedwright.scopes SET mark = $2 WHERE id = $1';

/** A supplier without a mark of its own had no row when the whole catalog was last settled. */
export async function markOf(
  db: Queryable,
  { id }: Catalog,
  supplier: string,
  watch: Watch,
): Promise<string | null> {
  return (await db.first<{ mark: string | null }>(OWN_MARK, [id, supplier]))?.mark ?? watch.settled;
}

/** Gives the new revision, if anything was written. */
async function takeInWrites(
  tx: Session,
  scope: Scope,
  xids: string[],
  compare: boolean,
): Promise<number | undefined> {
  const { table, supplier } = scope;
  let watch = await readWatch(tx, table);
  const mark = await markOf(tx, table.catalog, supplier, watch);
  const isSettled = mark === watch.mark && !compare && (xids.length === 0 || !(await isInDoubt(tx, scope)));
  if (isSettled && xids.length === 0) return undefined;
  if (await isHidden(tx, scope)) return forgetTransactions(tx, scope, xids).then(() => undefined);
  const trustsLog = watch.strays.length === 0;
  await holdLookups(tx, table);
  if (isSettled && trustsLog && !table.capture.outdated) {
    if (await noteLookupKeys(tx, scope, xids))
      return recordWrites(tx, scope, xids, readNetWrites(tx, scope, xids, { renames: true }));
    // The new key is about to be published, so the next scan must notice if the old one returns.
    if (await scanUnwatched(tx, table, watch)) watch = await readWatch(tx, table);
  }

  // Where the trigger has seen every write, only a lookup table can have changed, and that is nobody's edit.
  const sawAll = haveSameStructure(watch.mark, mark) && table.capture.stamp !== null && trustsLog;
  const comparison = await Comparison.begin(tx, scope, {
    adopts: mark === null,
    byPerson: !sawAll,
    trustsLog,
  });
  const revision = await recordWrites(tx, scope, comparison.xids, comparison.writes());
  if (revision !== undefined) await handDown(tx, scope, { unseen: true });
  const restated = await restateIfWanted(tx, scope, comparison);
  await comparison.finish();
  await tx.run(SET_MARK, [scope.id, watch.mark]);
  return restated ?? revision;
}

const HAS_FEED = `
  SELECT FROM feedwright.feeds
  WHERE tenant = $1 AND (catalog = $2 OR definition->'also'->$2 IS NOT NULL) AND supplier = $3 LIMIT 1`;

/** Where row-level security goes by supplier alone, the trigger also logs suppliers that are someone else's. */
async function isHidden(db: Queryable, { table, supplier }: Scope): Promise<boolean> {
  const { tenant, name, definition } = table.catalog;
  if (table.shape.policyColumns.length === 0 || table.family.link || definition.table?.tenantColumn)
    return false;
  return (await db.first(HAS_FEED, [tenant, name, supplier])) === undefined;
}

/** Turns logged writes into history, notes and events. Gives the new revision, if they changed anything. */
export async function recordWrites(
  tx: Session,
  scope: Scope,
  xids: string[],
  writes: AsyncIterable<NetWrite[]>,
): Promise<number | undefined> {
  const renames = new OutsideRenames(scope);
  async function* changes(): AsyncIterable<Change[]> {
    for await (const batch of writes) yield await applyToStates(tx, scope, batch, renames);
    if (xids.length > 0) await handDown(tx, scope);
    await forgetTransactions(tx, scope, xids);
  }
  const revision = await recordChanges(tx, scope, changes());
  if (!renames.hasAny) return revision;
  await renames.follow(tx, scope, (table, supplier) => lockRevision(tx, table, supplier));
  return (await readScope(tx, scope.table, scope.supplier)).revision;
}

async function applyToStates(
  tx: Session,
  scope: Scope,
  writes: NetWrite[],
  renames: OutsideRenames,
): Promise<Change[]> {
  if (writes.length === 0) return [];
  const states = await readItemStates(tx, scope, [...new Set(writes.map(({ identity }) => identity))]);
  const latest = new Map<string, Change>();
  const changes: Change[] = [];
  for (const write of writes) {
    const { identity } = write;
    for (const change of renames.changesOf(write, states.get(identity))) {
      const notes = change.notes ? change.notes[1] : (states.get(identity)?.notes ?? null);
      states.set(identity, { identity, version: change.version, notes });
      latest.set(identity, { ...change, notes: change.notes ?? latest.get(identity)?.notes });
      changes.push(change);
    }
  }
  await saveItemStates(tx, scope, [...latest.values()]);
  await saveFormerKeys(tx, scope, changes);
  return changes;
}

const PENDING_SCOPES = `
  SELECT *, EXISTS (
    SELECT FROM feedwright.catalogs c WHERE (c.tenant, c.name) = (log.tenant, catalog) AND definition->'belongsTo' IS NOT NULL) AS "isChild"
  FROM (SELECT DISTINCT tenant, catalog, supplier FROM feedwright.outside_writes
        WHERE $1::text IS NULL OR (tenant = $1 AND catalog = $2)) AS log ORDER BY 1, 2, 3`;

/** The suppliers of a child's writes are only known through `sortLog`. */
export interface PendingScope {
  tenant: string;
  catalog: string;
  supplier: string;
  isChild: boolean;
}

export const pendingScopes = (db: Queryable, catalog?: Catalog): Promise<PendingScope[]> =>
  db.rows(PENDING_SCOPES, [catalog?.tenant, catalog?.name]);

export async function drainCatalog(tx: Session, catalog: Catalog): Promise<void> {
  const scopes = await pendingScopes(tx, catalog);
  const table = scopes.length > 0 ? await openIfUsable(tx, catalog) : undefined;
  if (table) for (const supplier of await sortLog(tx, table)) await lockRevision(tx, table, supplier);
}

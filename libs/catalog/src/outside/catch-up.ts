import { setTimeout } from 'node:timers/promises';
import { parentOf } from '@feedwright/contracts';
import type { Database, Queryable } from '@feedwright/database';
import { loadCatalog, type Catalog } from '../definitions/registry';
import { openTable, type CatalogTable } from '../table/open-table';
import { attempt, BRIEF_WAIT_MS, NO_LIMIT, READER_WAIT_MS, type Patience } from './attempt';
import { scopesWithOldBaselines } from './comparison';
import { lockRevision, markOf, pendingScopes, type PendingScope } from './drain';
import { findGap, type CatalogName, type Look } from './find-gap';
import { setSettled } from './watch';
import { sortLog } from './child-log';

/** Scans that take longer than this are paced, so that they fill about a twentieth of the time. */
const CHEAP_SCAN_MS = 250;
const PAUSE_PER_SCAN_TIME = 20;

/** False if it has to be left to a later call. */
async function takeIn(
  database: Database,
  { tenant, name }: CatalogName,
  supplier: string,
  { compare, ...patience }: Patience & { compare?: boolean },
): Promise<boolean> {
  const scope = await attempt(database, patience, async (tx) => {
    const catalog = await loadCatalog(tx, tenant, name, { hold: true });
    return lockRevision(tx, await openTable(tx, catalog), supplier, { compare });
  });
  return scope !== undefined;
}

async function takeInLog(
  database: Database,
  { tenant, catalog: name, supplier, isChild }: PendingScope,
  patience: Patience,
): Promise<void> {
  const suppliers = isChild
    ? await attempt(database, patience, async (tx) =>
        sortLog(tx, await openTable(tx, await loadCatalog(tx, tenant, name))),
      )
    : [supplier];
  for (const one of suppliers ?? []) await takeIn(database, { tenant, name }, one, patience);
}

/** Every supplier that has, or has had, a row. */
async function unsettledSuppliers(tx: Queryable, { table, watch }: Look): Promise<string[]> {
  const rows = (await openTable(tx, table.catalog, { hold: true })).joined();
  const sql = `
    SELECT ${rows.supplier} COLLATE "C" FROM ${rows.name} t WHERE ${rows.inScope()}
    UNION SELECT supplier FROM feedwright.scopes WHERE catalog_id = $1
    EXCEPT SELECT supplier FROM feedwright.scopes WHERE catalog_id = $1 AND mark = $2
    ORDER BY 1`;
  return (await tx.tuples<[string]>(sql, [table.catalog.id, watch.mark])).flat();
}

/** For each database, the time before which a catalog is not scanned again by those who come often. */
const pauses = new WeakMap<Database, Map<number, number>>();

async function settleCatalog(
  database: Database,
  catalog: Pick<Catalog, 'id'> & CatalogName,
  { paced, ...patience }: Patience & { paced: boolean },
): Promise<void> {
  const notBefore = pauses.get(database) ?? new Map<number, number>();
  pauses.set(database, notBefore);
  const startMs = performance.now();
  const scan = !paced || startMs >= (notBefore.get(catalog.id) ?? 0);
  const found = await findGap(database, catalog, { ...patience, scan });
  if (!found) return;
  if (found.watch.mark !== found.watch.settled) {
    const suppliers = await attempt(database, patience, (tx) => unsettledSuppliers(tx, found));
    let settled = suppliers !== undefined;
    for (const supplier of suppliers ?? [])
      settled = (await takeIn(database, catalog, supplier, patience)) && settled;
    if (settled)
      await attempt(database, patience, (tx) => setSettled(tx, found.table.catalog, found.watch.mark));
  }
  const tookMs = performance.now() - startMs;
  const scanned =
    scan && (found.table.capture.stamp === null || found.table.columns.some(({ lookup }) => lookup));
  if (scanned && tookMs > CHEAP_SCAN_MS) notBefore.set(catalog.id, startMs + tookMs * PAUSE_PER_SCAN_TIME);
}

/**
 * Makes history of all that was written to a catalog that is about to be read, whether the trigger saw it or not.
 * A caller that comes often is `paced`: it may learn a little later of what only a long scan can find.
 */
export async function catchUp(database: Database, catalog: Catalog, { paced = false } = {}): Promise<void> {
  const patience = { waitMs: READER_WAIT_MS };
  // A write to a parent can change its children.
  const parent = parentOf(catalog.definition);
  if (parent) await catchUp(database, await loadCatalog(database, catalog.tenant, parent), { paced });
  await settleCatalog(database, catalog, { ...patience, paced });
  for (const pending of await pendingScopes(database, catalog)) await takeInLog(database, pending, patience);
}

// One statement, since taking in a parent's writes can move them to its child's log as a doubt.
const ANY_LOGGED = 'SELECT FROM feedwright.outside_writes WHERE tenant = $1 AND catalog = ANY ($2) LIMIT 1';

const withAncestors = ({ catalog, family: { parent } }: CatalogTable): string[] => [
  catalog.name,
  ...(parent ? withAncestors(parent) : []),
];

/** Settles any gap for an import's supplier in these catalogs and their ancestors, however long it has to wait. */
export async function settleGaps(
  database: Database,
  { tenant, supplier }: { tenant: string; supplier: string },
  catalogs: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const patience = { waitMs: NO_LIMIT, signal };
  const seen = new Set<string>();
  async function settle(name: string): Promise<void> {
    if (seen.has(name)) return;
    seen.add(name);
    const found = await findGap(database, { tenant, name }, { ...patience, scan: true });
    if (!found) return;
    const { table, watch } = found;
    const { parent, link } = table.family;
    if (parent) await settle(parent.catalog.name);
    const hasGap = (await markOf(database, table.catalog, supplier, watch)) !== watch.mark;
    // What a parent's logged writes did to its children is a gap too, and only taking them in shows it.
    if (hasGap || (link && (await database.first(ANY_LOGGED, [tenant, withAncestors(table)]))))
      await takeIn(database, { tenant, name }, supplier, patience);
  }
  for (const name of catalogs) await settle(name);
}

/** One that fails holds up no other. */
async function forEach<Item>(items: Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  const errors: unknown[] = [];
  for (const item of items) await work(item).catch((error: unknown) => errors.push(error));
  if (errors.length > 0) throw errors[0];
}

const ALL_CATALOGS = 'SELECT id, tenant, name FROM feedwright.catalogs ORDER BY id';
const PAUSE_PER_CATALOG_MS_MAX = 1_000;

/** It pauses after each catalog, so that an idle server stays idle however many there are. */
export async function settleAllGaps(database: Database, signal: AbortSignal): Promise<void> {
  await forEach(await database.rows<Pick<Catalog, 'id'> & CatalogName>(ALL_CATALOGS), async (catalog) => {
    const startMs = performance.now();
    await settleCatalog(database, catalog, { waitMs: BRIEF_WAIT_MS, paced: true, signal });
    const pauseMs = (performance.now() - startMs) * PAUSE_PER_SCAN_TIME;
    await setTimeout(Math.min(pauseMs, PAUSE_PER_CATALOG_MS_MAX), undefined, { signal });
  });
}

export async function drainAllLogs(database: Database, signal: AbortSignal): Promise<void> {
  await forEach(await pendingScopes(database), (pending) =>
    takeInLog(database, pending, { waitMs: BRIEF_WAIT_MS, signal }),
  );
}

/** A comparison reads all history since the baseline. This keeps that in proportion to the table. */
export async function renewOldBaselines(database: Database, signal: AbortSignal): Promise<void> {
  await forEach(await scopesWithOldBaselines(database), ({ tenant, catalog: name, supplier }) =>
    takeIn(database, { tenant, name }, supplier, { waitMs: BRIEF_WAIT_MS, signal, compare: true }),
  );
}

import { Refusal } from '@feedwright/contracts';
import {
  LOCK_NOT_AVAILABLE,
  sqlStateOf,
  type Database,
  type Queryable,
  type Session,
} from '@feedwright/database';
import { listCatalogs, loadCatalog, type Catalog } from '../definitions/registry';
import { openTable, type CatalogTable } from '../table/open-table';
import { lockRevision, markOf, pendingScopes } from './drain';
import { faultOf, repairCapture, repairsOf, saveFault } from './keep-capture';
import { scanUnwatched } from './unwatched';
import { readWatch, setSettled, type Watch } from './watch';

/** For a reader: long enough for another drain to end, but never for a long import. */
const READER_WAIT_MS = 1_000;
/** For the watchdog, which comes again, and for statements that the application's writes queue behind. */
const BRIEF_WAIT_MS = 50;
const NO_LIMIT = 0;
/** Scans that take longer than this are paced, so that they fill about a twentieth of the time. */
const CHEAP_SCAN_MS = 250;
const PAUSE_PER_SCAN_TIME = 20;

const LIMIT_WAITING = `SELECT set_config('lock_timeout', $1, true)`;

interface Patience {
  waitMs: number;
  signal?: AbortSignal;
}

/** Gives nothing if a lock is in the way, or the table no longer fits its definition. Both are left to a later call. */
async function attempt<Result>(
  database: Database,
  { waitMs, signal }: Patience,
  work: (tx: Session) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await database.transaction((tx) => tx.run(LIMIT_WAITING, [waitMs]).then(() => work(tx)), {
      signal,
    });
  } catch (error) {
    if (error instanceof Refusal || sqlStateOf(error) === LOCK_NOT_AVAILABLE) return undefined;
    throw error;
  }
}

interface Look {
  table: CatalogTable;
  watch: Watch;
}

type CatalogName = Pick<Catalog, 'tenant' | 'name'>;

async function look(tx: Session, { tenant, name }: CatalogName): Promise<Look | undefined> {
  const catalog = await loadCatalog(tx, tenant, name);
  try {
    const table = await openTable(tx, catalog, { hold: true });
    return { table, watch: await readWatch(tx, table) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return saveFault(tx, catalog, error).then(() => undefined);
  }
}

async function noteFault(tx: Session, { table, watch }: Look): Promise<void> {
  const fault = faultOf(table, watch);
  if (fault !== watch.fault) await saveFault(tx, table.catalog, fault);
}

/** Brings the alerts of a tenant's catalogs up to date, and changes nothing else. */
export async function checkCapture(database: Database, tenant: string): Promise<void> {
  for (const catalog of await listCatalogs(database, tenant)) {
    await attempt(database, { waitMs: BRIEF_WAIT_MS }, async (tx) => {
      const found = await look(tx, catalog);
      if (found) await noteFault(tx, found);
    });
  }
}

/** Puts the trigger back if it can, and moves the mark if `scan` finds a change in what no trigger watches. */
async function findGap(
  database: Database,
  catalog: CatalogName,
  { scan, ...patience }: Patience & { scan: boolean },
): Promise<Look | undefined> {
  async function examine(tx: Session, found: Look | undefined): Promise<Look | undefined> {
    if (!found) return undefined;
    await noteFault(tx, found);
    const { table, watch } = found;
    return scan && (await scanUnwatched(tx, table, watch))
      ? { table, watch: await readWatch(tx, table) }
      : found;
  }
  const first = await attempt(database, patience, async (tx) => {
    const found = await look(tx, catalog);
    const repairs = found !== undefined && repairsOf(found.table, found.watch).length > 0;
    return { repairs, found: repairs ? undefined : await examine(tx, found) };
  });
  if (!first?.repairs) return first?.found;
  await attempt(database, { ...patience, waitMs: BRIEF_WAIT_MS }, async (tx) => {
    const found = await look(tx, catalog);
    if (found) await repairCapture(tx, found.table, found.watch);
  });
  return attempt(database, patience, async (tx) => examine(tx, await look(tx, catalog)));
}

/** False if it has to be left to a later call. */
async function takeIn(
  database: Database,
  { tenant, name }: CatalogName,
  supplier: string,
  patience: Patience,
): Promise<boolean> {
  const scope = await attempt(database, patience, async (tx) => {
    const catalog = await loadCatalog(tx, tenant, name, { hold: true });
    return lockRevision(tx, await openTable(tx, catalog), supplier);
  });
  return scope !== undefined;
}

/** Every supplier that has, or has had, a row. */
async function unsettledSuppliers(tx: Queryable, { table, watch }: Look): Promise<string[]> {
  const { name } = await openTable(tx, table.catalog, { hold: true });
  const sql = `
    SELECT ${table.supplier} COLLATE "C" FROM ${name} t WHERE ${table.inScope()}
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
  await settleCatalog(database, catalog, { ...patience, paced });
  for (const { supplier } of await pendingScopes(database, catalog))
    await takeIn(database, catalog, supplier, patience);
}

/** Settles any gap for an import's supplier, however long it has to wait. */
export async function settleGap(
  database: Database,
  { tenant, catalog: name, supplier }: { tenant: string; catalog: string; supplier: string },
  signal: AbortSignal,
): Promise<void> {
  const patience = { waitMs: NO_LIMIT, signal };
  const found = await findGap(database, { tenant, name }, { ...patience, scan: true });
  if (found && (await markOf(database, found.table.catalog, supplier, found.watch)) !== found.watch.mark)
    await takeIn(database, { tenant, name }, supplier, patience);
}

/** One that fails holds up no other. */
async function forEach<Item>(items: Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  const errors: unknown[] = [];
  for (const item of items) await work(item).catch((error: unknown) => errors.push(error));
  if (errors.length > 0) throw errors[0];
}

const ALL_CATALOGS = 'SELECT id, tenant, name FROM feedwright.catalogs ORDER BY id';

export async function settleAllGaps(database: Database, signal: AbortSignal): Promise<void> {
  await forEach(await database.rows<Pick<Catalog, 'id'> & CatalogName>(ALL_CATALOGS), (catalog) =>
    settleCatalog(database, catalog, { waitMs: BRIEF_WAIT_MS, paced: true, signal }),
  );
}

export async function drainAllLogs(database: Database, signal: AbortSignal): Promise<void> {
  await forEach(await pendingScopes(database), ({ tenant, catalog: name, supplier }) =>
    takeIn(database, { tenant, name }, supplier, { waitMs: BRIEF_WAIT_MS, signal }),
  );
}

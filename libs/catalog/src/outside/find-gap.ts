import { Refusal } from '@feedwright/contracts';
import {
  INSUFFICIENT_PRIVILEGE,
  safeMessageOf,
  sqlStateOf,
  type Database,
  type Session,
} from '@feedwright/database';
import { listCatalogs, loadCatalog, type Catalog } from '../definitions/registry';
import { openTable, unusable, type CatalogTable } from '../table/open-table';
import { attempt, BRIEF_WAIT_MS, type Patience } from './attempt';
import { faultOf, repairCapture, repairsOf, saveFault } from './keep-capture';
import { scanUnwatched } from './unwatched';
import { readWatch, type Watch } from './watch';

export interface Look {
  table: CatalogTable;
  watch: Watch;
}

export type CatalogName = Pick<Catalog, 'tenant' | 'name'>;

/** Runs `work` on the table as it is now. One that cannot be used raises the alert, and gives nothing. */
function lookAt<Result>(
  database: Database,
  { tenant, name }: CatalogName,
  patience: Patience,
  work: (tx: Session, look: Look) => Promise<Result>,
): Promise<Result | undefined> {
  return attempt(database, patience, async (tx) => {
    const catalog = await loadCatalog(tx, tenant, name);
    await tx.run('SAVEPOINT unopened');
    try {
      const table = await openTable(tx, catalog, { hold: true });
      return await work(tx, { table, watch: await readWatch(tx, table) });
    } catch (error) {
      const isDenied = sqlStateOf(error) === INSUFFICIENT_PRIVILEGE;
      const fault = isDenied ? unusable(catalog, [`PostgreSQL says: ${safeMessageOf(error)}.`]) : error;
      if (!(fault instanceof Refusal)) throw error;
      await tx.run('ROLLBACK TO unopened');
      return saveFault(tx, catalog, fault).then(() => undefined);
    }
  });
}

async function noteFault(tx: Session, { table, watch }: Look): Promise<void> {
  const fault = faultOf(table, watch);
  if (fault !== watch.fault) await saveFault(tx, table.catalog, fault);
}

/** Brings the alerts of a tenant's catalogs up to date, and changes nothing else. */
export async function checkCapture(database: Database, tenant: string): Promise<void> {
  for (const catalog of await listCatalogs(database, tenant))
    await lookAt(database, catalog, { waitMs: BRIEF_WAIT_MS }, noteFault);
}

/** Puts the trigger back if it can, and moves the mark if `scan` finds a change in what no trigger watches. */
export async function findGap(
  database: Database,
  catalog: CatalogName,
  { scan, ...patience }: Patience & { scan: boolean },
): Promise<Look | undefined> {
  async function examine(tx: Session, look: Look): Promise<Look> {
    await noteFault(tx, look);
    const { table, watch } = look;
    return scan && (await scanUnwatched(tx, table, watch))
      ? { table, watch: await readWatch(tx, table) }
      : look;
  }
  const found = await lookAt(database, catalog, patience, async (tx, look) =>
    repairsOf(look.table, look.watch).length > 0 ? 'repairable' : examine(tx, look),
  );
  if (found !== 'repairable') return found;
  // This has a transaction of its own, so that the application's writes do not wait for the scan.
  await lookAt(database, catalog, { ...patience, waitMs: BRIEF_WAIT_MS }, (tx, { table, watch }) =>
    repairCapture(tx, table, watch),
  );
  return lookAt(database, catalog, patience, examine);
}

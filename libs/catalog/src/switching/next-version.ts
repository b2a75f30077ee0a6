import { setTimeout } from 'node:timers/promises';
import {
  LOCK_NOT_AVAILABLE,
  safeMessageOf,
  SHORT_LOCK_TIMEOUT_MS,
  sqlStateOf,
  type Database,
  type Session,
} from '@feedwright/database';
import type { Lines } from '../applying/insert-rows';
import type { Plan } from '../change-log/changesets';
import type { Scope } from '../items/scopes';
import { continueWatch, readWatch } from '../outside/watch';
import { openTable, type CatalogTable } from '../table/open-table';
import { buildRows } from './build-rows';
import { createSql, indexSql, lockSql, nextNameOf, readRights, replaceSql } from './carry-over';
import { findHindrance } from './hindrances';
import { LateWrites } from './late-writes';
import { CannotSwitch } from './publishing';

/** So many logged row images are copied in a few hundredths of a second. */
const IMAGES_UNDER_LOCK_MAX = 1_000;
/** It tries for the lock about as long as writing in place would take. */
const PATIENCE_PER_BUILD_TIME = 2;
const PATIENCE_MS_MIN = 2_000;
const PAUSE_MS = 400;
/** The connection or the server is going down, which says nothing against a switch. */
const OUTAGE = /^(08|57)/;

// If this process stalls or its host vanishes, PostgreSQL must soon let the application go on.
const WHILE_LOCKED = `
  SET LOCAL lock_timeout = ${SHORT_LOCK_TIMEOUT_MS}; SET LOCAL idle_in_transaction_session_timeout = '5s'`;
const LOCK_CATALOG = 'SELECT FROM feedwright.catalogs WHERE tenant = $1 AND name = $2 FOR UPDATE';
const LOCK_SCOPES = 'SELECT FROM feedwright.scopes WHERE catalog_id = $1 FOR NO KEY UPDATE';
// Autovacuum gives way to a lock only after deadlock_timeout.
const OUTWAIT_AUTOVACUUM = `
  SELECT set_config('lock_timeout', (setting::integer + 1000)::text, true) FROM pg_settings WHERE name = 'deadlock_timeout'`;
const ROOM_TO_SORT = `
  SELECT set_config(name, greatest(setting::integer, 128 * 1024)::text, true) FROM pg_settings WHERE name = 'maintenance_work_mem'`;

/**
 * Call it before any other lock. The catalog's other imports then wait here, where they do not yet hold the table,
 * which would keep the switch from ever getting its lock.
 */
export async function reserveCatalog(tx: Session, tenant: string, name: string): Promise<void> {
  await tx.run(LOCK_CATALOG, [tenant, name]);
}

/**
 * A table's next version, which is built aside and then takes its place. All of it happens in the import's transaction,
 * so nothing is left if that ends early. On `CannotSwitch` the caller must roll back, and write in place.
 */
export class NextVersion {
  private readonly lateWrites: LateWrites;
  private buildMs = 0;
  private structure = '';

  constructor(
    private readonly database: Database,
    private readonly tx: Session,
    private readonly scope: Scope,
    private readonly plan: Plan,
  ) {
    this.lateWrites = new LateWrites(tx, scope, plan);
  }

  build(lines: Lines, onWritten: (count: number) => void): Promise<void> {
    const { database, tx, scope, plan } = this;
    const { table } = scope;
    return unlessRefused(async () => {
      const startedAt = performance.now();
      this.structure = (await readWatch(tx, table)).structure;
      // This lock keeps indexes, triggers and settings as they are. The application's reads and writes pass it.
      await tx.run(
        `${OUTWAIT_AUTOVACUUM}; LOCK TABLE ${table.name} IN SHARE UPDATE EXCLUSIVE MODE; ${ROOM_TO_SORT}`,
      );
      await tx.run(LOCK_SCOPES, [table.catalog.id]);
      await tx.run((await createSql(tx, table)).join(';'));
      await buildRows(tx, scope, { database, plan, lines }, onWritten);
      await tx.run((await indexSql(tx, table)).join(';'));
      // The application's queries must not be planned without the statistics that they had.
      if (table.shape.estimatedRows > 0) await tx.run(`ANALYZE ${nextNameOf(table)}`);
      this.buildMs = performance.now() - startedAt;
    });
  }

  /** Everyone waits from here until COMMIT, so that must be the next statement. */
  makeCurrent(): Promise<void> {
    return unlessRefused(async () => {
      const deadline = performance.now() + Math.max(PATIENCE_MS_MIN, PATIENCE_PER_BUILD_TIME * this.buildMs);
      for (;;) {
        await this.lateWrites.copy();
        if (await this.tryLock()) return this.replace();
        if (performance.now() > deadline) throw new CannotSwitch(BUSY);
        await setTimeout(PAUSE_MS);
      }
    });
  }

  /** On success, the next version has every write. Otherwise nobody is kept waiting any longer. */
  private async tryLock(): Promise<boolean> {
    const { tx } = this;
    const locks = await lockSql(tx, this.scope.table);
    const timeoutMs = Math.ceil(SHORT_LOCK_TIMEOUT_MS / locks.length);
    await tx.run(`SAVEPOINT unlocked; SET LOCAL lock_timeout = ${timeoutMs}`);
    try {
      await tx.run(`${locks.join(';')}; ${WHILE_LOCKED}`);
      if (await this.lateWrites.copy(IMAGES_UNDER_LOCK_MAX)) return true;
    } catch (error) {
      if (sqlStateOf(error) !== LOCK_NOT_AVAILABLE) throw error;
    }
    await tx.run('ROLLBACK TO unlocked; RELEASE unlocked');
    return false;
  }

  private async replace(): Promise<void> {
    const { database, tx, scope, plan } = this;
    const open = (): Promise<CatalogTable> => openTable(tx, scope.table.catalog);
    const last = await open();
    const hindrance = await findHindrance(tx, last, plan.layout);
    if (hindrance) throw new CannotSwitch(hindrance);
    if ((await readWatch(tx, last)).structure !== this.structure || last.basis !== scope.table.basis)
      throw new CannotSwitch('The table was altered while its next version was built.');
    const rights = await readRights(tx, last);
    await tx.run((await replaceSql(tx, last)).join(';'));
    // GRANT and REVOKE pass every lock until the table is dropped. Another connection still sees it as it was then.
    if ((await readRights(database, last)) !== rights)
      throw new CannotSwitch('Rights on the table were changed during the switch.');
    const next = await open();
    if (next.basis !== last.basis || !next.capture.whole)
      throw new CannotSwitch("The next version's columns, constraints or triggers came out otherwise.");
    await continueWatch(tx, last, next);
  }
}

const BUSY = 'Other transactions kept the table in use, so there was no moment to switch.';

/** Writing in place either succeeds where the switch has failed, or finds out which rows are at fault. */
async function unlessRefused(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    const sqlState = sqlStateOf(error);
    if (sqlState === undefined || OUTAGE.test(sqlState)) throw error;
    throw new CannotSwitch(
      sqlState === LOCK_NOT_AVAILABLE ? BUSY : `The next version could not be made: ${safeMessageOf(error)}`,
    );
  }
}

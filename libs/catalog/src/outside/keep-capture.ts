import { Refusal } from '@feedwright/contracts';
import { quoteName, sqlStateOf, type Queryable } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { triggerSql } from '../table/capture-trigger';
import { writeTargetsOf } from '../table/inspect';
import type { CatalogTable } from '../table/open-table';
import type { Watch } from './watch';

// Define and release lock one of these rows, so they wait for this or are seen by it.
const STILL_WANTED = `
  SELECT FROM feedwright.catalogs c JOIN feedwright.table_watches w ON w.catalog_id = c.id
  WHERE c.id = $1 AND version = $2 AND NOT released FOR SHARE OF c FOR UPDATE OF w`;
const FORGET_LOG = 'DELETE FROM feedwright.outside_writes WHERE tenant = $1 AND catalog = $2';

/** What this role may run to have every write logged again. */
export function repairsOf({ catalog, shape, capture }: CatalogTable, { released, strays }: Watch): string[] {
  if (released) return [];
  const { create, enableAlways } = triggerSql(catalog, shape);
  const targets = writeTargetsOf(shape);
  const creates = !capture.installed && targets.every(({ mayAddTriggers }) => mayAddTriggers);
  return [
    ...strays
      .filter(({ owned }) => owned)
      .map(({ name, table }) => `DROP TRIGGER ${quoteName(name)} ON ${table}`),
    ...(creates ? create : []),
    ...(targets.every(({ owned }) => owned) && (creates || !capture.whole) ? enableAlways : []),
  ];
}

/** The caller sets a short lock timeout, because the application's writes queue behind these statements. */
export async function repairCapture(tx: Queryable, table: CatalogTable, watch: Watch): Promise<void> {
  const { id, version, tenant, name } = table.catalog;
  if (!(await tx.first(STILL_WANTED, [id, version]))) return;
  await tx.run('SAVEPOINT unrepaired');
  try {
    await tx.run(repairsOf(table, watch).join(';'));
  } catch (error) {
    // A lock is in the way, or an event trigger forbids it. The alert stands then, and comparing goes on.
    if (!sqlStateOf(error)) throw error;
    return void (await tx.run('ROLLBACK TO unrepaired'));
  }
  // The log may hold the other table's writes. A comparison follows, and finds those of this one.
  if (watch.strays.some(({ owned }) => owned)) await tx.run(FORGET_LOG, [tenant, name]);
}

/** Why writes are not being logged, and what to do about it. */
export function faultOf({ catalog, name, shape, capture }: CatalogTable, watch: Watch): string | null {
  const meanwhile = 'Until then, writes are found only by comparing every row.';
  const [stray] = watch.strays;
  if (!capture.installed) {
    const state = watch.released ? 'was released' : 'is missing or disabled';
    return `The trigger on ${name}${shape.partitioned ? ' or a partition of it' : ''} ${state}. Run \`feedwright define\` again. ${meanwhile}`;
  }
  if (capture.stamp === null) {
    const sql = triggerSql(catalog, shape).enableAlways.join('; ');
    return `The trigger on ${name} misses replicated writes. Have the table's owner run: ${sql}; ${meanwhile}`;
  }
  return stray
    ? `The catalog's triggers are still on ${stray.table}. Have its owner drop them. ${meanwhile}`
    : null;
}

/** A table that cannot be opened is a fault too, unless the operator has let go of it. */
const SAVE_FAULT = `
  UPDATE feedwright.table_watches SET fault = found
  FROM (SELECT CASE WHEN NOT ($3 AND released) THEN $2 END AS found FROM feedwright.table_watches WHERE catalog_id = $1) AS now
  WHERE catalog_id = $1 AND fault IS DISTINCT FROM found`;

export async function saveFault(
  db: Queryable,
  { id }: Catalog,
  fault: Refusal | string | null,
): Promise<void> {
  const unusable = fault instanceof Refusal;
  await db.run(SAVE_FAULT, [
    id,
    unusable ? `${fault.message} Its writes are not published until it fits.` : fault,
    unusable,
  ]);
}

import { INSUFFICIENT_PRIVILEGE, sqlStateOf, type Session } from '@feedwright/database';
import { setReleased } from '../outside/watch';
import { bindingOf } from '../table/binding';
import { triggerNames, triggerSql } from '../table/capture-trigger';
import { inspectTable, writeTargetsOf, type TableShape } from '../table/inspect';
import { unusable, type CatalogTable } from '../table/open-table';
import type { Catalog } from './registry';

/** A transaction that changes definitions. In a dry run it runs no statement that locks a table in use. */
export interface Defining {
  tx: Session;
  dryRun: boolean;
}

/** A dry run goes by `hasRight`. */
async function runIfPermitted(
  { tx, dryRun }: Defining,
  statements: string[],
  hasRight: boolean,
): Promise<boolean> {
  if (dryRun) return hasRight || statements.length === 0;
  try {
    await tx.run(['SAVEPOINT permitted', ...statements, 'RELEASE permitted'].join(';'));
    return true;
  } catch (error) {
    if (sqlStateOf(error) !== INSUFFICIENT_PRIVILEGE) throw error;
    await tx.run('ROLLBACK TO permitted');
    return false;
  }
}

export async function installTrigger(
  defining: Defining,
  table: CatalogTable,
): Promise<{ sql: string[]; notes: string[] }> {
  if (table.capture.stamp) return { sql: [], notes: [] };
  const { create, enableAlways } = triggerSql(table.catalog, table.shape);
  const targets = writeTargetsOf(table.shape);
  const sql = table.capture.installed ? [] : create;
  if (
    !(await runIfPermitted(
      defining,
      sql,
      targets.every(({ mayAddTriggers }) => mayAddTriggers),
    ))
  ) {
    const statements = [...create, ...enableAlways].join(';\n');
    throw unusable(table.catalog, [
      `This role may not add triggers to it. Have its owner run this, then define again:\n${statements};`,
    ]);
  }
  if (
    await runIfPermitted(
      defining,
      enableAlways,
      targets.every(({ owned }) => owned),
    )
  )
    return { sql: [...sql, ...enableAlways], notes: [] };
  return {
    sql,
    notes: [`Every import compares every item until the table's owner runs: ${enableAlways.join('; ')};`],
  };
}

export async function dropTrigger(
  defining: Defining,
  catalog: Catalog,
  shape: TableShape,
): Promise<string[]> {
  const [names, { drop }] = [triggerNames(catalog), triggerSql(catalog, shape)];
  const mayDrop = writeTargetsOf(shape).every(
    ({ owned, triggers }) => owned || !triggers.some(({ name }) => names.includes(name)),
  );
  if (await runIfPermitted(defining, drop, mayDrop)) return drop;
  throw unusable(catalog, [`Only its owner may remove the trigger:\n${drop.join(';\n')};`]);
}

/** Takes the trigger off the table. The next `define` puts it back. */
export async function releaseCatalog(
  tx: Session,
  catalog: Catalog,
  { dryRun = false } = {},
): Promise<{ sql: string[] }> {
  await setReleased(tx, catalog, true);
  const shape = await inspectTable(tx, bindingOf(catalog).name);
  return { sql: shape ? await dropTrigger({ tx, dryRun }, catalog, shape) : [] };
}

import type { CatalogDefinition } from '@feedwright/contracts';
import { alterTableSql, columnChanges, isRetyped } from '../table/alteration';
import { bindingOf, schemaFor } from '../table/binding';
import {
  needsValueCheck,
  refuseDependents,
  refuseRetypedParentKey,
  requireFit,
  requireOwnership,
} from '../table/check-alteration';
import { untieSql } from '../table/created-child';
import { createTableSql } from '../table/created-table';
import { assumeShape, inspectTable, type TableShape } from '../table/inspect';
import { alteredShape, createdShape } from '../table/stand-in';
import type { Defining } from './install-trigger';
import { childCatalogs, type Catalog } from './registry';

// What `define` does to a table that Feedwright created. A dry run makes every check, and then uses a stand-in.

export async function createTable(
  { tx, dryRun }: Defining,
  catalog: Catalog,
  { replaces = false } = {},
): Promise<void> {
  // Nobody else can see a table that is new, so there the dry run does just the same.
  if (dryRun && replaces) return assumeShape(tx, bindingOf(catalog).name, await createdShape(tx, catalog));
  await tx.run(`CREATE SCHEMA IF NOT EXISTS ${schemaFor(catalog.tenant)}`);
  await tx.run((await createTableSql(tx, catalog, bindingOf(catalog).name)).join(';'));
}

/** Only for one that is empty and has no history. */
export async function dropTable(
  { tx, dryRun }: Defining,
  catalog: Catalog,
  shape: TableShape,
): Promise<void> {
  requireOwnership(catalog, shape);
  await refuseDependents(tx, catalog, shape);
  if (dryRun) return;
  for (const child of await childCatalogs(tx, catalog)) {
    const childShape = !child.definition.table && (await inspectTable(tx, bindingOf(child).name));
    if (childShape) await tx.run(untieSql(childShape));
  }
  await tx.run(`DROP TABLE ${shape.name}`);
}

/** Adds, renames and converts columns, and gives the statements. */
export async function alterTable(
  { tx, dryRun }: Defining,
  catalog: Catalog,
  shape: TableShape,
  previous: CatalogDefinition | undefined,
): Promise<string[]> {
  const changes = await columnChanges(tx, catalog, shape, previous);
  const statements = alterTableSql(catalog, changes, shape.name);
  if (statements.length > 0) requireOwnership(catalog, shape);
  await refuseRetypedParentKey(tx, catalog, changes);
  for (const { stored } of changes.filter(isRetyped))
    await refuseDependents(tx, catalog, shape, stored?.name);
  for (const change of changes.filter(needsValueCheck)) {
    // A value that was written after the check would be rounded without a word. Readers may go on.
    if (!dryRun) await tx.run(`LOCK TABLE ${shape.name} IN EXCLUSIVE MODE`);
    await requireFit(tx, catalog, shape, change);
  }
  if (statements.length === 0) return [];
  if (dryRun) assumeShape(tx, bindingOf(catalog).name, await alteredShape(tx, catalog, shape, changes));
  else await tx.run(statements.join(';'));
  return statements;
}

import type { CatalogDefinition } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { loadCatalog } from '../definitions/registry';
import { alterTableSql, columnChanges } from './alteration';
import { bindingOf } from './binding';
import { inspectTable } from './inspect';
import { bindTable, openTable, type CatalogTable } from './open-table';
import { alteredShape } from './stand-in';

/** The table as it would be under another definition, for reading only. It takes no lock that ALTER TABLE would. */
export async function openRehearsalTable(
  tx: Session,
  tenant: string,
  name: string,
  definition: CatalogDefinition,
): Promise<CatalogTable> {
  const stored = await loadCatalog(tx, tenant, name);
  const catalog = { ...stored, definition };
  const shape = !definition.table && (await inspectTable(tx, bindingOf(catalog).name));
  const changes = shape ? await columnChanges(tx, catalog, shape, stored.definition) : [];
  if (!shape || alterTableSql(catalog, changes, shape.name).length === 0) return openTable(tx, catalog);
  return bindTable(tx, catalog, await alteredShape(tx, catalog, shape, changes));
}

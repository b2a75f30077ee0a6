import type { CatalogDefinition } from '@feedwright/contracts';
import { quoteName, type Queryable } from '@feedwright/database';
import { loadCatalog } from '../definitions/registry';
import { bindingOf } from './binding';
import { alterTableSql, sqlTypeOf } from './created-table';
import { inspectTable, type ColumnShape } from './inspect';
import { bindTable, openTable, type CatalogTable } from './open-table';

/** The table as it would be under another definition, for reading only. It takes no lock that ALTER TABLE would. */
export async function openRehearsalTable(
  db: Queryable,
  tenant: string,
  name: string,
  definition: CatalogDefinition,
): Promise<CatalogTable> {
  const catalog = { ...(await loadCatalog(db, tenant, name)), definition };
  const shape = await inspectTable(db, bindingOf(catalog).name);
  if (definition.table || !shape || (await alterTableSql(db, catalog, shape)).length === 0)
    return openTable(db, catalog);

  const columns = shape.columns.filter((column) => !(column.name in definition.fields));
  const selected = columns.map((column) => quoteName(column.name));
  for (const [field, rules] of Object.entries(definition.fields)) {
    const declared = await sqlTypeOf(db, rules, catalog);
    const stored = shape.columns.find((column) => column.name === field);
    const kept = stored?.declared === declared;
    columns.push(kept ? stored : plainColumn(field, declared));
    selected.push(
      kept ? quoteName(field) : `${stored ? quoteName(field) : 'NULL'}::${declared} AS ${quoteName(field)}`,
    );
  }
  return bindTable(db, catalog, {
    ...shape,
    columns,
    name: `(SELECT ${selected.join(', ')} FROM ${shape.name})`,
  });
}

function plainColumn(name: string, declared: string): ColumnShape {
  const type = declared.replace(/\(.*/, '');
  const category = type === 'text' ? 'S' : '';
  return {
    name,
    type,
    declared,
    category,
    modifier: -1,
    labels: [],
    notNull: false,
    default: null,
    computed: false,
    identity: false,
  };
}

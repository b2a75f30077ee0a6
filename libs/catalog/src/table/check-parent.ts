import type { Queryable } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { bindingOf } from './binding';
import { foreignKeysTo } from './foreign-keys';
import type { ColumnShape, TableShape } from './inspect';

interface Side {
  catalog: Catalog;
  shape: TableShape;
  column: ColumnShape;
}

/** Why a child's column cannot say whose each row is, if it cannot. */
export async function linkFault(db: Queryable, child: Side, parent: Side): Promise<string | undefined> {
  const [{ column }, target] = [child, parent.column];
  const { idColumn } = bindingOf(parent.catalog);
  const comparable =
    column.type === target.type || (column.category === target.category && 'NS'.includes(column.category));
  if (!comparable) {
    return idColumn
      ? `The column ${column.name} (${column.declared}) cannot hold the ids of ${parent.catalog.name} (${target.declared}).`
      : `The column ${column.name} (${column.declared}) cannot hold the keys of ${parent.catalog.name}. If it holds ids, name that catalog's table.idColumn.`;
  }
  if (idColumn) return undefined;
  // Unlike an id, a key may be several suppliers', and may come back after its row was deleted.
  const { tenantColumn } = bindingOf(child.catalog);
  const isTied = (await foreignKeysTo(db, parent.shape)).some(
    ({ table, columns, targetColumns }) =>
      table === child.shape.name &&
      targetColumns[columns.indexOf(column.name)] === target.name &&
      columns.every((name) => name === column.name || name === tenantColumn),
  );
  return isTied
    ? undefined
    : `Nothing says which row of ${parent.shape.name} the column ${column.name} means. If it holds ids, name table.idColumn in ${parent.catalog.name}. If it holds keys, it needs a foreign key to ${target.name}, or the supplier and tenant columns that its parent has.`;
}

export function idColumnFault(catalog: Catalog, shape: TableShape): string | undefined {
  const { idColumn, tenantColumn } = bindingOf(catalog);
  if (idColumn === undefined) return undefined;
  if (!shape.columns.some(({ name }) => name === idColumn)) return `It has no idColumn ${idColumn}.`;
  const isUnique = shape.uniqueIndexes.some(
    ({ columns, expressions }) =>
      expressions === null &&
      columns.includes(idColumn) &&
      columns.every((name) => name === idColumn || name === tenantColumn),
  );
  return isUnique ? undefined : `The idColumn ${idColumn} needs a primary key or unique index of its own.`;
}

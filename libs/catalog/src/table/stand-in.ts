import assert from 'node:assert';
import { randomUUID } from 'node:crypto';
import { quoteName, type Session } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { alterTableSql, newValueSql, type ColumnChange } from './alteration';
import { createTableSql } from './created-table';
import { inspectTable, type TableShape } from './inspect';

// A dry run must not lock a table that the application uses. It runs the same statements on an empty, temporary
// table, and goes on with the shape that they leave.

const newName = (): string => `pg_temp.${quoteName(`feedwright_${randomUUID()}`)}`;

async function shapeAfter(tx: Session, name: string, statements: string[]): Promise<TableShape> {
  await tx.run(statements.join(';'));
  const shape = await inspectTable(tx, name);
  assert(shape);
  return shape;
}

/** The caller rolls back. */
export async function createdShape(tx: Session, catalog: Catalog): Promise<TableShape> {
  const name = newName();
  return shapeAfter(tx, name, await createTableSql(tx, catalog, name));
}

/** Its rows are the real table's, converted as they are read. */
export async function alteredShape(
  tx: Session,
  catalog: Catalog,
  shape: TableShape,
  changes: ColumnChange[],
): Promise<TableShape> {
  const standIn = newName();
  const { columns, uniqueIndexes } = await shapeAfter(tx, standIn, [
    `CREATE TABLE ${standIn} (LIKE ${shape.standIn ?? shape.name} INCLUDING ALL) ON COMMIT DROP`,
    ...alterTableSql(catalog, changes, standIn),
  ]);
  const selected = columns.map(({ name }) => {
    const change = changes.find((one) => one.name === name);
    return `${change ? newValueSql(change) : `t.${quoteName(name)}`} AS ${quoteName(name)}`;
  });
  const name = `(SELECT ${selected.join(', ')} FROM ${shape.name} t)`;
  return { ...shape, name, standIn, columns, uniqueIndexes };
}

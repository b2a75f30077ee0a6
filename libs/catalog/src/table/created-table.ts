import type { Field } from '@feedwright/contracts';
import { quoteName, type Queryable } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { bindingOf, schemaFor, uniqueKeySql } from './binding';
import { digitsOf, inspectTable, type ColumnShape, type TableShape } from './inspect';
import { unusable } from './open-table';
import { parentTypeOf } from './created-child';

const WHOLE_DIGITS = 24;
/** Room on each page lets a day's updates stay in place, without touching the index. */
const FILL_FACTOR = 90;

export async function sqlTypeOf(db: Queryable, field: Field, catalog: Catalog): Promise<string> {
  const { belongsTo = '', fields } = catalog.definition;
  if (field === fields[belongsTo]) return (await parentTypeOf(db, catalog)) ?? 'text';
  switch (field.type) {
    case 'integer':
      return 'bigint';
    case 'decimal':
      return field.scale === undefined ? 'numeric' : `numeric(${WHOLE_DIGITS + field.scale},${field.scale})`;
    case 'boolean':
    case 'date':
      return field.type;
    case 'timestamp':
      return 'timestamp with time zone';
    case 'list':
      return field.of === 'integer' ? 'bigint[]' : 'text[]';
    case 'reference': {
      const { to } = field;
      if (typeof to === 'string') return 'text';
      return (await inspectTable(db, to.table))?.columns.find(({ name }) => name === to.id)?.type ?? 'text';
    }
    default:
      return 'text';
  }
}

export async function createTableSql(db: Queryable, catalog: Catalog): Promise<string[]> {
  const { key, fields, belongsTo } = catalog.definition;
  const { name } = bindingOf(catalog);
  const columns: string[] = [];
  for (const [column, field] of Object.entries(fields)) {
    const type = await sqlTypeOf(db, field, catalog);
    const asKey = type === 'text' ? ' COLLATE "C" NOT NULL' : ' NOT NULL';
    columns.push(`${quoteName(column)} ${type}${key.includes(column) || column === belongsTo ? asKey : ''}`);
  }
  columns.push('_supplier text COLLATE "C" NOT NULL', '_active boolean NOT NULL DEFAULT true');
  const unique = uniqueKeySql(catalog);
  // A primary key cannot hold an expression. Nor can a replica identity, without which a published table
  // cannot be updated.
  const foldsCase = unique.includes('(');
  return [
    `CREATE SCHEMA IF NOT EXISTS ${schemaFor(catalog.tenant)}`,
    `CREATE TABLE ${name} (${columns.join(', ')}) WITH (fillfactor = ${FILL_FACTOR})`,
    ...(foldsCase
      ? [`CREATE UNIQUE INDEX ON ${name} (${unique})`, `ALTER TABLE ${name} REPLICA IDENTITY FULL`]
      : [`ALTER TABLE ${name} ADD PRIMARY KEY (${unique})`]),
  ];
}

/** Adds and widens columns. It never drops or narrows one, so no stored value is lost. */
export async function alterTableSql(db: Queryable, catalog: Catalog, shape: TableShape): Promise<string[]> {
  const statements: string[] = [];
  for (const [name, field] of Object.entries(catalog.definition.fields)) {
    const type = await sqlTypeOf(db, field, catalog);
    const column = shape.columns.find((candidate) => candidate.name === name);
    if (!column) statements.push(`ALTER TABLE ${shape.name} ADD ${quoteName(name)} ${type}`);
    else if (column.declared === type) continue;
    else if (widens(column, field))
      statements.push(`ALTER TABLE ${shape.name} ALTER ${quoteName(name)} TYPE ${type}`);
    else {
      throw unusable(catalog, [
        `The field ${name} holds ${column.declared} values, which ${type} might not keep. Add a field with a new name instead.`,
      ]);
    }
  }
  return statements;
}

function widens(column: ColumnShape, field: Field): boolean {
  if (field.type !== 'decimal') return false;
  if (column.type === 'bigint') return true;
  const scale = digitsOf(column)?.scale;
  return scale !== undefined && (field.scale ?? Infinity) > scale;
}

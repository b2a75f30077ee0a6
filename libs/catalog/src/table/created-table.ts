import type { Field } from '@feedwright/contracts';
import { quoteName, type Queryable } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { WHOLE_DIGITS } from '../items/retyped-values';
import { uniqueKeySql } from './binding';
import { inspectTable } from './inspect';
import { parentTypeOf } from './created-child';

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

/** A key's text is compared byte by byte. */
export const keyTypeOf = (type: string): string => (type === 'text' ? 'text COLLATE "C"' : type);

export async function createTableSql(db: Queryable, catalog: Catalog, name: string): Promise<string[]> {
  const { key, fields, belongsTo } = catalog.definition;
  const columns: string[] = [];
  for (const [column, field] of Object.entries(fields)) {
    const type = await sqlTypeOf(db, field, catalog);
    const identifies = key.includes(column) || column === belongsTo;
    columns.push(`${quoteName(column)} ${identifies ? `${keyTypeOf(type)} NOT NULL` : type}`);
  }
  columns.push('_supplier text COLLATE "C" NOT NULL', '_active boolean NOT NULL DEFAULT true');
  const unique = uniqueKeySql(catalog);
  // A primary key cannot hold an expression. Nor can a replica identity, without which a published table
  // cannot be updated.
  const foldsCase = unique.includes('(');
  return [
    `CREATE TABLE ${name} (${columns.join(', ')}) WITH (fillfactor = ${FILL_FACTOR})`,
    ...(foldsCase
      ? [`CREATE UNIQUE INDEX ON ${name} (${unique})`, `ALTER TABLE ${name} REPLICA IDENTITY FULL`]
      : [`ALTER TABLE ${name} ADD PRIMARY KEY (${unique})`]),
  ];
}

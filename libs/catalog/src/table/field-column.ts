import type { Field, LookupTable } from '@feedwright/contracts';
import { quoteName, quoteText } from '@feedwright/database';
import { INTEGER_BITS } from './fit-field';
import { digitsOf, type ColumnShape, type TableShape } from './inspect';
import { listSql } from './list-column';

/** A lookup table's rows of one tenant, as SQL over the alias `l`. */
export interface Lookup {
  settings: LookupTable;
  shape: TableShape;
  /** Imports add the rows that it lacks. */
  creates: boolean;
  from: string;
  id: string;
  match: string;
  matchShape: ColumnShape | undefined;
  /** The condition that a row's external key is this text, which its column must be able to hold. */
  matches(textSql: string): string;
}

/** A field and its column. All SQL here speaks canonical text; the table's alias is always `t`. */
export interface FieldColumn {
  name: string;
  field: Field;
  shape: ColumnShape;
  quoted: string;
  /** The column's value as canonical text. */
  read: string;
  /** Turns canonical text into the column's type. A parent's key needs the supplier whose it is. */
  write(textSql: string, supplier?: string): string;
  /** Set if the value is read from the parent's row. */
  parentKeyShape?: ColumnShape;
  lookup?: Lookup;
}

export function lookupOf(settings: LookupTable, shape: TableShape, tenant: string): Lookup {
  const { match, id, tenantColumn, onMissing } = settings;
  const ofTenant = tenantColumn ? `l.${quoteName(tenantColumn)} = ${quoteText(tenant)}` : 'true';
  const column = `l.${quoteName(match)}`;
  const matchShape = shape.columns.find(({ name }) => name === match);
  const type = matchShape?.type ?? 'text';
  // Compared as text, such a column would be scanned for every row that refers to it.
  const typed = type === 'uuid' || type in INTEGER_BITS;
  return {
    settings,
    shape,
    creates: onMissing === 'create',
    from: `${shape.name} l WHERE ${ofTenant}`,
    id: `l.${quoteName(id)}`,
    matchShape,
    match: `${column}::text`,
    matches: (textSql) => (typed ? `${column} = ${textSql}::${type}` : `${column}::text = ${textSql}`),
  };
}

export function fieldColumn(name: string, field: Field, shape: ColumnShape, lookup?: Lookup): FieldColumn {
  const quoted = quoteName(shape.name);
  const column = { name, field, shape, quoted };
  if (field.type === 'list') return { ...column, ...listSql(field, shape, `t.${quoted}`) };
  if (!lookup) {
    return {
      ...column,
      read: canonicalText(field, shape, `t.${quoted}`),
      write: (text) => `${text}::${shape.type}`,
    };
  }
  // The row stores the lookup's id. Everywhere else the value is the external key that suppliers send.
  return {
    ...column,
    lookup,
    read: `(SELECT ${lookup.match} FROM ${lookup.from} AND ${lookup.id} = t.${quoted} LIMIT 1)`,
    write: (text) => `(SELECT ${lookup.id} FROM ${lookup.from} AND ${lookup.matches(text)})`,
  };
}

function canonicalText(field: Field, shape: ColumnShape, value: string): string {
  // to_char gives null for `infinity`.
  if (field.type === 'timestamp')
    return `coalesce(to_char(${value}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), ${value}::text)`;
  if (shape.type !== 'numeric') return `${value}::text`;
  const scale = field.type === 'decimal' ? field.scale : undefined;
  if (scale === undefined) return `trim_scale(${value})::text`;
  if (scale === digitsOf(shape)?.scale) return `${value}::text`;
  // A stored value with more digits keeps them, so that it never passes for the supplier's.
  return `round(${value}, greatest(${scale}, min_scale(${value})))::text`;
}

/** COPY prints most types as their canonical text already, and a cast for each value costs a third more. */
export const printed = ({ read, shape }: FieldColumn): string =>
  shape.type === 'boolean' || shape.type === 'bpchar' ? read : read.replace(/::text$/, '');

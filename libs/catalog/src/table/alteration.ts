import { fieldRenames, type CatalogDefinition, type Field } from '@feedwright/contracts';
import { quoteName, type Queryable } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { keyTypeOf, sqlTypeOf } from './created-table';
import { fieldColumn } from './field-column';
import type { ColumnShape, TableShape } from './inspect';
import { unusable } from './open-table';

/** One field of a created table, and the column that holds it until now. */
export interface ColumnChange {
  name: string;
  field: Field;
  /** As SQL spells it. */
  type: string;
  stored: ColumnShape | undefined;
  /** A column stays when its field is removed, so it may have none. */
  storedField: Field | undefined;
}

export const isRetyped = ({ stored, type }: ColumnChange): boolean =>
  stored !== undefined && stored.declared !== type;

export async function columnChanges(
  db: Queryable,
  catalog: Catalog,
  shape: TableShape,
  previous: CatalogDefinition | undefined,
): Promise<ColumnChange[]> {
  const columnNamed = (wanted: string): ColumnShape | undefined =>
    shape.columns.find(({ name }) => name === wanted);
  for (const [from, to] of fieldRenames(catalog.definition)) {
    if (columnNamed(from) && columnNamed(to))
      throw unusable(catalog, [
        `It still has the column ${to} of a field that was removed. Drop that, or choose another name.`,
      ]);
  }
  const changes: ColumnChange[] = [];
  for (const [name, field] of Object.entries(catalog.definition.fields)) {
    const oldName = field.renamedFrom ?? name;
    const stored = columnNamed(oldName) ?? columnNamed(name);
    changes.push({
      name,
      field,
      type: await sqlTypeOf(db, field, catalog),
      stored,
      storedField: previous?.fields[oldName],
    });
  }
  return changes;
}

/** The stored value as canonical text, for a row of the table under the alias `t`. */
export function storedText({ name, storedField }: ColumnChange, stored: ColumnShape): string {
  const field = storedField?.type === 'list' ? undefined : storedField;
  return stored.type.endsWith('[]')
    ? `to_jsonb(t.${quoteName(stored.name)})::text`
    : fieldColumn(name, field ?? { type: 'text', owner: 'supplier' }, stored).read;
}

/** The value that the field's column will hold, for the same row. */
export function newValueSql(change: ColumnChange): string {
  const { field, stored, type } = change;
  if (!stored) return `NULL::${type}`;
  if (!isRetyped(change)) return `t.${quoteName(stored.name)}`;
  const text = storedText(change, stored);
  if (field.type !== 'decimal' && field.type !== 'integer')
    return `(${text})${type === 'bigint' ? '::numeric' : ''}::${type}`;
  // Only as a number does 12.00 become the integer 12. `requireFit` lets no comma pass but a decimal one.
  return `(CASE WHEN strpos(${text}, ',') > 0 THEN translate(${text}, ',.', '.') ELSE ${text} END)::numeric::${type}`;
}

/** No column is ever dropped. All types change in one statement, which rewrites the table once. */
export function alterTableSql({ definition }: Catalog, changes: ColumnChange[], table: string): string[] {
  const retypings = changes.filter(isRetyped).map((change) => {
    const { name, type, stored } = change;
    const value = newValueSql(change).replaceAll(
      `t.${quoteName(stored?.name ?? name)}`,
      quoteName(stored?.name ?? name),
    );
    return `ALTER ${quoteName(stored?.name ?? name)} TYPE ${definition.key.includes(name) ? keyTypeOf(type) : type} USING ${value}`;
  });
  const others = changes.flatMap(({ name, type, stored }) => {
    if (!stored) return `ADD ${quoteName(name)} ${type}`;
    return stored.name === name ? [] : `RENAME ${quoteName(stored.name)} TO ${quoteName(name)}`;
  });
  return [retypings.join(', '), ...others].filter(Boolean).map((action) => `ALTER TABLE ${table} ${action}`);
}

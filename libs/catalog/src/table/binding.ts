import type { CatalogDefinition } from '@feedwright/contracts';
import { quoteName } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import type { TableShape } from './inspect';

export type Binding = NonNullable<CatalogDefinition['table']>;

/** Row-level security policies can read the tenant from this setting. */
const DEFAULT_TENANT_SETTING = 'feedwright.tenant';

export const schemaFor = (tenant: string): string => quoteName(`feedwright_${tenant}`);

/** A table that Feedwright creates is bound like any other, so one code path serves both. */
export function bindingOf({
  tenant,
  name,
  definition,
}: Pick<Catalog, 'tenant' | 'name' | 'definition'>): Binding & { tenantSetting: string } {
  const binding = definition.table ?? {
    name: `${schemaFor(tenant)}.${quoteName(name)}`,
    supplierColumn: '_supplier',
    activeColumn: '_active',
  };
  return { ...binding, tenantSetting: definition.table?.tenantSetting ?? DEFAULT_TENANT_SETTING };
}

export const columnNameOf = ({ fields }: CatalogDefinition, field: string): string =>
  fields[field]?.column ?? field;

/** Every column that says which item a row is, or what it holds. */
export function listedColumns(catalog: Catalog): string[] {
  const { supplierColumn, activeColumn, tenantColumn } = bindingOf(catalog);
  const fieldColumns = Object.keys(catalog.definition.fields).map((field) =>
    columnNameOf(catalog.definition, field),
  );
  return [...new Set([tenantColumn, supplierColumn, activeColumn, ...fieldColumns])].filter(
    (name) => name !== undefined,
  );
}

/** A trigger sees a virtual column as null, so the log also needs the columns that it is worked out from. */
export function loggedColumns(catalog: Catalog, { virtualColumns }: TableShape): string[] {
  const listed = listedColumns(catalog);
  const sources = virtualColumns.flatMap(({ name, sources }) => (listed.includes(name) ? sources : []));
  // The id tells whose children a deleted row had.
  const { idColumn } = bindingOf(catalog);
  return [...new Set([...listed, ...sources, ...(idColumn ? [idColumn] : [])])];
}

/** ICU folds case as JavaScript does, whatever the database's own locale. */
export const foldCaseSql = (sql: string): string => `lower(${sql} COLLATE "und-x-icu")`;

export function isCaseInsensitive({ fields }: CatalogDefinition, name: string): boolean {
  const field = fields[name];
  return field?.type === 'text' && field.caseInsensitive === true;
}

/** The parts of the unique index that identifies an item. */
export function uniqueKeySql(catalog: Catalog): string {
  const { definition } = catalog;
  const { tenantColumn, supplierColumn } = bindingOf(catalog);
  const key = definition.key.map((field) => {
    const column = quoteName(columnNameOf(definition, field));
    return isCaseInsensitive(definition, field) ? foldCaseSql(column) : column;
  });
  return [...[tenantColumn, supplierColumn].flatMap((name) => (name ? [quoteName(name)] : [])), ...key].join(
    ', ',
  );
}

import type { Catalog } from '../definitions/registry';
import { bindingOf, columnNameOf, isCaseInsensitive, listedColumns, uniqueKeySql } from './binding';
import { mixesTenants } from './capture-trigger';
import { fitField } from './fit-field';
import type { ColumnShape, TableShape } from './inspect';
import { idColumnFault } from './check-parent';

/** Why this table cannot hold this catalog; empty if it can. */
export function tableFaults(
  catalog: Catalog,
  shape: TableShape,
  { tenantFromParent = false } = {},
): string[] {
  if (!shape.ordinary) {
    return [
      'It must be an ordinary table or a whole partitioned one: writes through views, inheritance and the table above a partition cannot all be seen.',
    ];
  }
  const foreign = shape.partitions.find((partition) => partition.foreign);
  if (foreign) return [`Its partition ${foreign.name} is a foreign table, whose writes cannot be seen.`];
  const columns = new Map(shape.columns.map((column) => [column.name, column]));
  const absent = listedColumns(catalog).filter((name) => !columns.has(name));
  if (absent.length > 0) {
    return [`It has no column ${absent.join(', ')}. Its columns are ${[...columns.keys()].join(', ')}.`];
  }

  const faults = Object.keys(catalog.definition.fields).flatMap((field) => {
    const column = columns.get(columnNameOf(catalog.definition, field));
    return (column && fieldFault(catalog, shape, field, column)) ?? [];
  });
  const { activeColumn, supplierColumn, tenantColumn } = bindingOf(catalog);
  for (const name of [supplierColumn, tenantColumn]) {
    if (name && shape.caselessColumns.includes(name))
      faults.push(`The column ${name} ignores case, and the names of suppliers and tenants do not.`);
  }
  const idFault = idColumnFault(catalog, shape);
  if (idFault) faults.push(idFault);
  if (!tenantFromParent && mixesTenants(catalog, shape))
    faults.push('Another tenant uses it. Tenants that share a table must all name the same tenantColumn.');
  const hiddenBy = shape.policyColumns.filter((name) => name !== supplierColumn);
  if (!tenantColumn && !tenantFromParent && hiddenBy.length > 0) {
    faults.push(
      `Row-level security hides rows by ${hiddenBy.join(', ')}, but the trigger sees them all. Name the tenantColumn.`,
    );
  }
  if (activeColumn && columns.get(activeColumn)?.type !== 'boolean') {
    faults.push(`The activeColumn ${activeColumn} must be boolean.`);
  }
  if (keyIndexes(catalog, shape).length === 0) {
    faults.push(
      `No unique index covers the key. Add one: CREATE UNIQUE INDEX ON ${shape.name} (${uniqueKeySql(catalog)});`,
    );
    if (shape.partitioned)
      faults.push('PostgreSQL allows that only if the table is partitioned by some of these columns.');
  }
  return faults;
}

function fieldFault(
  { definition }: Catalog,
  shape: TableShape,
  name: string,
  column: ColumnShape,
): string | undefined {
  const field = definition.fields[name];
  if (!field) return undefined;
  if (!fitField(field, column)) {
    return `The ${field.type} field ${name} cannot be stored unchanged in the column ${column.name} (${column.declared}).`;
  }
  if (column.computed && field.owner !== 'shop') {
    return `PostgreSQL generates the column ${column.name}, so the field ${name} needs "owner: shop".`;
  }
  if (
    shape.caselessColumns.includes(column.name) &&
    definition.key.includes(name) &&
    !isCaseInsensitive(definition, name)
  ) {
    return `The column ${column.name} ignores case, so the key field ${name} needs "caseInsensitive: true".`;
  }
  return undefined;
}

/** The unique indexes that find one item quickly. `whole` ones let two suppliers or tenants share a key. */
export function keyIndexes(catalog: Catalog, shape: TableShape): { name: string; whole: boolean }[] {
  const { definition } = catalog;
  const { tenantColumn, supplierColumn } = bindingOf(catalog);
  const scope = [tenantColumn, supplierColumn].filter((name) => name !== undefined);
  const folded = definition.key.filter((field) => isCaseInsensitive(definition, field));
  const exact = definition.key
    .filter((field) => !folded.includes(field))
    .map((field) => columnNameOf(definition, field));

  return shape.uniqueIndexes
    .filter(({ columns, expressions }) => {
      const foldsAll = (expressions?.split('"und-x-icu"').length ?? 1) - 1 === folded.length;
      const expressionsFit = folded.length === 0 ? expressions === null : foldsAll;
      return expressionsFit && columns.every((name) => scope.includes(name) || exact.includes(name));
    })
    .map(({ name, columns }) => ({ name, whole: columns.length === scope.length + exact.length }));
}

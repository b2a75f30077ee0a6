import {
  memberOf,
  parentOf,
  type CatalogDefinition,
  type Definition,
  type Field,
} from '@feedwright/contracts';
import { boundField, compareValues, compileRule, ExpressionMistake, pointAt } from '@feedwright/values';
import { checkList } from './check-list';
import { checkIdentifyBy } from './check-renames';
import type { Checks } from './checks';

export function checkCatalog(checks: Checks, catalog: CatalogDefinition, whole: Definition): void {
  checks.at('key').distinct(catalog.key);
  catalog.key.forEach((name, index) => {
    const owner = checks.at('key', index).field(name, catalog)?.owner ?? 'supplier';
    if (catalog.fields[name]?.type === 'list')
      checks.at('key', index).fail('A list cannot be part of a key.');
    if (owner !== 'supplier') checks.at('fields', name, 'owner').fail('A key field belongs to the supplier.');
  });
  checkIdentifyBy(checks, catalog);
  checks.at('publish').distinct(catalog.publish);
  catalog.publish.forEach((name, index) => checks.at('publish', index).field(name, catalog));
  catalog.rules.forEach((rule, index) => checkRule(checks.at('rules', index), rule, catalog));

  for (const [name, field] of Object.entries(catalog.fields)) {
    checkField(checks.at('fields', name), field, whole);
    if (field.type === 'text' && field.caseInsensitive && !catalog.key.includes(name)) {
      checks.at('fields', name, 'caseInsensitive').fail('Only a key field can be case-insensitive.');
    }
    if (
      field.type === 'reference' &&
      typeof field.to !== 'string' &&
      field.to.onMissing === 'create' &&
      catalog.key.includes(name)
    ) {
      checks.at('fields', name, 'to', 'onMissing').fail('A key field cannot add rows to a lookup table.');
    }
    if (field.column !== undefined && !catalog.table) {
      checks.at('fields', name, 'column').fail('Only a catalog on an existing table names its columns.');
    }
  }
  if (catalog.table) checkTable(checks, catalog.table, catalog);
  if (catalog.publishing === 'switch') checkSwitch(checks.at('publishing'), catalog, whole);
}

function checkSwitch(checks: Checks, catalog: CatalogDefinition, { catalogs }: Definition): void {
  const isParent = Object.values(catalogs).some((other) => catalogs[parentOf(other) ?? ''] === catalog);
  const [lookup] = Object.entries(catalog.fields).flatMap(([name, field]) =>
    field.type === 'reference' && typeof field.to !== 'string' ? name : [],
  );
  if (catalog.table) checks.fail('Only a table that Feedwright creates can be switched.');
  else if (catalog.belongsTo !== undefined || isParent)
    checks.fail('A catalog with a parent or children is written in place, together with them.');
  else if (lookup)
    checks.fail(`A catalog is written in place if it refers to a lookup table, as ${lookup} does.`);
}

function checkRule(checks: Checks, rule: string, catalog: CatalogDefinition): void {
  try {
    if (compileRule(rule, catalog, []).names.length === 0) checks.fail('A rule must name a field.');
  } catch (error) {
    if (!(error instanceof ExpressionMistake)) throw error;
    checks.fail(pointAt(rule, error));
  }
}

export function checkField(checks: Checks, field: Field, whole: Pick<Definition, 'catalogs'>): void {
  switch (field.type) {
    case 'text':
      checks.at('pattern').pattern(field.pattern);
      if ((field.minLength ?? 0) > (field.maxLength ?? Infinity))
        checks.at('minLength').fail('Is above maxLength.');
      return;
    case 'enum':
      checks.at('values').distinct(field.values);
      field.values.forEach((value, index) => {
        if (/^$|^\s|\s$|[\0\r\p{Surrogate}]/u.test(value)) {
          checks
            .at('values', index)
            .fail('No cell can have this value: cells are trimmed, and empty is no value.');
        }
      });
      return;
    case 'reference': {
      if (typeof field.to !== 'string') return;
      const target = checks.at('to').find('catalog', field.to, whole.catalogs);
      if (target && target.key.length > 1) {
        checks.at('to').fail(`One cell cannot name an item of ${field.to}, whose key has several fields.`);
      }
      return;
    }
    case 'list':
      if (checkList(checks, field)) checkField(checks, memberOf(field), whole);
      return;
    case 'boolean':
    case 'gtin':
      return;
    default: {
      const [min, max] = (['min', 'max'] as const).map((key) =>
        checks
          .at(key)
          .literal({ ...boundField(field), required: field[key] !== undefined }, field[key] ?? null),
      );
      if (min && max && compareValues(field, min, max) > 0) checks.at('min').fail('Is above max.');
    }
  }
}

function checkTable(
  checks: Checks,
  table: NonNullable<CatalogDefinition['table']>,
  { fields, belongsTo }: CatalogDefinition,
): void {
  if (belongsTo === undefined && (table.supplierColumn === undefined) === (table.supplier === undefined)) {
    checks
      .at('table')
      .fail("Give either supplierColumn, or supplier if the table holds one supplier's items.");
  }
  if (table.supplierIds)
    checkSupplierIds(checks.at('table', 'supplierIds'), table.supplierIds, table.supplierColumn);
  const users = new Map<string, string>();
  const claim = (column: string | undefined, user: string, place: Checks): void => {
    if (column === undefined) return;
    if (users.has(column)) place.fail(`The column "${column}" is already used by ${users.get(column)}.`);
    else users.set(column, user);
  };
  for (const role of ['supplierColumn', 'activeColumn', 'tenantColumn'] as const) {
    claim(table[role], role, checks.at('table', role));
  }
  for (const [name, { column = name }] of Object.entries(fields)) {
    claim(column, `the field ${name}`, checks.at('fields', name, 'column'));
  }
}

function checkSupplierIds(checks: Checks, ids: Record<string, string>, column: string | undefined): void {
  if (column === undefined) checks.fail('Name the supplierColumn that holds these ids.');
  if (Object.keys(ids).length === 0) checks.fail('List at least one supplier.');
  const names = new Map<string, string>();
  for (const [name, id] of Object.entries(ids)) {
    if (names.has(id)) checks.at(name).fail(`${id} is already the id of "${names.get(id)}".`);
    else names.set(id, name);
  }
}

import { createHash } from 'node:crypto';
import { quoteText } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { bindingOf, listedColumns } from './binding';
import type { TableShape, TriggerShape } from './inspect';

const TIMING = {
  insert: (table: string) => `AFTER INSERT ON ${table} REFERENCING NEW TABLE AS written`,
  update: (table: string) =>
    `AFTER UPDATE ON ${table} REFERENCING OLD TABLE AS replaced NEW TABLE AS written`,
  delete: (table: string) => `AFTER DELETE ON ${table} REFERENCING OLD TABLE AS written`,
  truncate: (table: string) => `BEFORE TRUNCATE ON ${table}`,
};
const OPERATIONS = Object.keys(TIMING);

/**
 * While `feedwright.applying` has this value, the catalog's trigger logs nothing. While `feedwright.inserting` has
 * it, the trigger passes over inserts, but for those of other triggers.
 */
export const applyingMark = ({ tenant, name }: Catalog): string => `${tenant}/${name}`;

const triggerName = (catalog: Catalog, operation: string): string =>
  `feedwright_${createHash('sha256').update(applyingMark(catalog)).digest('hex').slice(0, 12)}_${operation}`;

function argumentsOf(catalog: Catalog, { columns }: TableShape): string[] {
  const { supplierColumn = '', supplier = '', tenantColumn = '', tenantSetting } = bindingOf(catalog);
  const listed = listedColumns(catalog).map((column) => JSON.stringify(column));
  const paddingOf = (column: string): string =>
    columns.some(({ name, type }) => name === column && type === 'bpchar') ? ' ' : '';
  return [
    catalog.tenant,
    catalog.name,
    supplierColumn,
    supplier,
    tenantColumn,
    tenantSetting,
    `{${listed.sort().join()}}`,
    paddingOf(supplierColumn),
    paddingOf(tenantColumn),
  ];
}

/** True if another tenant's trigger is on the table, and no one column tells whose a row is. */
export function mixesTenants(catalog: Catalog, { triggers }: TableShape): boolean {
  return triggers.some((trigger) => {
    const [tenant, , , , tenantColumn] = Buffer.from(trigger.arguments, 'hex').toString().split('\0');
    return trigger.ours && tenant !== catalog.tenant && tenantColumn !== bindingOf(catalog).tenantColumn;
  });
}

export function triggerSql(
  catalog: Catalog,
  shape: TableShape,
): { create: string[]; enableAlways: string; drop: string[] } {
  const table = shape.name;
  const call = `feedwright.capture_writes(${argumentsOf(catalog, shape)
    .map((text) => quoteText(text))
    .join(', ')})`;
  const names = OPERATIONS.map((operation) => triggerName(catalog, operation));
  const unlessInserting = `WHEN (pg_trigger_depth() > 0 OR current_setting('feedwright.inserting', true) IS DISTINCT FROM ${quoteText(applyingMark(catalog))}) `;
  return {
    create: Object.entries(TIMING).map(
      ([operation, timing]) =>
        `CREATE OR REPLACE TRIGGER ${triggerName(catalog, operation)} ${timing(table)} FOR EACH STATEMENT ${operation === 'insert' ? unlessInserting : ''}EXECUTE FUNCTION ${call}`,
    ),
    // Otherwise writes under session_replication_role = replica are not seen.
    enableAlways: `ALTER TABLE ${table} ${names.map((name) => `ENABLE ALWAYS TRIGGER ${name}`).join(', ')}`,
    drop: names.map((name) => `DROP TRIGGER IF EXISTS ${name} ON ${table}`),
  };
}

export interface Capture {
  /** Ordinary writes are logged. */
  installed: boolean;
  /** Two equal stamps prove that every write between them was logged. Null when some may not be. */
  stamp: string | null;
}

export function captureOf(catalog: Catalog, shape: TableShape): Capture {
  const expected = Buffer.from(argumentsOf(catalog, shape).join('\0') + '\0').toString('hex');
  const names = OPERATIONS.map((operation) => triggerName(catalog, operation));
  const ours = shape.triggers.filter(
    (trigger) => names.includes(trigger.name) && trigger.arguments === expected,
  );
  const all = (states: string[]): boolean =>
    ours.filter(({ enabled }: TriggerShape) => states.includes(enabled)).length === names.length;
  return {
    installed: all(['A', 'O']),
    stamp: all(['A']) ? [shape.file, ...ours.map(({ stamp }) => stamp)].join(' ') : null,
  };
}

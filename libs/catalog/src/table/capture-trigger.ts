import { createHash } from 'node:crypto';
import { quoteText } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { bindingOf, loggedColumns } from './binding';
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
 * Logical replication fires only row triggers. Its workers alone run no query, and what their triggers write is
 * seen by the statement triggers again.
 */
const REPLICATED = 'replicated';
const WHEN_REPLICATED = 'FOR EACH ROW WHEN (current_query() IS NULL AND pg_trigger_depth() = 0)';

/**
 * While `feedwright.applying` has this value, the catalog's trigger logs nothing. While `feedwright.inserting` has
 * it, the trigger passes over inserts, but for those of other triggers.
 */
export const applyingMark = ({ tenant, name }: Catalog): string => `${tenant}/${name}`;

const triggerName = (catalog: Catalog, operation: string): string =>
  `feedwright_${createHash('sha256').update(applyingMark(catalog)).digest('hex').slice(0, 12)}_${operation}`;

export const triggerNames = (catalog: Catalog): string[] =>
  [...OPERATIONS, REPLICATED].map((operation) => triggerName(catalog, operation));

function argumentsOf(catalog: Catalog, shape: TableShape): string[] {
  const { supplierColumn = '', supplier = '', tenantColumn = '', tenantSetting } = bindingOf(catalog);
  const listed = loggedColumns(catalog, shape).map((column) => JSON.stringify(column));
  const paddingOf = (column: string): string =>
    shape.columns.some(({ name, type }) => name === column && type === 'bpchar') ? ' ' : '';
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
): { create: string[]; enableAlways: string[]; drop: string[] } {
  const table = shape.name;
  const quoted = argumentsOf(catalog, shape)
    .map((text) => quoteText(text))
    .join(', ');
  const replicated = triggerName(catalog, REPLICATED);
  const names = OPERATIONS.map((operation) => triggerName(catalog, operation));
  const unlessInserting = `WHEN (pg_trigger_depth() > 0 OR current_setting('feedwright.inserting', true) IS DISTINCT FROM ${quoteText(applyingMark(catalog))}) `;
  return {
    create: Object.entries(TIMING).map(
      ([operation, timing]) =>
        `CREATE OR REPLACE TRIGGER ${triggerName(catalog, operation)} ${timing(table)} FOR EACH STATEMENT ${operation === 'insert' ? unlessInserting : ''}EXECUTE FUNCTION feedwright.capture_writes(${quoted})`,
    ),
    // Only the table's owner can run these. Without them, writes under session_replication_role = replica are not seen.
    enableAlways: [
      `CREATE OR REPLACE TRIGGER ${replicated} AFTER INSERT OR UPDATE OR DELETE ON ${table} ${WHEN_REPLICATED} EXECUTE FUNCTION feedwright.capture_replicated(${quoted})`,
      `ALTER TABLE ${table} ${names.map((name) => `ENABLE ALWAYS TRIGGER ${name}`).join(', ')}, ENABLE REPLICA TRIGGER ${replicated}`,
    ],
    drop: triggerNames(catalog).map((name) => `DROP TRIGGER IF EXISTS ${name} ON ${table}`),
  };
}

export interface Capture {
  /** Ordinary writes are logged. */
  installed: boolean;
  /** Every trigger is as `define` leaves it for the table's owner. */
  whole: boolean;
  /** A trigger was made for another definition, so what it logs may lack columns. */
  outdated: boolean;
  /** Two equal stamps prove that every write between them was logged. Null when some may not be. */
  stamp: string | null;
  /** Changes whenever a trigger does, or logical replication begins to write past them. */
  history: string;
}

export function captureOf(catalog: Catalog, shape: TableShape): Capture {
  const expected = Buffer.from(argumentsOf(catalog, shape).join('\0') + '\0').toString('hex');
  const [names, replicatedName] = [triggerNames(catalog), triggerName(catalog, REPLICATED)];
  const named = shape.triggers.filter(({ name }) => names.includes(name));
  const fitting = named.filter((trigger) => trigger.arguments === expected);
  const statements = fitting.filter(({ name }) => name !== replicatedName);
  const all = (states: string[]): boolean =>
    statements.filter(({ enabled }) => states.includes(enabled)).length === OPERATIONS.length;
  const replicated = fitting.some(({ name, enabled }) => name === replicatedName && 'RA'.includes(enabled));
  const seesAll = all(['A']) && (replicated || !shape.subscribed);
  const stampsOf = (triggers: TriggerShape[]): string[] => triggers.map(({ stamp }) => stamp);
  return {
    installed: all(['A', 'O']),
    whole: all(['A']) && replicated,
    outdated: fitting.length < named.length,
    stamp: seesAll ? [shape.file, ...stampsOf(statements)].join(' ') : null,
    history: [seesAll, ...stampsOf(named)].join(' '),
  };
}

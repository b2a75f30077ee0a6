import { createHash } from 'node:crypto';
import { quoteText } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { bindingOf, loggedColumns } from './binding';
import { writeTargetsOf, type TableShape } from './inspect';
import type { WriteTarget } from './partitions';
import { supplierNamesJson } from './supplier-ids';
import type { TriggerShape } from './triggers';

const TIMING = {
  insert: (table: string) => `AFTER INSERT ON ${table} REFERENCING NEW TABLE AS written`,
  update: (table: string) =>
    `AFTER UPDATE ON ${table} REFERENCING OLD TABLE AS replaced NEW TABLE AS written`,
  delete: (table: string) => `AFTER DELETE ON ${table} REFERENCING OLD TABLE AS written`,
  truncate: (table: string) => `BEFORE TRUNCATE ON ${table}`,
};
const OPERATIONS = Object.keys(TIMING);

/**
 * A statement fires the statement triggers of the one table that it names, and they see the rows of all partitions
 * below. So with triggers at every level, each write is logged once. TRUNCATE differs: it fires them on every table
 * that it empties. That trigger, and the row trigger for replication, go only where the rows are.
 */
const timingsFor = ({ partitioned }: WriteTarget): [string, (table: string) => string][] =>
  Object.entries(TIMING).filter(([operation]) => !partitioned || operation !== 'truncate');

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex');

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
  `feedwright_${hashOf(applyingMark(catalog)).slice(0, 12)}_${operation}`;

export const triggerNames = (catalog: Catalog): string[] =>
  [...OPERATIONS, REPLICATED].map((operation) => triggerName(catalog, operation));

/** A child's writes are logged under this name, since only its parent knows the supplier. See `logOf`. */
const PARENTS_SUPPLIER = '(parent)';

function argumentsOf(catalog: Catalog, shape: TableShape): string[] {
  const { supplierColumn = '', tenantColumn = '', tenantSetting } = bindingOf(catalog);
  const { supplier = supplierColumn ? '' : PARENTS_SUPPLIER } = bindingOf(catalog);
  const listed = loggedColumns(catalog, shape).map((column) => JSON.stringify(column));
  const supplierNames = supplierNamesJson(bindingOf(catalog));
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
    ...(supplierNames ? [supplierNames] : []),
  ];
}

/** True if another tenant's trigger is on the table, and no one column tells whose a row is. */
export function mixesTenants(catalog: Catalog, { triggers }: TableShape): boolean {
  return triggers.some((trigger) => {
    const [tenant, , , , tenantColumn] = Buffer.from(trigger.arguments, 'hex').toString().split('\0');
    return trigger.ours && tenant !== catalog.tenant && tenantColumn !== bindingOf(catalog).tenantColumn;
  });
}

/** `create` and `enableAlways` leave out each partition that has what they would give it. */
export function triggerSql(
  catalog: Catalog,
  shape: TableShape,
): { create: string[]; enableAlways: string[]; drop: string[] } {
  const quoted = argumentsOf(catalog, shape)
    .map((text) => quoteText(text))
    .join(', ');
  const replicated = triggerName(catalog, REPLICATED);
  const unlessInserting = `WHEN (pg_trigger_depth() > 0 OR current_setting('feedwright.inserting', true) IS DISTINCT FROM ${quoteText(applyingMark(catalog))}) `;
  const create = (target: WriteTarget): string[] =>
    timingsFor(target).map(
      ([operation, timing]) =>
        `CREATE OR REPLACE TRIGGER ${triggerName(catalog, operation)} ${timing(target.name)} FOR EACH STATEMENT ${operation === 'insert' ? unlessInserting : ''}EXECUTE FUNCTION feedwright.capture_writes(${quoted})`,
    );
  // Only the table's owner can run these. Without them, writes under session_replication_role = replica are not seen.
  function enableAlways(target: WriteTarget): string[] {
    const enable = timingsFor(target)
      .map(([operation]) => `ENABLE ALWAYS TRIGGER ${triggerName(catalog, operation)}`)
      .join(', ');
    if (target.partitioned) return [`ALTER TABLE ONLY ${target.name} ${enable}`];
    return [
      `CREATE OR REPLACE TRIGGER ${replicated} AFTER INSERT OR UPDATE OR DELETE ON ${target.name} ${WHEN_REPLICATED} EXECUTE FUNCTION feedwright.capture_replicated(${quoted})`,
      `ALTER TABLE ${target.name} ${enable}, ENABLE REPLICA TRIGGER ${replicated}`,
    ];
  }
  const [targets, capture] = [writeTargetsOf(shape), captureOn(catalog, shape)];
  return {
    create: targets.filter((target) => !capture(target).installed).flatMap(create),
    enableAlways: targets.filter((target) => !capture(target).whole).flatMap(enableAlways),
    drop: targets.flatMap((target) =>
      triggerNames(catalog).map((name) => `DROP TRIGGER IF EXISTS ${name} ON ${target.name}`),
    ),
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
  const captures = writeTargetsOf(shape).map(captureOn(catalog, shape));
  const attachments = shape.partitions.map(({ oid, attachment }) => `${oid}.${attachment}`);
  // A table may have thousands of partitions, and each plan stores its stamp.
  const joined = (parts: (string | null)[]): string =>
    shape.partitioned ? hashOf([...parts, ...attachments].join(' ')) : parts.join(' ');
  const stamps = captures.map(({ stamp }) => stamp);
  return {
    installed: captures.every(({ installed }) => installed),
    whole: captures.every(({ whole }) => whole),
    outdated: captures.some(({ outdated }) => outdated),
    stamp: stamps.includes(null) ? null : joined(stamps),
    history: joined(captures.map(({ history }) => history)),
  };
}

function captureOn(catalog: Catalog, shape: TableShape): (target: WriteTarget) => Capture {
  const expected = Buffer.from(argumentsOf(catalog, shape).join('\0') + '\0').toString('hex');
  const [names, replicatedName] = [triggerNames(catalog), triggerName(catalog, REPLICATED)];
  const stampsOf = (triggers: TriggerShape[]): string[] => triggers.map(({ stamp }) => stamp);
  return (target) => {
    const named = target.triggers.filter(({ name }) => names.includes(name));
    const fitting = named.filter((trigger) => trigger.arguments === expected);
    const statements = fitting.filter(({ name }) => name !== replicatedName);
    const all = (states: string[]): boolean =>
      statements.filter(({ enabled }) => states.includes(enabled)).length === timingsFor(target).length;
    const replicated =
      target.partitioned ||
      fitting.some(({ name, enabled }) => name === replicatedName && 'RA'.includes(enabled));
    const seesAll = all(['A']) && (replicated || !(shape.subscribed || target.subscribed));
    return {
      installed: all(['A', 'O']),
      whole: all(['A']) && replicated,
      outdated: fitting.length < named.length,
      stamp: seesAll ? [target.file, ...stampsOf(statements)].join(' ') : null,
      history: [seesAll, ...stampsOf(named)].join(' '),
    };
  };
}

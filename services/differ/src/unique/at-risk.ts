import {
  ACTIVE,
  bindingOf,
  keyIndexes,
  readUniqueIndexes,
  type ColumnShape,
  type UniqueIndex,
} from '@feedwright/catalog';
import type { PlanContext, Proposal } from '../proposal';

/** A unique index in which a proposal's writes may collide. */
export interface IndexAtRisk extends UniqueIndex {
  /** The fields that it depends on, with `ACTIVE` for the active column. */
  fields: string[];
  /** False if it is not known before the insert what a new row has in it. */
  judgesNewItems: boolean;
}

const CONSTANT = /^(-?[\d.]+|true|false|'([^']|'')*'::[\w ."]+)$/;

/** SQL for what a new row holds where it is given nothing. Undefined if only the insert can tell. */
export function constantDefault({ default: expression, identity }: ColumnShape): string | undefined {
  if (expression === null) return identity ? undefined : 'NULL';
  return CONSTANT.test(expression) ? expression : undefined;
}

export async function indexesAtRisk({ tx, scope }: PlanContext, proposal: Proposal): Promise<IndexAtRisk[]> {
  const { table, supplier } = scope;
  if (table.inScope(supplier) === 'false') return [];
  const { activeColumn, supplierColumn, tenantColumn } = bindingOf(table.catalog);
  const scopeColumns = [supplierColumn, tenantColumn].filter((name) => name !== undefined);
  const keyColumns = table.definition.key.map((field) => table.column(field).shape.name);
  const ofKey = keyIndexes(table.catalog, table.shape);
  // A child may have its supplier only through its parent, and then its key must hold the parent to say whose it is.
  const { key, belongsTo = '' } = table.definition;
  const rowNamesSupplier = !table.family.link || supplierColumn !== undefined || key.includes(belongsTo);

  const found: IndexAtRisk[] = [];
  for (const index of await readUniqueIndexes(tx, table)) {
    const holds = (names: string[]): boolean =>
      names.every((name) => index.parts.some(({ column }) => column === name));
    const isOfKey =
      holds([...scopeColumns, ...keyColumns]) ||
      ofKey.some(({ name, whole }) => whole && name === index.name);
    // No two items have the same key.
    if (isOfKey && rowNamesSupplier) continue;
    // Only another supplier's or tenant's row can be in the way of a key.
    if ((isOfKey || holds(keyColumns)) && !(await tx.first(`SELECT FROM ${table.name} t LIMIT 1`))) continue;

    const columns = table.columns.filter(({ shape }) => index.columns.includes(shape.name));
    const supplied = columns.filter(({ name }) => proposal.fields?.includes(name) ?? true);
    const followsActive = activeColumn !== undefined && index.columns.includes(activeColumn);
    if (supplied.length === 0 && !followsActive) continue;
    const given = [activeColumn, ...scopeColumns, ...supplied.map(({ shape }) => shape.name)];
    const left = table.shape.columns.filter(
      ({ name }) => index.columns.includes(name) && !given.includes(name),
    );
    found.push({
      ...index,
      fields: [...columns.map(({ name }) => name), ...(followsActive ? [ACTIVE] : [])],
      judgesNewItems: supplied.length > 0 && left.every((column) => constantDefault(column) !== undefined),
    });
  }
  return found;
}

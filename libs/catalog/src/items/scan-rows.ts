import type { Database, Session } from '@feedwright/database';
import { printed } from '../table/field-column';
import { openTable } from '../table/open-table';
import type { Scope } from './scopes';
import { wholeLines } from './whole-lines';

// Rights on single columns do not cover ctid.
const HALVE = `
  SELECT pg_export_snapshot() AS snapshot, pg_relation_size($1::regclass) / current_setting('block_size')::integer / 2 AS page
  WHERE has_table_privilege($1::regclass, 'SELECT')`;
// A change to the table may be queued behind the first reader, which PostgreSQL cannot see waiting for the second.
const LIMIT_WAITING = `SET LOCAL lock_timeout = '1s'`;

export interface RowScan {
  fields: readonly string[];
  /** Gets whole lines, in no particular order. */
  visit(lines: Buffer): void;
  /** Lends a connection that reads half of the table meanwhile, in the same snapshot. */
  helper?: Database;
}

/** Shows every active row as its line, unparsed. */
export async function scanActiveRows(tx: Session, scope: Scope, scan: RowScan): Promise<void> {
  const { catalog, name, shape, family } = scope.table;
  // Each partition numbers its pages from the start. A child is read through a join, which each half would make.
  const halves =
    scan.helper &&
    !shape.partitioned &&
    !family.link &&
    (await tx.first<{ snapshot: string; page: string }>(HALVE, [name]));
  if (!scan.helper || !halves) return scanWhere('true', tx, scope, scan);
  const { snapshot, page } = halves;
  async function scanSecondHalf(other: Session): Promise<void> {
    await other.run(LIMIT_WAITING);
    await openTable(other, catalog);
    await scanWhere(`t.ctid >= '(${page},0)'`, other, scope, scan);
  }
  await Promise.all([
    scanWhere(`t.ctid < '(${page},0)'`, tx, scope, scan),
    scan.helper.transaction(scanSecondHalf, { snapshot }),
  ]);
}

async function scanWhere(
  condition: string,
  tx: Session,
  scope: Scope,
  { fields, visit }: RowScan,
): Promise<void> {
  const { supplier } = scope;
  const table = scope.table.joined(supplier);
  // A field may have been removed since the file was read.
  const values = fields.map((name) => (table.model.indexOf(name) < 0 ? 'NULL' : printed(table.column(name))));
  const sql = `COPY (
    SELECT ${values.join(', ')} FROM ${table.name} t
    WHERE ${table.inScope(supplier)} AND ${table.active} AND ${condition}) TO STDOUT`;
  for await (const lines of wholeLines(tx.copyOut(sql))) visit(lines);
}

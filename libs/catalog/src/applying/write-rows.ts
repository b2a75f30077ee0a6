import { quoteText, textArray, type Session } from '@feedwright/database';
import type { Change } from '../change-log/change';
import type { Changeset } from '../change-log/changesets';
import type { Scope } from '../items/scopes';
import { batchSink } from '../change-log/change-sink';
import { logRows } from '../outside/log-rows';
import { applyingMark } from '../table/capture-trigger';
import { handOver } from './hand-over';
import { insertRows, type Lines } from './insert-rows';
import { renameRows } from './rename-rows';
import { rowWritesOf, writesSql } from './row-writes';
import { RowsMoved } from './rows-moved';
import { writeChanges } from './write-changes';

export const MARK_APPLYING = `SELECT set_config('feedwright.applying', $1, true)`;

/** The writes that are read back, and during which the trigger stays on if it is there. */
export function capturedWrites(
  { table }: Scope,
  { layout }: Changeset,
): { inserts: boolean; updates: boolean } {
  return {
    // New rows are read from the table, so this needs no trigger.
    inserts: table.altersInserts(layout.fields),
    updates: table.altersUpdates,
  };
}

/** Writes a range of a plan to the table and the items' states. Keys change first, and then come new rows, so others can refer to them. */
export async function writeRows(
  tx: Session,
  scope: Scope,
  lines: Lines,
  onWritten?: (count: number) => void,
): Promise<void> {
  const captured = capturedWrites(scope, lines.changeset);
  const capture = (on: boolean): Promise<unknown> =>
    tx.run(MARK_APPLYING, [on ? '' : applyingMark(scope.table.catalog)]);
  const logsUpdates = captured.updates && scope.table.capture.installed;
  if (lines.handovers ?? lines.renames) await capture(logsUpdates);
  if (lines.renames) await renameRows(tx, scope, lines.range, lines.renames);
  const restOf =
    lines.handovers &&
    (await handOver(tx, scope, lines, lines.handovers, (changes) => updateRows(tx, scope, changes)));
  await capture(captured.inserts);
  await insertRows(tx, scope, lines, onWritten);
  if (logsUpdates !== captured.inserts) await capture(logsUpdates);
  const updates = batchSink((changes) => updateRows(tx, scope, restOf ? changes.flatMap(restOf) : changes));
  await writeChanges(tx, scope, lines, updates, onWritten);
}

/** Each row's WHERE holds the old values, so an edit that commits meanwhile is never overwritten. */
async function updateRows(tx: Session, scope: Scope, changes: readonly Change[]): Promise<void> {
  const { table, supplier } = scope;
  const { identities, fields } = rowWritesOf(table, changes);
  if (identities.length === 0) return;
  const arrays = [identities, ...[...fields.values()].flatMap(({ old, wanted }) => [old, wanted])];
  const { names, values, conditions } = writesSql(scope, fields.keys());
  const assignments = Array.from(values, ([quoted, value]) => `${quoted} = ${value}`);
  conditions.unshift(table.hasIdentity('s.identity', supplier), ...table.parentInScope(supplier));

  // The scope joins from the arrays' side. As a constant, stale statistics could take it for one row and scan it for each.
  const sources = arrays.map((_, index) => `$${index + 1}::text[]`);
  for (const [index, { quoted, type, value }] of table.scopeColumns(supplier).entries()) {
    sources.push(`array_fill(${quoteText(value)}::${type}, ARRAY[${identities.length}])`);
    names.push(`scope${index}`);
    conditions.push(`t.${quoted} = s.scope${index}`);
  }
  const log = async (sign: -1 | 1): Promise<unknown> =>
    table.altersUpdates && !table.capture.installed && logRows(tx, scope, identities, sign);
  const [, updated] = await Promise.all([
    log(-1),
    tx.run(
      `UPDATE ${table.name} t SET ${assignments.join(', ')}
     FROM unnest(${sources.join(', ')}) AS s (${names.join(', ')}) WHERE ${conditions.join(' AND ')}`,
      arrays.map(textArray),
    ),
    log(1),
  ]);
  if (updated !== identities.length) throw new RowsMoved();
}

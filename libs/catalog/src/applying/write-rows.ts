import { quoteText, textArray, type Session } from '@feedwright/database';
import type { Change } from '../change-log/change';
import { MARKED_TAG } from '../change-log/chunk-draft';
import { readChanges, type Changeset } from '../change-log/changesets';
import { saveItemStates, saveStatesWithRenames } from '../items/item-states';
import type { Scope } from '../items/scopes';
import { VersionRise } from '../items/version-rise';
import { logRows } from '../outside/log-rows';
import { applyingMark } from '../table/capture-trigger';
import { handOver } from './hand-over';
import { insertRows, type Lines } from './insert-rows';
import { renameRows } from './rename-rows';
import { rowWritesOf, writesSql } from './row-writes';
import { RowsMoved } from './rows-moved';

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
  await writeChanges(tx, scope, lines, onWritten, (changes) =>
    updateRows(tx, scope, restOf ? changes.flatMap(restOf) : changes),
  );
}

/** Stores the states that a range of a plan leads to, and has `write` write the same lines to the stored rows. */
export async function writeChanges(
  tx: Session,
  scope: Scope,
  { db, changeset, range, renames, rises }: Lines,
  onWritten: ((count: number) => void) | undefined,
  write: (changes: Change[]) => Promise<void>,
): Promise<void> {
  const rise = rises ? await VersionRise.begin(tx, scope) : undefined;
  const save = renames ? saveStatesWithRenames : saveItemStates;
  // A bare new item needs no state as long as an item without one has version 1.
  const anyTag = rise || scope.versionOffset > 0 ? undefined : [MARKED_TAG];
  // The next statements are made while PostgreSQL runs these.
  let running: Promise<unknown> | undefined;
  for await (const changes of readChanges(db, changeset, { ...range, anyTag })) {
    const previous = running;
    running = Promise.all([write(changes), rise ? rise.add(changes) : save(tx, scope, changes)]);
    running.catch(() => undefined);
    await previous;
    onWritten?.(changes.filter(({ kind }) => kind !== 'added').length);
  }
  await running;
  await rise?.finish();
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

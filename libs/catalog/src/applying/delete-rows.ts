import { problem } from '@feedwright/contracts';
import { quoteText, textArray, type Session } from '@feedwright/database';
import type { Change } from '../change-log/change';
import { readChanges } from '../change-log/changesets';
import { DELETED_TAG } from '../change-log/chunk-draft';
import { childCatalogs } from '../definitions/registry';
import type { Scope } from '../items/scopes';
import { handDown } from '../outside/hand-down';
import { forgetOwnWrites } from '../outside/net-writes';
import { applyingMark } from '../table/capture-trigger';
import { deletionFault } from '../table/foreign-keys';
import type { Lines } from './insert-rows';
import { RowsRefused } from './read-back';
import { RowsMoved } from './rows-moved';
import { MARK_APPLYING } from './write-rows';

/** Deletes the rows that a range of a plan deletes. Their items' states are written with the rest of the range. */
export async function deleteRows(tx: Session, scope: Scope, { db, changeset, range }: Lines): Promise<void> {
  const { model } = scope.table;
  let captured: boolean | undefined;
  const logged: string[] = [];
  for await (const all of readChanges(db, changeset, { ...range, anyTag: [DELETED_TAG] })) {
    const changes = all.filter(({ deleted }) => deleted);
    if (changes.length === 0) continue;
    captured ??= await prepare(tx, scope);
    const identities = changes.map(({ key }) => model.identityOf(key));
    await deleteUnchanged(tx, scope, identities, changes);
    if (captured) for (const identity of identities) logged.push(identity);
  }
  if (!captured) return;
  await handDown(tx, scope);
  await forgetOwnWrites(tx, scope, logged);
}

/**
 * True if the trigger stays on. The log then shows what the table's own triggers do to other rows, and tells whose
 * the logged children of a deleted row were.
 */
async function prepare(tx: Session, { table }: Scope): Promise<boolean> {
  // The lock keeps a cascading foreign key from being added after this look.
  await tx.run(`LOCK TABLE ${table.name} IN ROW EXCLUSIVE MODE`);
  const fault = await deletionFault(tx, table.shape);
  if (fault)
    throw new RowsRefused([problem('table.unusable', `No row of ${table.name} can be deleted. ${fault}`)]);
  const captured = table.hasOwnTriggers() || (await childCatalogs(tx, table.catalog)).length > 0;
  await tx.run(MARK_APPLYING, [captured ? '' : applyingMark(table.catalog)]);
  return captured;
}

/** A row goes only if it holds just what an undo would put back. */
async function deleteUnchanged(
  tx: Session,
  { table, supplier }: Scope,
  identities: string[],
  changes: Change[],
): Promise<void> {
  const unchanged = table.columns
    .filter(({ name }) => !table.definition.key.includes(name))
    .map(({ name, read }) => `${read} COLLATE "C" IS NOT DISTINCT FROM s.held->>${quoteText(name)}`);
  // As in `probe`, the scope's names are kept from the planner.
  const inScope = table.inScope(supplier, (literal, type) => `(SELECT ${literal}::${type})`);
  const rows = `unnest($1::text[], $2::jsonb[]) AS s (identity, held)`;
  const matches = [inScope, table.hasIdentity('s.identity', supplier), ...unchanged].join(' AND ');
  const values = [textArray(identities), textArray(changes.map(({ deleted }) => JSON.stringify(deleted)))];
  const count = await tx.run(`DELETE FROM ${table.name} t USING ${rows} WHERE ${matches}`, values);
  if (count === changes.length) return;
  if (!(await tx.first(`SELECT FROM ${table.name} t, ${rows} WHERE ${matches} LIMIT 1`, values)))
    throw new RowsMoved();
  const message = "The table's own triggers, rules or policies kept a row that the plan deletes.";
  const hint = 'Let Feedwright delete there, or leave out missing.delete.';
  throw new RowsRefused([problem('table.changed_value', message, { hint })]);
}

import type { FieldChange, Value } from '@feedwright/contracts';
import { quoteText, textArray, type Session } from '@feedwright/database';
import { isPublished, type Change } from '../change-log/change';
import { MARKED_TAG } from '../change-log/chunk-draft';
import { readChanges, type Changeset } from '../change-log/changesets';
import { saveItemStates, saveStatesWithRenames } from '../items/item-states';
import type { Scope } from '../items/scopes';
import { logRows } from '../outside/log-rows';
import { applyingMark } from '../table/capture-trigger';
import { handOver } from './hand-over';
import { insertRows, type Lines } from './insert-rows';
import { renameRows } from './rename-rows';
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
  const { db, changeset, range } = lines;
  const captured = capturedWrites(scope, changeset);
  const capture = (on: boolean): Promise<unknown> =>
    tx.run(MARK_APPLYING, [on ? '' : applyingMark(scope.table.catalog)]);
  const logsUpdates = captured.updates && scope.table.capture.installed;
  if (lines.handovers ?? lines.followers) await capture(logsUpdates);
  if (lines.followers) await renameRows(tx, scope, lines, lines.followers);
  const restOf =
    lines.handovers &&
    (await handOver(tx, scope, lines, lines.handovers, (changes) => updateRows(tx, scope, changes)));
  await capture(captured.inserts);
  await insertRows(tx, scope, lines, onWritten);
  if (logsUpdates !== captured.inserts) await capture(logsUpdates);
  // The next statements are made while PostgreSQL runs these.
  let running: Promise<unknown> | undefined;
  for await (const changes of readChanges(db, changeset, { ...range, anyTag: [MARKED_TAG] })) {
    const previous = running;
    running = Promise.all([
      updateRows(tx, scope, restOf ? changes.flatMap(restOf) : changes),
      (lines.followers ? saveStatesWithRenames : saveItemStates)(tx, scope, changes),
    ]);
    running.catch(() => undefined);
    await previous;
    onWritten?.(changes.filter(({ kind }) => kind !== 'added').length);
  }
  await running;
}

/** A reference that follows a rename was written with that rename. */
const isOwnWrite = ({ effect, follows }: FieldChange): boolean => effect === 'written' && !follows;

/** Each row's WHERE holds the old values, so an edit that commits meanwhile is never overwritten. */
async function updateRows(tx: Session, scope: Scope, all: readonly Change[]): Promise<void> {
  const { table, supplier } = scope;
  const togglesActive = ({ kind }: Change): boolean => table.activeColumn !== undefined && kind !== 'changed';
  const changes = all.filter(
    (change) =>
      isPublished(change) &&
      change.kind !== 'added' &&
      !change.deleted &&
      !change.renamedTo &&
      (togglesActive(change) || change.fields.some(isOwnWrite)),
  );
  if (changes.length === 0) return;

  const fields = new Map<string, { old: Value[]; wanted: Value[] }>();
  const record = (field: string, index: number, old: Value, wanted: Value): void => {
    const blank = (): Value[] => new Array<Value>(changes.length).fill(null);
    const arrays = fields.get(field) ?? { old: blank(), wanted: blank() };
    fields.set(field, arrays);
    [arrays.old[index], arrays.wanted[index]] = [old, wanted];
  };
  for (const [index, change] of changes.entries()) {
    for (const write of change.fields)
      if (isOwnWrite(write)) record(write.field, index, write.old, write.new);
    if (togglesActive(change))
      record('', index, String(change.kind === 'deactivated'), String(change.kind === 'reactivated'));
  }

  const identities = changes.map(({ key }) => table.model.identityOf(key));
  const arrays: Value[][] = [identities];
  const names = ['identity'];
  const [assignments, conditions]: [string[], string[]] = [
    [],
    [table.hasIdentity('s.identity', supplier), ...table.parentInScope(supplier)],
  ];
  for (const [field, { old, wanted }] of fields) {
    const { quoted, read, write } = field
      ? table.column(field)
      : {
          quoted: table.activeColumn,
          read: `(${table.active})::text`,
          write: (text: string) => `${text}::boolean`,
        };
    const [oldName, newName] = [`old${arrays.length}`, `new${arrays.length}`];
    arrays.push(old, wanted);
    names.push(oldName, newName);
    // A write always changes its value, so two nulls mean that this row does not write this field.
    const leftAlone = `(s.${oldName} IS NULL AND s.${newName} IS NULL)`;
    assignments.push(
      `${quoted} = CASE WHEN ${leftAlone} THEN t.${quoted} ELSE ${write(`s.${newName}`, supplier)} END`,
    );
    if (table.family.link && field === table.definition.belongsTo)
      conditions.push(`(${leftAlone} OR ${write(`s.${newName}`, supplier)} IS NOT NULL)`);
    conditions.push(`(${leftAlone} OR ${read} IS NOT DISTINCT FROM s.${oldName})`);
  }

  // The scope joins from the arrays' side. As a constant, stale statistics could take it for one row and scan it for each.
  const sources = arrays.map((_, index) => `$${index + 1}::text[]`);
  for (const [index, { quoted, type, value }] of table.scopeColumns(supplier).entries()) {
    sources.push(`array_fill(${quoteText(value)}::${type}, ARRAY[${changes.length}])`);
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
  if (updated !== changes.length) throw new RowsMoved();
}

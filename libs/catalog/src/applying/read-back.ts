import { encodeLine, problem, type Problem, type Value } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { isPublished, writtenFields, type LineFormat } from '../change-log/change';
import { MARKED_TAG } from '../change-log/changeset-writer';
import { readChanges } from '../change-log/changesets';
import type { ItemModel } from '../items/item-model';
import type { Scope } from '../items/scopes';
import { recordWrites } from '../outside/drain';
import {
  pendingTransactions,
  PLANNED,
  readNetWrites,
  type NetWrite,
  type RowImage,
} from '../outside/net-writes';
import { readAlteredInserts, stagedIdentities, type Lines } from './insert-rows';
import { capturedWrites } from './write-rows';

/** The table will not hold what the plan says. Nothing was written. */
export class RowsRefused extends Error {
  constructor(readonly problems: Problem[]) {
    super('The table refused rows of the plan.');
  }
}

export const REFUSED_ROWS_MAX = 10;

type Planned = [row: number | null, key: string[], active: boolean | null, writes: Record<string, Value>];

/**
 * For a table whose triggers, defaults or rules act on writes. This holds new rows, and the log of all other
 * writes, against the plan: a planned field that came out otherwise stops the batch, and whatever else the table
 * did becomes history of its own.
 */
export async function readBack(tx: Session, scope: Scope, lines: Lines): Promise<void> {
  const { model } = scope.table;
  const { layout } = lines.changeset;
  const { inserts, updates } = capturedWrites(scope, lines.changeset);
  if (!inserts && !updates) return;
  const xids = await pendingTransactions(tx, scope);
  const inserted = inserts ? await stagedIdentities(tx, scope) : undefined;
  await tx.run(`CREATE TEMP TABLE ${PLANNED} (identity text COLLATE "C", writes text) ON COMMIT DROP`);
  if (updates) await tx.copyIn(`COPY ${PLANNED} FROM STDIN`, plannedUpdates(model, lines));
  if (inserted && xids.length > 0) await tx.run(`INSERT INTO ${PLANNED} (identity) ${inserted}`);

  function checked<Write>(
    writes: Write[],
    check: (write: Write, problems: Problem[]) => NetWrite[],
  ): NetWrite[] {
    const problems: Problem[] = [];
    const remaining = writes.flatMap((write) => check(write, problems));
    if (problems.length > 0) throw new RowsRefused(problems.slice(0, REFUSED_ROWS_MAX));
    return remaining;
  }
  async function* sideEffects(): AsyncIterable<NetWrite[]> {
    for await (const writes of readNetWrites(tx, scope, xids, { planned: true })) {
      yield checked(writes, (write, problems) =>
        // From plannedUpdates, below.
        write.planned ? beyondPlan(model, write, JSON.parse(write.planned) as Planned, problems) : [write],
      );
    }
    for await (const writes of inserted ? readAlteredInserts(tx, scope, layout) : []) {
      yield checked(writes, ({ row, sent, ...write }, problems) =>
        beyondPlan(model, write, plannedInsert(model, layout, row, sent), problems),
      );
    }
  }
  await recordWrites(tx, scope, xids, sideEffects());
}

function plannedInsert(
  model: ItemModel,
  { key, fields }: LineFormat,
  row: number | null,
  sent: Value[],
): Planned {
  const writes = fields
    .map((field, place): [string, Value] => [field, sent[place] ?? null])
    .slice(key.length);
  return [
    row,
    key.map((_, place) => sent[place] ?? ''),
    model.hasActiveColumn || null,
    Object.fromEntries(writes.filter(([, value]) => value !== null)),
  ];
}

async function* plannedUpdates(model: ItemModel, { db, changeset, range }: Lines): AsyncIterable<string> {
  for await (const changes of readChanges(db, changeset, { ...range, anyTag: [MARKED_TAG] })) {
    let text = '';
    for (const change of changes.filter(isPublished)) {
      const { row, key, kind } = change;
      const active = kind === 'changed' || !model.hasActiveColumn ? null : kind !== 'deactivated';
      const writes = writtenFields(change).map(({ field, new: wanted }): [string, Value] => [field, wanted]);
      if (kind === 'added' || (active === null && writes.length === 0)) continue;
      const planned: Planned = [row, key, active, Object.fromEntries(writes)];
      text += `${encodeLine([model.identityOf(key), JSON.stringify(planned)])}\n`;
    }
    yield text;
  }
}

/** The write from the planned row to the real one, if there is any. */
function beyondPlan(
  model: ItemModel,
  write: NetWrite,
  [row, key, active, writes]: Planned,
  problems: Problem[],
): NetWrite[] {
  const { before, after } = write;
  const expected: RowImage = {
    active: active ?? before?.active ?? true,
    values: model.fieldNames.map((field, index) =>
      field in writes
        ? (writes[field] ?? null)
        : (before?.values[index] ?? key[model.definition.key.indexOf(field)] ?? null),
    ),
  };
  const differs = (field: string): boolean =>
    after?.values[model.indexOf(field)] !== expected.values[model.indexOf(field)];
  const field = Object.keys(writes).find(differs);
  if (!after || field || (active !== null && after.active !== active)) {
    const message = `The table's own triggers, rules or column types stored something else than planned${field ? ` in ${field}` : ''}.`;
    const hint = 'Make the file match what the table stores, or take the field out of the feed.';
    problems.push(problem('table.changed_value', message, { row, field: field ?? null, hint }));
    return [];
  }
  return after.active !== expected.active || model.fieldNames.some(differs)
    ? [{ ...write, before: expected }]
    : [];
}

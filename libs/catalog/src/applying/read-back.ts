import { encodeLine, problem, type FieldChange, type Problem, type Value } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { isPublished, writtenFields, type Change, type LineFormat } from '../change-log/change';
import { MARKED_TAG } from '../change-log/chunk-draft';
import { decodeChunk, readChunks } from '../change-log/changesets';
import type { ItemModel } from '../items/item-model';
import { fetchItems } from '../items/look-up';
import type { Scope } from '../items/scopes';
import { recordWrites } from '../outside/drain';
import { pendingTransactions, PLANNED, readNetWrites, type NetWrite } from '../outside/net-writes';
import { Amendments, type Amendment } from './amendments';
import { readAlteredInserts, stagedIdentities, type AlteredInsert, type Lines } from './insert-rows';
import { readArrivals } from './rename-rows';
import { capturedWrites } from './write-rows';

/** The table will not hold what the plan says. Nothing was written. */
export class RowsRefused extends Error {
  constructor(readonly problems: Problem[]) {
    super('The table refused rows of the plan.');
  }
}

export const REFUSED_ROWS_MAX = 10;

type Planned = [
  seq: number,
  row: number | null,
  key: string[],
  active: boolean | null,
  writes: Record<string, Value>,
  needsNoUpdate?: boolean,
];

/**
 * For a table whose triggers, defaults or rules act on writes. This holds new rows, and the log of all other
 * writes, against the plan: a planned field that came out otherwise stops the batch, and whatever else the table
 * did to a planned item joins that item's line. What it did to other items becomes history of its own.
 */
export async function readBack(tx: Session, scope: Scope, lines: Lines): Promise<void> {
  const { model } = scope.table;
  const { layout } = lines.changeset;
  const { inserts, updates } = capturedWrites(scope, lines.changeset);
  if (!inserts && !updates) return;
  const xids = await pendingTransactions(tx, scope);
  const inserted = inserts ? await stagedIdentities(tx, scope) : undefined;
  await tx.run(
    `DROP TABLE IF EXISTS pg_temp.${PLANNED}; CREATE TEMP TABLE ${PLANNED} (identity text COLLATE "C", writes text) ON COMMIT DROP`,
  );
  // An update's trigger may write to a new row too, which only the log shows if new rows are not read back.
  const withNewItems = !inserts && xids.length > 0;
  if (updates) await tx.copyIn(`COPY ${PLANNED} FROM STDIN`, plannedUpdates(model, lines, withNewItems));
  if (inserted && xids.length > 0) await tx.run(`INSERT INTO ${PLANNED} (identity) ${inserted}`);

  const amendments = new Amendments(tx, lines.changeset);
  async function check(outcomes: [Planned, Images][]): Promise<void> {
    const [problems, bySeq]: [Problem[], Map<number, Amendment>] = [[], new Map<number, Amendment>()];
    for (const [planned, images] of outcomes) {
      const amendment = beyondPlan(model, planned, images, problems);
      if (amendment) bySeq.set(planned[0], amendment);
    }
    if (problems.length > 0) throw new RowsRefused(problems.slice(0, REFUSED_ROWS_MAX));
    await amendments.add(bySeq);
  }
  async function* toOtherItems(): AsyncIterable<NetWrite[]> {
    for await (const writes of readNetWrites(tx, scope, xids, { planned: true })) {
      const outcomes: [Planned, Images][] = [];
      // From plannedUpdates, below.
      for (const write of writes)
        if (write.planned) outcomes.push([JSON.parse(write.planned) as Planned, write]);
      await check(outcomes);
      yield writes.filter(({ planned }) => !planned);
    }
  }
  for await (const rows of inserted ? readAlteredInserts(tx, scope, layout) : [])
    await check(rows.map((row) => [plannedInsert(layout, row), { before: null, after: row.after }]));
  for await (const arrivals of updates && lines.renames ? readArrivals(lines) : [])
    await check(await renamedRows(tx, scope, arrivals));
  await recordWrites(tx, scope, xids, toOtherItems());
  await amendments.save();
}

function plannedInsert({ key, fields }: LineFormat, { seq, row, sent }: AlteredInsert): Planned {
  const writes = fields
    .map((field, place): [string, Value] => [field, sent[place] ?? null])
    .slice(key.length);
  return [
    seq,
    row,
    key.map((_, place) => sent[place] ?? ''),
    // An inserted row must be there, whether or not the table has an active column.
    true,
    Object.fromEntries(writes.filter(([, value]) => value !== null)),
  ];
}

async function* plannedUpdates(
  model: ItemModel,
  { db, changeset, range }: Lines,
  withNewItems: boolean,
): AsyncIterable<string> {
  for await (const chunks of readChunks(db, changeset, {
    ...range,
    anyTag: withNewItems ? undefined : [MARKED_TAG],
  })) {
    let text = '';
    for (const chunk of chunks) {
      for (const [line, change] of decodeChunk(chunk, changeset.layout).entries()) {
        if (!isPublished(change) || change.deleted || (change.kind === 'added' && !withNewItems)) continue;
        const isRename = change.renamed ?? change.renamedTo;
        const planned = isRename ? null : JSON.stringify(plannedUpdate(model, chunk.firstSeq + line, change));
        text += `${encodeLine([model.identityOf(change.key), planned])}\n`;
      }
    }
    yield text;
  }
}

function plannedUpdate(model: ItemModel, seq: number, change: Change): Planned {
  const { row, key, kind } = change;
  const active = kind === 'changed' || !model.hasActiveColumn ? null : kind !== 'deactivated';
  const written = kind === 'added' ? [] : writtenFields(change);
  // Without an active column, an item can go off sale with no write to its row.
  const needsNoUpdate = kind === 'added' || (active === null && written.every(({ follows }) => follows));
  const writes = Object.fromEntries(written.map(({ field, new: wanted }) => [field, wanted]));
  return [seq, row, key, active, writes, needsNoUpdate];
}

/** The log pairs rows by key, so a renamed one is read from the table, and held against all that its line says of it. */
async function renamedRows(
  tx: Session,
  scope: Scope,
  arrivals: [seq: number, Change][],
): Promise<[Planned, Images][]> {
  const { model } = scope.table;
  const nextItem = await fetchItems(
    tx,
    scope,
    arrivals.map(([, { key }]) => model.identityOf(key)),
  );
  return arrivals.map(([seq, change]) => {
    const { key, renamed } = change;
    const { values, active } = nextItem();
    const planned = plannedUpdate(model, seq, change);
    planned[5] = false;
    const said = model.fieldNames.map(
      (name) => key[model.definition.key.indexOf(name)] ?? renamed?.values[name] ?? null,
    );
    const before = { values: said, active: model.hasActiveColumn ? renamed?.wasActive === true : active };
    return [planned, { before, after: values && { values, active } }];
  });
}

type Images = Pick<NetWrite, 'before' | 'after'>;

/** How the real row differs from the planned one, if it does. */
function beyondPlan(
  model: ItemModel,
  [, row, key, active, writes, needsNoUpdate]: Planned,
  { before, after }: Images,
  problems: Problem[],
): Amendment | undefined {
  if (!before && !after && needsNoUpdate) return undefined;
  const found = (field: string): Value => after?.values[model.indexOf(field)] ?? null;
  const field = Object.keys(writes).find((name) => found(name) !== writes[name]);
  if (!after || field || (active !== null && after.active !== active)) {
    const message = `The table's own triggers, rules or column types stored something else than planned${field ? ` in ${field}` : ''}.`;
    const hint = 'Make the file match what the table stores, or take the field out of the feed.';
    problems.push(problem('table.changed_value', message, { row, field: field ?? null, hint }));
    return undefined;
  }

  const fields: FieldChange[] = [];
  for (const [index, name] of model.fieldNames.entries()) {
    const old = before?.values[index] ?? key[model.definition.key.indexOf(name)] ?? null;
    if (!(name in writes) && found(name) !== old)
      fields.push({ field: name, effect: 'written', old, new: found(name) });
  }
  const togglesActive = active === null && after.active !== before?.active;
  if (fields.length === 0 && !togglesActive) return undefined;
  return {
    key: model.keyOf(after.values),
    kind: togglesActive ? (after.active ? 'reactivated' : 'deactivated') : undefined,
    fields,
    published: model.publishedIndexes.map((index) => after.values[index] ?? null),
  };
}

import { quoteText, textArray, type Session } from '@feedwright/database';
import type { Change } from '../change-log/change';
import { decodeChunk, readChunks, type SeqRange } from '../change-log/changesets';
import { renamedItselfFrom } from '../change-log/renames';
import type { ItemModel } from '../items/item-model';
import type { Scope } from '../items/scopes';
import { fieldsToWrite, followSql, unlogged, type Follower, type KeyMove, type Renames } from './followers';
import type { Lines } from './insert-rows';
import { RowsMoved } from './rows-moved';
import { canStandIn, drawStandIns } from './stand-ins';

export async function* readArrivals({ db, changeset, range }: Lines): AsyncIterable<[seq: number, Change][]> {
  for await (const chunks of readChunks(db, changeset, { ...range, anyTag: ['renamed'] })) {
    yield chunks
      .flatMap((chunk) =>
        decodeChunk(chunk, changeset.layout).map((change, line): [number, Change] => [
          chunk.firstSeq + line,
          change,
        ]),
      )
      .filter(([, { renamed }]) => renamed);
  }
}

export async function readMoves(model: ItemModel, lines: Lines): Promise<KeyMove[]> {
  const moves: KeyMove[] = [];
  for await (const arrivals of readArrivals(lines)) {
    for (const [seq, arrival] of arrivals) {
      const from = renamedItselfFrom(arrival);
      if (from) moves.push({ seq, origin: model.identityOf(from), from, to: arrival.key });
    }
  }
  return moves;
}

/** Gives the renamed rows of a range their new keys, under which the rest of the range is then written. */
export async function renameRows(
  tx: Session,
  scope: Scope,
  { firstSeq, endSeq }: SeqRange,
  { moves: all, followers }: Renames,
): Promise<void> {
  const { model, catalog } = scope.table;
  const moves = all.filter(({ seq }) => firstSeq <= seq && seq < endSeq);
  if (moves.length === 0) return;
  const written: [Follower, string[]][] = [];
  for (const follower of followers) written.push([follower, await fieldsToWrite(tx, follower)]);
  const isElsewhere = ({ scope: { table } }: Follower): boolean => table.catalog.name !== catalog.name;

  async function take(step: KeyMove[]): Promise<void> {
    function statementsFor(elsewhere: boolean, bind: (value: unknown) => string): string[] {
      return written.flatMap(([follower, fields]) => {
        if (fields.length === 0 || isElsewhere(follower) !== elsewhere) return [];
        const meant = step.filter(({ origin }) => follower.newKeys.keys.has(origin));
        return followSql(
          follower,
          fields,
          new Map(meant.map(({ from, to }) => [model.identityOf(from), to[0] ?? ''])),
          bind,
        );
      });
    }
    // One statement, at whose end a foreign key finds both sides changed.
    const values: unknown[] = [];
    const bind = (value: unknown): string => `$${values.push(value)}`;
    const others = statementsFor(true, bind).map((sql, place) => `follower${place} AS (${sql})`);
    const sql = `${others.length > 0 ? `WITH ${others.join(', ')}` : ''} ${updateKeysSql(scope, step, bind)}`;
    if ((await tx.run(sql, values)) !== step.length) throw new RowsMoved();
    // No statement can update a row twice, so references within the table come after.
    values.length = 0;
    for (const own of statementsFor(false, bind)) await tx.run(own, values);
  }
  const steps = await stepsOf(tx, scope, moves);
  await unlogged(
    tx,
    followers.filter(isElsewhere).map(({ scope }) => scope.table),
    async () => {
      for (const step of steps) await take(step);
    },
  );
}

/** PostgreSQL checks a key row by row. So each row whose key another one takes first steps aside to a stand-in. */
async function stepsOf(tx: Session, { table }: Scope, moves: KeyMove[]): Promise<KeyMove[][]> {
  const { model, definition } = table;
  const wanted = new Set(moves.map(({ to }) => model.identityOf(to)));
  const inTheWay = moves.filter(({ origin }) => wanted.has(origin));
  const part = definition.key.findLastIndex((field) => canStandIn(table.column(field)));
  if (inTheWay.length === 0 || part < 0) return [moves];
  const standIns = await drawStandIns(
    tx,
    table,
    table.column(definition.key[part] ?? ''),
    inTheWay.map(({ from }) => from[part] ?? ''),
    moves.map(({ to }) => to[part] ?? ''),
  );
  const aside = new Map(
    inTheWay.map((move, place) => [move, { ...move, to: move.from.with(part, standIns[place] ?? '') }]),
  );
  return [[...aside.values()], moves.map((move) => ({ ...move, from: aside.get(move)?.to ?? move.from }))];
}

function updateKeysSql(
  { table, supplier }: Scope,
  moves: KeyMove[],
  bind: (value: unknown) => string,
): string {
  const columns = table.definition.key.map((field) => table.column(field));
  const scopeColumns = table.scopeColumns(supplier);
  const texts = (of: (move: KeyMove) => string): string => `${bind(textArray(moves.map(of)))}::text[]`;
  // As in `updateRows`, the scope joins from the arrays' side.
  const sources = [
    texts(({ from }) => table.model.identityOf(from)),
    ...columns.map((_, part) => texts(({ to }) => to[part] ?? '')),
    ...scopeColumns.map(
      ({ value, type }) => `array_fill(${quoteText(value)}::${type}, ARRAY[${moves.length}])`,
    ),
  ];
  const names = [
    'identity',
    ...columns.map((_, part) => `new${part}`),
    ...scopeColumns.map((_, index) => `scope${index}`),
  ];
  const conditions = [
    table.hasIdentity('s.identity', supplier),
    ...table.parentInScope(supplier),
    ...scopeColumns.map(({ quoted }, index) => `t.${quoted} = s.scope${index}`),
  ];
  return `
    UPDATE ${table.name} t
    SET ${columns.map(({ quoted, write }, part) => `${quoted} = ${write(`s.new${part}`, supplier)}`).join(', ')}
    FROM unnest(${sources.join(', ')}) AS s (${names.join(', ')}) WHERE ${conditions.join(' AND ')}`;
}

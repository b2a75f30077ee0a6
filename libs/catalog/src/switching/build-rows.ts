import { encodeValue } from '@feedwright/contracts';
import { quoteName, SHORT_LOCK_TIMEOUT_MS, type Database, type Session } from '@feedwright/database';
import { copiesStraight, insertRows, type Lines } from '../applying/insert-rows';
import { rowWritesOf, writesSql, type RowWrites } from '../applying/row-writes';
import { writeChanges } from '../applying/write-changes';
import { ACTIVE } from '../change-log/change';
import { copySink } from '../change-log/change-sink';
import type { Plan } from '../change-log/changesets';
import type { Scope } from '../items/scopes';
import { JOIN_BY_HASH } from '../items/version-rise';
import type { CatalogTable } from '../table/open-table';
import { nextNameOf } from './carry-over';

const WRITES = 'pg_temp.feedwright_writes';
const ADDED = 'pg_temp.feedwright_added';

// A change to the table may be queued behind the builder, which PostgreSQL cannot see waiting for its reader.
const PREPARE_READER = `
  SET LOCAL lock_timeout = ${SHORT_LOCK_TIMEOUT_MS}; SET LOCAL idle_in_transaction_session_timeout = '2min'`;

/** Quoted, all but the generated ones. */
export const storedColumns = ({ shape }: CatalogTable): string[] =>
  shape.columns.filter(({ computed }) => !computed).map(({ name }) => quoteName(name));

/**
 * Fills the next version with the present rows as the plan leaves them, and with its new ones.
 *
 * Every row must come through COPY FREEZE, since a reader whose snapshot is older than the switch sees no other.
 * So a second connection joins the present rows with the plan, and its result is piped into this one.
 */
export async function buildRows(
  tx: Session,
  scope: Scope,
  { database, plan, lines }: { database: Database; plan: Plan; lines: Lines },
  onWritten: (count: number) => void,
): Promise<void> {
  const { table } = scope;
  const [next, columns] = [nextNameOf(table), storedColumns(table).join(', ')];
  const fields = [...Object.keys(plan.details.fields), ACTIVE];
  const isStraight = copiesStraight(table, plan.layout);
  await database.transaction(async (reader) => {
    const read = (query: string): AsyncIterable<Buffer> =>
      reader.copyOut(`COPY (${query}) TO STDOUT (FORMAT binary)`);
    const fill = (rows: AsyncIterable<Buffer>): Promise<void> =>
      tx.copyIn(`COPY ${next} (${columns}) FROM STDIN (FORMAT binary, FREEZE)`, rows);
    const staged = writesSql(scope, fields).names.map((name) => `${name} text`);
    await reader.run(`${PREPARE_READER}; CREATE TABLE ${WRITES} (${staged.join(', ')}) ON COMMIT DROP`);
    await reader.run(JOIN_BY_HASH);
    const writes = copySink(reader, WRITES, (changes) => asLines(rowWritesOf(table, changes), fields));
    const end = (): Promise<void> => fill(begun(read(writtenRowsSql(scope, fields))));
    await writeChanges(tx, scope, lines, { ...writes, end }, onWritten);

    // The COPY begins before the new rows are made, since PostgreSQL ends a transaction that is idle for long.
    async function* newRows(): AsyncIterable<Buffer> {
      await reader.run(`CREATE TABLE ${ADDED} (LIKE ${table.name} INCLUDING GENERATED) ON COMMIT DROP`);
      await insertRows(reader, scope, lines, onWritten, { name: ADDED });
      yield* read(`SELECT ${columns} FROM ${ADDED}`);
    }
    if (!isStraight) await fill(newRows());
  });
  if (isStraight) await insertRows(tx, scope, lines, onWritten, { name: next, freeze: true });
}

/** The query may fail before its rows' turn has come. Reading at once keeps that error for whoever reads on. */
function begun(rows: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const iterator = rows[Symbol.asyncIterator]();
  const first = iterator.next();
  first.catch(() => undefined);
  return (async function* () {
    const { done, value } = await first;
    if (done) return;
    yield value;
    yield* { [Symbol.asyncIterator]: () => iterator };
  })();
}

function asLines({ identities, fields: written }: RowWrites, fields: string[]): string {
  const unknown = [...written.keys()].find((field) => !fields.includes(field));
  if (unknown) throw new Error(`The plan writes ${unknown}, which its counts lack.`);
  const lists = fields.map((field) => written.get(field));
  let text = '';
  identities.forEach((identity, row) => {
    text += encodeValue(identity);
    for (const list of lists)
      text += list
        ? `\t${encodeValue(list.old[row] ?? null)}\t${encodeValue(list.wanted[row] ?? null)}`
        : '\t\\N\t\\N';
    text += '\n';
  });
  return text;
}

/** A planned row that is gone, or holds other values than the plan found, gets no supplier, which the table refuses. */
function writtenRowsSql(scope: Scope, fields: string[]): string {
  const { table, supplier } = scope;
  const { values, conditions } = writesSql(scope, fields);
  for (const { quoted } of table.scopeColumns(supplier))
    values.set(quoted, `CASE WHEN ${conditions.join(' AND ')} THEN t.${quoted} END`);
  return `
    SELECT ${storedColumns(table)
      .map((column) => values.get(column) ?? `t.${column}`)
      .join(', ')}
    FROM ${table.name} t FULL JOIN ${WRITES} s
      ON ${table.hasIdentity('s.identity', supplier)} AND ${table.inScope(supplier)}`;
}

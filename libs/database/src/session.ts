import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import pLimit from 'p-limit';
import type pg from 'pg';
import copyStreams from 'pg-copy-streams';
import { preparedNameOf } from './prepared';

export interface Queryable {
  rows<Row>(sql: string, values?: unknown[]): Promise<Row[]>;
  first<Row>(sql: string, values?: unknown[]): Promise<Row | undefined>;
  /** For a statement that always yields a row. */
  one<Row>(sql: string, values?: unknown[]): Promise<Row>;
  /** Rows as arrays, which costs less for many of them. */
  tuples<Row extends unknown[]>(sql: string, values?: unknown[]): Promise<Row[]>;
  /** Gives the number of rows affected. */
  run(sql: string, values?: unknown[]): Promise<number>;
  /** Matches a character that the database's encoding lacks, if it lacks any. Known after the first query. */
  unstorable(): RegExp | undefined;
}

/** One connection. */
export interface Session extends Queryable {
  copyIn(sql: string, content: Iterable<Buffer | string> | AsyncIterable<Buffer | string>): Promise<void>;
  /** Chunks that end anywhere. It must be read to its end. */
  copyOut(sql: string): AsyncIterable<Buffer>;
  /** The same as one buffer. Unlike `copyOut`, it waits for its turn. */
  copyOutWhole(sql: string): Promise<Buffer>;
  /** A query's rows in batches, through a cursor. Needs a transaction. */
  batches<Row extends unknown[]>(sql: string, values: unknown[], batchRows: number): AsyncIterable<Row[]>;
}

type Query = pg.QueryConfig & { rowMode?: 'array' };

// The callers name their row types; PostgreSQL cannot be asked for them at compile time.
export function queryable(
  query: (config: Query) => Promise<pg.QueryResult>,
  unstorable: Queryable['unstorable'],
): Queryable {
  const send = (config: Query): Promise<pg.QueryResult> =>
    query({ ...config, name: preparedNameOf(config.text) });
  const rows = async <Row>(sql: string, values?: unknown[]): Promise<Row[]> =>
    (await send({ text: sql, values })).rows as Row[];
  return {
    unstorable,
    rows,
    first: async <Row>(sql: string, values?: unknown[]) => (await rows<Row>(sql, values))[0],
    async one<Row>(sql: string, values?: unknown[]) {
      const [row] = await rows<Row>(sql, values);
      if (row === undefined) throw new Error(`Expected a row from: ${sql}`);
      return row;
    },
    tuples: async <Row extends unknown[]>(text: string, values: unknown[] = []) =>
      (await send({ text, values, rowMode: 'array' })).rows as Row[],
    run: async (sql, values) => (await send({ text: sql, values })).rowCount ?? 0,
  };
}

let cursorsOpened = 0;

/** Once `ended` is aborted nothing more is sent, so a query that was still queued cannot run outside its transaction. */
export function sessionOn(
  client: pg.PoolClient | pg.Client,
  unstorable: Queryable['unstorable'],
  ended?: AbortSignal,
): Session & { idle(): Promise<void> } {
  // Callers may send the next query before the last is answered; they run in that order.
  const queue = pLimit(1);
  const inTurn = <T>(send: () => Promise<T>): Promise<T> =>
    queue(() => {
      ended?.throwIfAborted();
      return send();
    });
  const queries = queryable((query) => inTurn(() => client.query(query)), unstorable);
  const copyOut = (sql: string): Readable => client.query(copyStreams.to(sql, { highWaterMark: 2 ** 20 }));
  return {
    ...queries,
    idle: () => queue(() => undefined),
    copyIn: (sql, content) => inTurn(() => pipeline(content, client.query(copyStreams.from(sql)))),
    copyOut,
    copyOutWhole: (sql) => inTurn(async () => Buffer.concat(await copyOut(sql).toArray())),
    async *batches<Row extends unknown[]>(sql: string, values: unknown[], batchRows: number) {
      const cursor = `batches_${cursorsOpened++}`;
      await queries.run(`DECLARE ${cursor} NO SCROLL CURSOR FOR ${sql}`, values);
      for (;;) {
        const batch = await queries.tuples<Row>(`FETCH ${batchRows} FROM ${cursor}`);
        if (batch.length > 0) yield batch;
        if (batch.length < batchRows) break;
      }
      await queries.run(`CLOSE ${cursor}`);
    },
  };
}

import pg from 'pg';
import type { Logger } from 'pino';
import { openConnector } from './connector';
import { CommitUnknown } from './errors';
import { startListener, type Listen } from './listener';
import { queryable, sessionOn, type Queryable, type Session } from './session';

export interface TransactionOptions {
  /** Every statement sees the same state: one of its own, or that of `pg_export_snapshot`. */
  snapshot?: boolean | string;
  /** Ends the connection, which rolls back. */
  signal?: AbortSignal;
}

/** A connection outside the pool, for session locks, which end with it. */
export interface OwnSession extends Session {
  /** Aborted once the connection is gone. */
  lost: AbortSignal;
  /** For a library that speaks to pg itself. */
  client: pg.Client;
  close(): Promise<void>;
}

export interface Database extends Queryable {
  readonly url: string;
  /** Commits when `work` resolves. Throws `CommitUnknown` if the answer to COMMIT is lost. */
  transaction<T>(work: (tx: Session) => Promise<T>, options?: TransactionOptions): Promise<T>;
  /** A read in one snapshot that lasts as long as the caller iterates. */
  stream<T>(read: (tx: Session) => AsyncIterable<T>): AsyncIterable<T>;
  connect(): Promise<OwnSession>;
  listen: Listen;
  /** Ends the pooled connections that are in use, so their work fails and rolls back. The pool goes on. */
  cutRunningQueries(): void;
  close(): Promise<void>;
}

const POOL_CONNECTIONS_MAX = 24;
const BEGIN_SNAPSHOT = 'BEGIN ISOLATION LEVEL REPEATABLE READ';

export function openDatabase(url: string, log: Logger): Database {
  const connector = openConnector(url);
  const { unstorable } = connector;
  const pool = new pg.Pool({ ...connector.poolConfig, max: POOL_CONNECTIONS_MAX });
  const borrow = (): Promise<pg.PoolClient> => connector.eitherWay(() => pool.connect());
  pool.on('error', (error) => log.debug({ err: error }, 'an idle connection was lost'));
  const inUse = new Set<pg.PoolClient>();
  pool.on('acquire', (client) => inUse.add(client)).on('release', (_error, client) => inUse.delete(client));
  const listener = startListener(connector.connect, log);

  return {
    ...queryable((query) => connector.eitherWay(() => pool.query(query)), unstorable),
    url,
    listen: listener.listen,
    cutRunningQueries: () => inUse.forEach((client) => client.connection.stream.destroy()),

    async transaction(work, { snapshot, signal } = {}) {
      signal?.throwIfAborted();
      const client = await borrow();
      const abort = (): void => void client.connection.stream.destroy();
      signal?.addEventListener('abort', abort);
      const ended = new AbortController();
      const session = sessionOn(client, unstorable, ended.signal);
      let reusable = false;
      try {
        await client.query(snapshot ? BEGIN_SNAPSHOT : 'BEGIN');
        if (typeof snapshot === 'string')
          await client.query(`SET TRANSACTION SNAPSHOT ${pg.escapeLiteral(snapshot)}`);
        const result = await work(session);
        await session.idle();
        signal?.throwIfAborted();
        signal?.removeEventListener('abort', abort);
        await commit(client);
        reusable = true;
        return result;
      } catch (error) {
        ended.abort();
        reusable = await rollBack(client, session.idle());
        signal?.throwIfAborted();
        throw error;
      } finally {
        ended.abort();
        signal?.removeEventListener('abort', abort);
        client.release(!reusable);
      }
    },

    async *stream(read) {
      const client = await borrow();
      let reusable = false;
      try {
        await client.query(`${BEGIN_SNAPSHOT} READ ONLY`);
        yield* read(sessionOn(client, unstorable));
        await client.query('COMMIT');
        reusable = true;
      } finally {
        client.release(!reusable);
      }
    },

    async connect() {
      const client = await connector.connect();
      const lost = new AbortController();
      client
        .on('error', (error) => lost.abort(error))
        .on('end', () => lost.abort(new Error('The connection ended.')));
      return { ...sessionOn(client, unstorable), client, lost: lost.signal, close: () => client.end() };
    },

    async close() {
      await listener.stop();
      await pool.end();
    },
  };
}

async function commit(client: pg.PoolClient): Promise<void> {
  try {
    await client.query('COMMIT');
  } catch (error) {
    // Classes 08 and 57 report a connection or server going down, which can also happen after the commit.
    const refused = error instanceof pg.DatabaseError && !/^(08|57)/.test(error.code ?? '');
    throw refused ? error : new CommitUnknown(error);
  }
}

const ROLLBACK_TIMEOUT_MS = 1_000;

/** False when the connection is broken, or stuck in a COPY that its reader left. */
async function rollBack(client: pg.PoolClient, idle: Promise<void>): Promise<boolean> {
  const timer = setTimeout(() => client.connection.stream.destroy(), ROLLBACK_TIMEOUT_MS);
  try {
    await idle;
    await client.query('ROLLBACK');
    return true;
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
  }
}

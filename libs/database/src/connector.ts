import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { findUnstorable } from './encoding';
import { sqlStateOf } from './errors';
import { waysToConnect } from './tls';

const CONNECT_TIMEOUT_MS = 60_000;
const KEEP_ALIVE_MS = 10_000;
const NOT_IN_PG_HBA = '28000';

// Canonical values must not depend on the server's defaults. Its timeouts are meant for the application's short
// work, and would end a long import or the idle connection that holds its lock. Older servers lack some of them.
// The keep-alives free the locks of a host that vanished.
const SESSION_SETTINGS = `
  SELECT set_config(name, '0', false)
  FROM unnest('{statement_timeout, lock_timeout, transaction_timeout, idle_session_timeout,
                idle_in_transaction_session_timeout}'::text[]) AS name
  WHERE current_setting(name, true) <> '0';
  SET datestyle = 'ISO, YMD'; SET timezone = 'UTC'; SET jit = off; SET extra_float_digits = 1;
  SET default_transaction_isolation = 'read committed';
  SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3`;

/** Makes every connection to one database, in the pool or outside it. */
export interface Connector {
  poolConfig: pg.PoolConfig;
  /** Where `sslmode` allows two ways and the server turns one down, runs `connect` again with the other. */
  eitherWay<T>(connect: () => Promise<T>): Promise<T>;
  /** A connection of the caller's own. */
  connect(): Promise<pg.Client>;
  unstorable(): RegExp | undefined;
}

// pg gives this error no code.
const lacksTls = (error: unknown): boolean =>
  error instanceof Error && error.message === 'The server does not support SSL connections';
const isTurnedDown = (error: unknown): boolean => lacksTls(error) || sqlStateOf(error) === NOT_IN_PG_HBA;

export function openConnector(url: string): Connector {
  const ways = waysToConnect(url);
  let [way] = ways;
  let examined: Promise<void> | undefined;
  let unstorable: RegExp | undefined;

  class Client extends pg.Client {
    constructor() {
      super({
        ...way,
        fallback_application_name: 'feedwright',
        connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
        keepAlive: true,
        keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
      });
      // A connection that breaks between two queries reports it here, and fails the next one.
      this.on('error', () => undefined);
    }
  }

  async function eitherWay<T>(connect: () => Promise<T>): Promise<T> {
    const tried = way;
    try {
      return await connect();
    } catch (first) {
      const other = ways.find((candidate) => candidate !== tried);
      if (!other || !isTurnedDown(first)) throw first;
      way = other;
      return connect().catch((second: unknown) => {
        if (!isTurnedDown(second)) throw second;
        way = tried;
        throw lacksTls(first) ? second : first;
      });
    }
  }

  const connectBare = (): Promise<pg.Client> =>
    eitherWay(async () => {
      const client = new Client();
      await client.connect();
      return client;
    });

  async function examine(client: pg.ClientBase): Promise<void> {
    await requireOwnSessions(client, connectBare);
    unstorable = await findUnstorable(client);
  }

  // The check comes first: through a pooler in transaction mode, the settings would reach other programs.
  async function prepare(client: pg.ClientBase): Promise<void> {
    await (examined ??= examine(client).catch((error: unknown) => {
      examined = undefined;
      throw error;
    }));
    await client.query(SESSION_SETTINGS);
  }

  return {
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg-pool awaits it; its types lag
    poolConfig: { Client, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, onConnect: prepare },
    eitherWay,
    unstorable: () => unstorable,
    async connect() {
      const client = await connectBare();
      await prepare(client).catch(async (error: unknown) => {
        await client.end();
        throw error;
      });
      return client;
    },
  };
}

/** Session locks, LISTEN and prepared statements need each connection to stay with one session of the server. */
async function requireOwnSessions(first: pg.ClientBase, connect: () => Promise<pg.Client>): Promise<void> {
  // A pooler greets its clients with a process id of its own making.
  const { rows } = await first.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
  if ('processID' in first && first.processID === rows[0]?.pid) return;

  const second = await connect();
  try {
    const marked = [first, second].map((client) => ({ client, mark: randomUUID() }));
    for (const { client, mark } of marked) await client.query(`SET feedwright.session = '${mark}'`);
    // In reverse, which shows it whether the pooler hands out its newest session or each in turn.
    for (const { client, mark } of marked.reverse()) {
      const found = await client.query(
        `SELECT WHERE current_setting('feedwright.session', true) = '${mark}'`,
      );
      if (found.rowCount === 0) {
        throw new Error(
          'It is behind a pooler in transaction or statement mode, where session locks and LISTEN do not work. ' +
            'Connect to PostgreSQL directly, or through a pool in session mode (PgBouncer: pool_mode = session).',
        );
      }
    }
  } finally {
    await second.end();
  }
}

import type pg from 'pg';
import { openCluster, urlOf, type Cluster } from './cluster';
import { runningServer, startServer, stopServer, type PostgresServer } from './server';

export { PrivateDatabaseError } from './programs';

export interface PrivateDatabase {
  /** Holds the password. It stays the same from one start to the next, unless its port is taken. */
  url: string;
  /** Stops the server if no other command is using it. */
  release(): Promise<void>;
}

// Each command holds this lock shared. It ends with the connection, so a killed command counts as gone.
const USERS_LOCK = `hashtextextended('feedwright private database', 0)`;
const JOIN = `SELECT pg_advisory_lock_shared(${USERS_LOCK})`;
const LEAVE = `SELECT pg_advisory_unlock_shared(${USERS_LOCK})`;
const IS_LAST = `SELECT pg_try_advisory_lock(${USERS_LOCK}) AS last`;
const CONNECT_TIMEOUT_MS = 10_000;

interface Lease {
  url: string;
  client: pg.Client;
}

/** The PostgreSQL cluster in `home`: made, started or joined, as need be. */
export async function startPrivateDatabase(home: string, onSpawn?: () => void): Promise<PrivateDatabase> {
  const cluster = await openCluster(home);
  let released: Promise<void> | undefined;

  async function hold(): Promise<Lease> {
    const held = await startServer(cluster, (server) => join(cluster, server), {}, onSpawn);
    // After a crash of the server, this starts it again and keeps others from stopping it.
    held.client.once('end', () => {
      if (!released) lease = hold().catch(() => held);
    });
    return held;
  }

  let lease = hold();
  return {
    url: (await lease).url,
    release: () => (released ??= lease.then((held) => leave(cluster, held))),
  };
}

async function join(cluster: Cluster, server: PostgresServer): Promise<Lease | undefined> {
  const url = urlOf(cluster, server.port);
  // Not loaded before the server has been spawned, so that the two overlap.
  const { Client } = await import('pg');
  const client = new Client({
    connectionString: url,
    ssl: false,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  }).on('error', () => undefined);
  try {
    await client.connect();
    await client.query(JOIN);
    // The lock may have come from the last user, whose session ended because it is stopping the server.
    if ((await runningServer(cluster))?.status === 'ready') return { url, client };
  } catch {
    // The server is stopping or has died. The caller tries again, and reports it if that lasts.
  }
  await client.end();
  return undefined;
}

async function leave(cluster: Cluster, { client }: Lease): Promise<void> {
  const last = await client
    .query(LEAVE)
    .then(() => client.query<{ last: boolean }>(IS_LAST))
    .then(({ rows }) => rows[0]?.last)
    .catch(() => false);
  // The lock is kept until the server is down, so that no command joins in between.
  if (last) await stopServer(cluster);
  await client.end();
}

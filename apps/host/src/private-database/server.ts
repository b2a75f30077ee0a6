import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isAlive, ownerOf, spawnIn } from './account';
import { failure, type Cluster } from './cluster';
import { findServer } from './programs';

export interface PostgresServer {
  pid: number;
  port: number;
  status: string | undefined;
}

const SETTINGS = {
  listen_addresses: '127.0.0.1',
  // A socket's path may have only about 100 bytes, and many drivers cannot use one.
  unix_socket_directories: '',
  max_connections: 300,
  shared_buffers: '256MB',
  work_mem: '64MB',
  maintenance_work_mem: '256MB',
  random_page_cost: 1.1,
  wal_level: 'minimal',
  max_wal_senders: 0,
  wal_init_zero: 'off',
  wal_buffers: '16MB',
  max_wal_size: '4GB',
  checkpoint_timeout: '15min',
  // The server often lives for less than the default minute.
  autovacuum_naptime: '10s',
  // A container's /dev/shm is too small for a parallel join.
  dynamic_shared_memory_type: 'sysv',
  // Ends the query of a command that was killed, and so frees its locks.
  client_connection_check_interval: '1s',
  // Errors quote values.
  log_min_messages: 'fatal',
  log_min_error_statement: 'panic',
  log_error_verbosity: 'terse',
};

// Below the ports that the system gives to outgoing connections.
const PORTS = { first: 20_000, count: 12_000 };
const POLL_MS = 3;
const RESPAWN_MS = 100;
/** Covers the time that a killed server's backends take to leave. */
const REFUSED_MS_MAX = 5_000;

/** What PostgreSQL's own lock file says, if the process that wrote it is alive. */
export async function runningServer({ folder }: Cluster): Promise<PostgresServer | undefined> {
  const lockFile = await readFile(join(folder, 'data', 'postmaster.pid'), 'utf8').catch(() => '');
  const [pid, , , port, , , , status] = lockFile.split('\n');
  if (!(Number(pid) > 0 && isAlive(Number(pid)))) return undefined;
  return { pid: Number(pid), port: Number(port), status: status?.trim() };
}

/**
 * Starts the server unless it runs, and gives the first answer of `enter`. PostgreSQL's lock file settles
 * who starts it: of two commands that try at once, one fails and uses the other's.
 */
export async function startServer<T>(
  cluster: Cluster,
  enter: (server: PostgresServer) => Promise<T | undefined>,
  overrides: Record<string, string | number> = {},
  onSpawn?: () => void,
): Promise<T> {
  let child: ChildProcess | undefined;
  let spawnedAt = 0;
  let progressAt = Date.now();
  for (; ; await setTimeout(POLL_MS)) {
    const server = await runningServer(cluster);
    const entered = server?.status === 'ready' ? await enter(server) : undefined;
    if (entered !== undefined) return entered;

    const ownIsRunning = child?.exitCode === null && child.signalCode === null;
    if (server && server.status !== 'ready') progressAt = Date.now();
    if (child && Date.now() - progressAt > REFUSED_MS_MAX && (server || !ownIsRunning))
      throw await failure('started', cluster.logFile);
    if (ownIsRunning || Date.now() - spawnedAt < RESPAWN_MS) continue;
    child = await spawnServer(cluster, overrides);
    spawnedAt = Date.now();
    onSpawn?.();
  }
}

async function spawnServer(cluster: Cluster, overrides: object): Promise<ChildProcess> {
  const major = Number(await readFile(join(cluster.folder, 'data', 'PG_VERSION'), 'utf8'));
  const postgres = join(await findServer(ownerOf(cluster.folder), major), 'postgres');
  const settings = Object.entries({ ...SETTINGS, ...overrides, port: await freePort(cluster) });
  const child = spawnIn(cluster, postgres, (folder) => [
    '-D',
    `${folder}/data`,
    ...settings.map(([name, value]) => `--${name}=${value}`),
  ]);
  await once(child, 'spawn');
  child.unref();
  return child;
}

/** The same port each time unless it is taken, so that an application can keep the URL. */
async function freePort({ password }: Cluster): Promise<number> {
  for (let offset = parseInt(password.slice(0, 4), 16); ; offset++) {
    const port = PORTS.first + (offset % PORTS.count);
    const probe = createServer().listen(port, '127.0.0.1');
    try {
      await once(probe, 'listening');
      await once(probe.close(), 'close');
      return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
}

/** A fast shutdown: sessions end, and a checkpoint is written. */
export async function stopServer(cluster: Cluster): Promise<void> {
  const server = await runningServer(cluster);
  if (!server) return;
  process.kill(server.pid, 'SIGINT');
  while ((await runningServer(cluster))?.pid === server.pid) await setTimeout(POLL_MS);
}

import { execFile } from 'node:child_process';
import { cp, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { openCluster, urlOf, type Cluster } from '../../apps/host/src/private-database/cluster';
import { runningServer, startServer, stopServer } from '../../apps/host/src/private-database/server';
import { runPostgresProgram } from './backup';
import { until } from './until';

type Settings = Record<string, string | number>;

const newHome = () => mkdtemp(join(tmpdir(), 'feedwright-postgres-'));

/** A PostgreSQL of one's own, whose superuser connects over TCP with a password. */
export async function startPostgres(settings: Settings = {}) {
  return startIn(await newHome(), settings);
}

const RECOVERIES = {
  standby: { signal: 'standby.signal', settings: (url: string) => `primary_conninfo = '${url}'` },
  'point-in-time': {
    signal: 'recovery.signal',
    settings: () =>
      `restore_command = 'false'\nrecovery_target = immediate\nrecovery_target_action = promote`,
  },
};

/** Copies a running server's files into a new home, from which they will recover in this way. */
async function baseBackup({ folder }: Cluster, url: string, recovery: keyof typeof RECOVERIES) {
  const home = await newHome();
  const [copy, data] = [join(home, 'database'), join(home, 'database', 'data')];
  await cp(join(folder, 'password'), join(copy, 'password'));
  await runPostgresProgram('pg_basebackup', ['--checkpoint=fast', '--no-sync', '-D', data, '-d', url]);
  await writeFile(join(data, RECOVERIES[recovery].signal), '');
  await writeFile(join(data, 'postgresql.auto.conf'), `${RECOVERIES[recovery].settings(url)}\n`);
  const { uid, gid } = await stat(folder);
  await promisify(execFile)('chown', ['-R', `${uid}:${gid}`, copy]);
  return home;
}

async function startIn(home: string, settings: Settings) {
  const cluster = await openCluster(home);
  const start = () => startServer(cluster, async ({ port }) => urlOf(cluster, port), settings);

  async function kill() {
    const server = await runningServer(cluster);
    if (server) process.kill(server.pid, 'SIGKILL');
    await until(async () => !(await runningServer(cluster)), 'PostgreSQL to die');
  }

  const url = await start();
  return {
    url,
    kill,
    /** Needs `wal_level: replica`. A point in time answers no connection until it has been reached. */
    async clone(recovery: keyof typeof RECOVERIES): Promise<{ url: string; stop(): Promise<void> }> {
      const hot_standby = recovery === 'standby' ? 'on' : 'off';
      return startIn(await baseBackup(cluster, url, recovery), { ...settings, hot_standby });
    },
    /** Kills it if it runs, and starts it on the same port, which recovers from the crash. */
    async restart() {
      await kill();
      await start();
    },
    /** Also deletes the data. */
    async stop() {
      await stopServer(cluster);
      await rm(home, { recursive: true });
    },
  };
}

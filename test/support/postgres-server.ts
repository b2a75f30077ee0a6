import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openCluster, urlOf } from '../../apps/host/src/private-database/cluster';
import { runningServer, startServer, stopServer } from '../../apps/host/src/private-database/server';
import { until } from './until';

/** A PostgreSQL of one's own, whose superuser connects over TCP with a password. */
export async function startPostgres(settings: Record<string, string | number> = {}) {
  const home = await mkdtemp(join(tmpdir(), 'feedwright-postgres-'));
  const cluster = await openCluster(home);
  const start = () => startServer(cluster, async ({ port }) => urlOf(cluster, port), settings);

  async function kill() {
    const server = await runningServer(cluster);
    if (server) process.kill(server.pid, 'SIGKILL');
    await until(async () => !(await runningServer(cluster)), 'PostgreSQL to die');
  }

  return {
    url: await start(),
    kill,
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

import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createClient } from '@feedwright/client';
import { nodeTransport } from '@feedwright/client/node';
import { SERVICES } from '@feedwright/host';
import { startCli } from './cli';
import { until } from './until';

const RESTART_MS = 200;
const START_MS_MAX = 180_000;

/** One process, started again whenever it ends, as an orchestrator would. Its folder and log are its own. */
function supervise(service: string, name: string, folder: string, env: Record<string, string>) {
  const cwd = join(folder, name);
  mkdirSync(cwd);
  const ownEnv = { ...env, PGAPPNAME: name, FEEDWRIGHT_HOME: cwd, TMPDIR: cwd };
  const args = ['serve', '--json', '--only', service, '--port', '0'];
  let running: ReturnType<typeof startCli>;
  let wanted = true;
  /** Exits that nobody asked for, after it had started. */
  let crashes = 0;
  const url = (): string | undefined =>
    running.child.killed || running.child.exitCode !== null || !running.stdout.endsWith('\n')
      ? undefined
      : JSON.parse(running.stdout).url;

  const ended = (async () => {
    while (wanted) {
      running = startCli(args, { cwd, env: ownEnv });
      running.child.stderr.on('data', (text) => appendFileSync(join(folder, `${name}.log`), text));
      const { stdout, status } = await running.ended;
      if (!running.child.killed && stdout.includes('"services"')) crashes++;
      if (!wanted) return status;
      await setTimeout(RESTART_MS);
    }
  })();

  return {
    service,
    name,
    url,
    crashes: () => crashes,
    kill: () => running.stop('SIGKILL'),
    /** Gives the exit status. */
    stop(signal: NodeJS.Signals) {
      wanted = false;
      running.child.kill(signal);
      return ended;
    },
  };
}

/** Two copies of every service, each a process of its own. */
export function startFleet(folder: string, env: Record<string, string>) {
  const unlimited = { ...env, FEEDWRIGHT_REQUESTS_PER_MINUTE: '1000000' };
  const members = SERVICES.flatMap((service) =>
    [1, 2].map((copy) => supervise(service, `${service}-${copy}`, folder, unlimited)),
  );
  let requests = 0;
  return {
    members,
    ready: () => until(() => members.every(({ url }) => url()), 'every service', START_MS_MAX),
    /** A client of each running API in turn, as behind a load balancer. */
    api(token: string) {
      const urls = members.flatMap(({ service, url }) => (service === 'api' && url()) || []);
      if (urls.length === 0) throw new Error('No API is running.');
      return createClient({ url: urls[requests++ % urls.length]!, token, transport: nodeTransport });
    },
    stop: (signal: NodeJS.Signals) => Promise.all(members.map((member) => member.stop(signal))),
  };
}

import { userInfo } from 'node:os';
import { firstSignIn, newSecret } from '@feedwright/access';
import { openMetrics, startApi, startProbes, type Metrics, type Server } from '@feedwright/api';
import { createClient, type Client, type ClientOptions } from '@feedwright/client';
import { importsPastTheirTime } from '@feedwright/journal';
import { startRelay, type Relay } from '@feedwright/relay';
import { codeOf } from '@feedwright/runtime';
import type { Logger } from 'pino';
import { openHandover } from './handover';
import { openLog } from './log';
import { Parts, unlessAborted } from './parts';
import { peersOf } from './peers';
import type { DatabaseLease } from './place';
import { openResources, type Resources } from './resources';
import type { ServiceName } from './services';
import type { Settings } from './settings';
import { StartFailure } from './start-failure';
import { startWorkers, type Chore } from './workers';

const STOP_PATIENCE_MS = 1_000;

export interface HostOptions {
  services: readonly ServiceName[];
  /** Those of the reconciler's chores that run even without it. */
  chores?: readonly Chore[];
  /** Starts a reader while the file is still being sent. */
  expectsFile?: boolean;
  /** For a process that others reach. Without the API and without a port it does not listen. */
  serve?: { address?: string; port?: number };
  /** Gives up starting, and stops what has started. */
  signal?: AbortSignal;
  log?: Logger;
  /** `locateDatabase`, if the caller has begun it. The host releases it. */
  lease?: Promise<DatabaseLease>;
}

export interface Host extends Resources {
  migrationsRun: string[];
  /** Where `serve` listens. */
  url?: string;
  /** Opens the API on loopback to one secret that is stored nowhere and ends with the host. */
  operatorAccess(tenant?: string): Promise<Required<ClientOptions>>;
  /** The API as that tenant's operator. */
  client(tenant?: string): Promise<Client>;
  /** A link with a new admin token, unless the tenant has an admin. */
  firstSignInLink(): Promise<string | undefined>;
  /** The ids of the tenant's imports whose effective time has come, and that are not yet applied. */
  dueImports(): Promise<string[]>;
  /** Ends the steps, whose unfinished work rolls back. The API and the relay go on. */
  stopWork(): Promise<void>;
  /** Resolves once the relay has sent all that is committed, or its destination is failing. */
  flush(): Promise<void>;
  /** Ends the steps, flushes and stops. The signal cuts the flush short. */
  finish(signal?: AbortSignal): Promise<void>;
  stop(): Promise<void>;
}

/** The composition root: opens what the settings name, and runs any subset of the services on it. */
export async function startHost(settings: Settings, options: HostOptions): Promise<Host> {
  const parts = new Parts();
  try {
    return await assemble(settings, options, parts);
  } catch (error) {
    await parts.stop().catch(() => undefined);
    throw error;
  }
}

async function assemble(settings: Settings, options: HostOptions, parts: Parts): Promise<Host> {
  const { services, serve, signal } = options;
  const log = options.log ?? openLog(settings.logLevel ?? (serve ? 'info' : 'silent'));
  const { resources, migrationsRun } = await openResources(settings, { ...options, log, parts });
  signal?.throwIfAborted();

  const listens = serve && (services.includes('api') || serve.port !== undefined);
  const metrics = listens ? await openMetrics(resources) : undefined;
  let relay: Relay | undefined;
  if (services.includes('relay')) {
    relay = await startRelay({ ...resources, kafka: settings.kafka, settings: settings.relay });
    parts.onStop(relay.stop);
  }
  const work = new Parts();
  async function stopWork(): Promise<void> {
    // A step cannot see that it should stop while its query is long, or waits for somebody's lock.
    const impatience = setInterval(resources.database.cutRunningQueries, STOP_PATIENCE_MS);
    await work.stop().finally(() => clearInterval(impatience));
  }
  parts.onStop(stopWork);
  await startWorkers(options, resources, metrics, work);
  signal?.throwIfAborted();

  // Last to start and first to stop, so that a process that answers is one that works.
  const server = metrics && (await listen(settings, options, resources, metrics));
  if (server) parts.onStop(server.stop);

  async function operatorAccess(tenant = settings.tenant): Promise<Required<ClientOptions>> {
    const secret = newSecret();
    const { transport, handedOver } = openHandover();
    const { url, stop } = await startApi({
      ...resources,
      peers: peersOf(resources),
      handedOver,
      operator: { secret, tenant, name: operatorName() },
    });
    parts.onStop(stop);
    return { url, token: secret, transport };
  }

  const flush = async (): Promise<void> => relay?.flush();

  async function finish(until?: AbortSignal): Promise<void> {
    try {
      await stopWork();
      // Its workers take a while to give their memory back, and stopping waits for that.
      void resources.workerPool.close();
      await unlessAborted(flush(), until);
    } finally {
      await parts.stop();
    }
  }

  return {
    ...resources,
    migrationsRun,
    url: server?.url,
    operatorAccess,
    client: async (tenant) => createClient(await operatorAccess(tenant)),
    async firstSignInLink() {
      const token = await firstSignIn(resources.database, settings.tenant);
      return token && `${server?.url}/#token=${token}`;
    },
    dueImports: () => importsPastTheirTime(resources.database, settings.tenant, new Date()),
    stopWork,
    flush,
    finish,
    stop: () => parts.stop(),
  };
}

async function listen(
  { requestsPerMinute }: Settings,
  { services, serve }: HostOptions,
  resources: Resources,
  metrics: Metrics,
): Promise<Server> {
  const options = {
    ...resources,
    metrics,
    host: serve?.address,
    port: serve?.port,
    readiness: { bus: resources.bus.check },
  };
  try {
    return await (services.includes('api')
      ? startApi({ ...options, peers: peersOf(resources), site: true, requestsPerMinute })
      : startProbes(options));
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE') throw error;
    throw new StartFailure('port.taken', `Port ${serve?.port} is in use. Choose another with --port.`);
  }
}

/** History says who acted. A container may run under a user id that has no name. */
function operatorName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    return undefined;
  }
}

import { setMaxListeners } from 'node:events';
import { openImportWatcher, type Resources } from '@feedwright/commands';
import { authenticator, type OperatorCredential } from './authenticate';
import { addProbes, type ProbeOptions } from './probes';
import { addRoutes, type Serving } from './routes';
import { createApp, listen, type Server } from './server';

export interface ApiOptions extends Resources, ProbeOptions, Pick<Serving, 'handedOver'> {
  operator?: OperatorCredential;
  /** For a server that others reach: the console, the API's description and its page, and rate limits. */
  site?: boolean;
  /** For each token, with `site`. */
  requestsPerMinute?: number;
}

export async function startApi(options: ApiOptions): Promise<Server> {
  const { operator, handedOver, site, requestsPerMinute, ...resources } = options;
  const { database, log } = resources;
  const app = createApp(log);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);

  addProbes(app, options);
  if (site) await (await import('./site')).addSite(app);
  const limitRate = site
    ? await (await import('./rate-limit')).rateLimiter(app, requestsPerMinute)
    : undefined;
  const watcher = openImportWatcher(database, log);
  addRoutes(app, {
    resources: { ...resources, watcher },
    authenticate: authenticator(database, operator),
    limitRate,
    handedOver,
    stopping: stopping.signal,
  });

  const server = await listen(app, options).catch(async (error: unknown) => {
    await watcher.stop();
    throw error;
  });
  return {
    url: server.url,
    async stop() {
      stopping.abort();
      await Promise.all([server.stop(), watcher.stop()]);
    },
  };
}

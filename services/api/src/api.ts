import { setMaxListeners } from 'node:events';
import type { Resources } from './commands/command';
import { openImportWatcher } from './commands/imports/watcher';
import { authenticator, type OperatorCredential } from './http/authenticate';
import { addRoutes, type Serving } from './http/routes';
import { createApp, listen, type Server } from './http/server';
import { addProbes, type ProbeOptions } from './monitoring/probes';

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
  if (site) await (await import('./http/site')).addSite(app);
  const limitRate = site
    ? await (await import('./http/rate-limit')).rateLimiter(app, requestsPerMinute)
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

import { setTimeout } from 'node:timers/promises';
import type { Database } from '@feedwright/database';
import type { FastifyInstance } from 'fastify';
import { createApp, listen, type Server, type ServerOptions } from '../http/server';
import type { Metrics } from './metrics';

export interface ProbeOptions extends ServerOptions {
  database: Database;
  metrics?: Metrics;
  /** Beside the database. Each rejects while its part cannot work. */
  readiness?: Record<string, () => Promise<unknown>>;
}

const CHECK_TIMEOUT_MS = 2_000;

/** They need no token, so they name no tenant, feed or cause. */
export function addProbes(app: FastifyInstance, { database, metrics, readiness, log }: ProbeOptions): void {
  const checks = Object.entries({ database: () => database.run('SELECT'), ...readiness });

  async function passes(name: string, check: () => Promise<unknown>): Promise<boolean> {
    try {
      return await Promise.race([
        check().then(() => true),
        setTimeout(CHECK_TIMEOUT_MS, false, { ref: false }),
      ]);
    } catch (error) {
      log.warn({ err: error, check: name }, 'not ready');
      return false;
    }
  }

  app.get('/healthz', async () => ({ status: 'ok' }));
  app.get('/readyz', async (_request, reply) => {
    const results = await Promise.all(
      checks.map(async ([name, check]) => ((await passes(name, check)) ? [] : [name])),
    );
    const failing = results.flat();
    return failing.length === 0
      ? { status: 'ok' }
      : reply.status(503).send({ status: 'unavailable', failing });
  });
  if (metrics)
    app.get('/metrics', async (_request, reply) =>
      reply.type(metrics.contentType).send(await metrics.render()),
    );
}

/** Health, readiness and metrics for a process that runs no API. */
export function startProbes(options: ProbeOptions): Promise<Server> {
  const app = createApp(options.log);
  addProbes(app, options);
  return listen(app, options);
}

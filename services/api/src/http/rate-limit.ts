import rateLimit from '@fastify/rate-limit';
import { Refusal } from '@feedwright/contracts';
import type { FastifyInstance } from 'fastify';
import type { Serving } from './routes';

const REQUESTS_PER_MINUTE = 12_000;

/** Counts each token on its own, and requests without a valid one by their address. */
export async function rateLimiter(
  app: FastifyInstance,
  max = REQUESTS_PER_MINUTE,
): Promise<Serving['limitRate']> {
  await app.register(rateLimit, { global: false });
  const count = app.createRateLimit({
    max,
    timeWindow: 60_000,
    keyGenerator: ({ caller, ip }) => (caller ? (caller.actor.tokenId ?? caller.role) : ip),
  });
  return async (request, reply) => {
    const usage = await count(request);
    if (usage.isAllowed || !usage.isExceeded) return;
    reply.header('retry-after', usage.ttlInSeconds);
    throw new Refusal(
      'request.too_many',
      `More than ${max} requests in a minute. Try again in ${usage.ttlInSeconds} s.`,
    );
  };
}

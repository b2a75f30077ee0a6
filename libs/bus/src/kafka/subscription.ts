import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { backoffMs, type Running } from '@feedwright/runtime';
import type { Logger } from 'pino';
import { KafkaUnavailable } from './client';
import { Member, type Subscription } from './member';
import type { KafkaSettings } from './settings';

const REJOIN_BACKOFF = { firstMs: 100, maxMs: 2_000 };
/** A coordinator that is loading or moving refuses a few joins as a matter of course. */
const QUIET_FAILURES_MAX = 4;
const FIRST_JOIN_FAILURES_MAX = 10;

/** Resolves on the first join. From then on it joins again after every failure, until it is stopped. */
export function stayInGroup(
  subscription: Subscription,
  settings: KafkaSettings,
  log: Logger,
): Promise<Running> {
  const { groupId, handlers } = subscription;
  const stopping = new AbortController();
  let hasJoined = false;
  let failures = 0;

  async function stayOnce(onJoin: () => void): Promise<void> {
    const member = new Member(subscription, settings, log);
    const ended = new AbortController();
    try {
      await Promise.race([member.consume(onJoin), once(stopping.signal, 'abort', { signal: ended.signal })]);
      await member.drain();
    } finally {
      ended.abort();
      await member.leave();
    }
  }

  async function stay(onJoin: () => void): Promise<void> {
    while (!stopping.signal.aborted) {
      try {
        await stayOnce(onJoin);
      } catch (error) {
        failures += 1;
        if (!hasJoined && failures >= FIRST_JOIN_FAILURES_MAX) throw new KafkaUnavailable(settings, error);
        log[failures > QUIET_FAILURES_MAX ? 'warn' : 'debug'](
          { err: error, groupId },
          'joining the group again',
        );
        const delayMs = backoffMs(failures - 1, REJOIN_BACKOFF);
        await setTimeout(delayMs, undefined, { signal: stopping.signal }).catch(() => undefined);
      }
    }
    await handlers.allFinished();
  }

  return new Promise((resolve, reject) => {
    const stopped = stay(() => {
      hasJoined = true;
      failures = 0;
      resolve({
        stop() {
          stopping.abort();
          return stopped;
        },
      });
    }).catch(reject);
  });
}

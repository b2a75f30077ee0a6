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

/** Joining proves little, since the first fetch may fail again. A member that stays this long is working. */
const STEADY_MS = 3_000;

export interface Membership extends Running {
  /** Why it keeps failing, if it does. */
  failure(): unknown;
}

/** Resolves on the first join. From then on it joins again after every failure, until it is stopped. */
export function stayInGroup(
  subscription: Subscription,
  settings: KafkaSettings,
  log: Logger,
): Promise<Membership> {
  const { groupId, handlers } = subscription;
  const stopping = new AbortController();
  let hasJoined = false;
  let failures = 0;
  let lastError: unknown;

  async function stayOnce(onJoin: () => void): Promise<void> {
    const member = new Member(subscription, settings, log);
    const ended = new AbortController();
    const joined = (): void => {
      onJoin();
      setTimeout(STEADY_MS, undefined, { signal: ended.signal }).then(
        () => (failures = 0),
        () => undefined,
      );
    };
    try {
      await Promise.race([member.consume(joined), once(stopping.signal, 'abort', { signal: ended.signal })]);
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
        [failures, lastError] = [failures + 1, error];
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
      if (!hasJoined) failures = 0;
      hasJoined = true;
      resolve({
        failure: () => (failures > QUIET_FAILURES_MAX ? lastError : undefined),
        stop() {
          stopping.abort();
          return stopped;
        },
      });
    }).catch(reject);
  });
}

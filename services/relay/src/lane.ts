import { EventEmitter, once, setMaxListeners } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { openSessionLocks, type Database } from '@feedwright/database';
import { numberOutbox } from '@feedwright/outbox';
import { startLoop, type Loop } from '@feedwright/runtime';
import type { Logger } from 'pino';
import { deliver } from './deliver';
import { destinationsBehind, type Behind } from './destinations';
import type { EventTransport } from './transport';

/** NOTIFY does the waking; this only covers one that was lost. */
const POLL_MS = 10_000;
/** How soon this process takes over from a sender that stops or dies. */
const LOCK_RETRY_MS = 50;
const ERROR_RETRY_MS = 1_000;

export interface Lane extends Loop {
  flush(): Promise<void>;
}

/**
 * Starts a sender for each destination of these transports that is behind. A sender holds its destination's
 * lock only while it has something to send, so an idle or suspended process is in nobody's way.
 */
export function startLane(database: Database, log: Logger, transports: EventTransport[]): Lane {
  const byName = new Map(transports.map((transport) => [transport.name, transport]));
  const locks = openSessionLocks(database);
  const senders = new Map<number, Promise<void>>();
  /** Those that a pass found behind while their sender was at work, which may not have seen the new entries. */
  const passedOver = new Set<number>();
  const notSendableHere = new Set<string>();
  const passes = new EventEmitter().setMaxListeners(0);
  let retryTimer: NodeJS.Timeout | undefined;
  let stopped = false;

  const versionOf = ({ id, version }: Behind): string => `${id} ${version}`;

  async function findBehind(through: number): Promise<Behind[]> {
    for (const transport of transports) await transport.register?.();
    const behind = await destinationsBehind(database, [...byName.keys()], through);
    return behind.filter((destination) => !notSendableHere.has(versionOf(destination)));
  }

  async function send(
    behind: Behind,
    transport: EventTransport,
    through: number,
    stop: AbortSignal,
  ): Promise<void> {
    let pauseMs = LOCK_RETRY_MS;
    let caughtUp = false;
    try {
      await locks.whileHolding(`destination ${behind.id}`, async (lost) => {
        pauseMs = 0;
        const signal = AbortSignal.any([stop, lost]);
        const outcome = await deliver({
          database,
          log,
          transport,
          destinationId: behind.id,
          through,
          signal,
        });
        caughtUp = outcome === 'caught-up';
        if (outcome === 'not-sendable-here') notSendableHere.add(versionOf(behind));
      });
    } catch (error) {
      log.warn({ err: error, transport: transport.name }, 'could not run a sender');
      pauseMs = ERROR_RETRY_MS;
    }
    if (pauseMs > 0) await pause(pauseMs, undefined, { signal: stop }).catch(() => undefined);
    senders.delete(behind.id);
    if (passedOver.delete(behind.id) || !caughtUp) loop.wake();
    else passes.emit('end');
  }

  async function startSenders(stop: AbortSignal): Promise<void> {
    setMaxListeners(0, stop);
    const through = await numberOutbox(database);
    let soonestRetryMs = POLL_MS;
    for (const behind of await findBehind(through)) {
      const transport = byName.get(behind.transport);
      if (!transport) continue;
      if (senders.has(behind.id)) passedOver.add(behind.id);
      else if (behind.waitMs > 0) soonestRetryMs = Math.min(soonestRetryMs, behind.waitMs);
      else senders.set(behind.id, send(behind, transport, through, stop));
    }
    clearTimeout(retryTimer);
    if (soonestRetryMs < POLL_MS) retryTimer = setTimeout(loop.wake, Math.ceil(soonestRetryMs));
  }

  const loop = startLoop({ name: 'relay', intervalMs: POLL_MS, log }, (stop) =>
    startSenders(stop).finally(() => passes.emit('end')),
  );

  return {
    wake: loop.wake,

    async flush() {
      const through = await numberOutbox(database);
      const failing = new Set<number>();
      loop.wake();
      while (!stopped) {
        const nextPass = once(passes, 'end');
        const behind = await findBehind(through);
        for (const { id, waitMs } of behind) if (waitMs > 0) failing.add(id);
        if (behind.every(({ id }) => failing.has(id))) return;
        await nextPass;
      }
    },

    async stop() {
      stopped = true;
      await loop.stop();
      clearTimeout(retryTimer);
      await Promise.all(senders.values());
      passes.emit('end');
      await locks.close();
      for (const transport of transports) await transport.close?.();
    },
  };
}

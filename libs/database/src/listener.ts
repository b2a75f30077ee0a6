import { startLoop, type Loop, type Running } from '@feedwright/runtime';
import pg from 'pg';
import type { Logger } from 'pino';

/**
 * Calls `hear` with the payload of each NOTIFY, and with nothing after a reconnection, when some may have
 * been missed. Resolves once it is listening.
 */
export type Listen = (channel: string, hear: (payload?: string) => void) => Promise<Running>;

const RECONNECT_MS_MAX = 2_000;

/** One connection for all channels, opened on first use. */
export function startListener(open: () => Promise<pg.Client>, log: Logger): Running & { listen: Listen } {
  const hearers = new Map<string, Set<(payload?: string) => void>>();
  const listening = new Set<string>();
  const waiting: (() => void)[] = [];
  let client: pg.Client | undefined;
  let loop: Loop | undefined;

  async function connect(): Promise<pg.Client> {
    const fresh = await open();
    const forget = (): void => {
      if (client !== fresh) return;
      client = undefined;
      loop?.wake();
    };
    fresh.on('error', forget).on('end', forget);
    fresh.on('notification', ({ channel, payload }) =>
      hearers.get(channel)?.forEach((hear) => hear(payload ?? '')),
    );
    return fresh;
  }

  async function keepListening(): Promise<void> {
    const missed = client ? [] : [...listening];
    if (!client) {
      client = await connect();
      listening.clear();
    }
    const served = waiting.length;
    for (const channel of hearers.keys()) {
      if (!listening.has(channel)) await client.query(`LISTEN ${pg.escapeIdentifier(channel)}`);
      listening.add(channel);
    }
    for (const resolve of waiting.splice(0, served)) resolve();
    for (const channel of missed) hearers.get(channel)?.forEach((hear) => hear());
  }

  return {
    async listen(channel, hear) {
      hearers.set(channel, (hearers.get(channel) ?? new Set()).add(hear));
      await new Promise<void>((resolve) => {
        waiting.push(resolve);
        loop ??= startLoop({ name: 'listen', intervalMs: RECONNECT_MS_MAX, log }, keepListening);
        loop.wake();
      });
      return { stop: async () => void hearers.get(channel)?.delete(hear) };
    },
    async stop() {
      await loop?.stop();
      await client?.end();
    },
  };
}

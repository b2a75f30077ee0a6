import { setTimeout } from 'node:timers/promises';

/** Resolves with the first truthy result of `probe`. */
export async function until<T>(probe: () => T | Promise<T>, what: string, timeoutMs = 60_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const result = await probe();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await setTimeout(20);
  }
}

import type { Logger } from 'pino';
import { backoffMs } from './backoff';

export interface Running {
  stop(): Promise<void>;
}

export interface Loop extends Running {
  /** Asks for a pass now. Calls during a pass lead to one more, so no wake-up is lost. */
  wake(): void;
}

const FIRST_RETRY_MS = 200;

/** Runs `pass` at once, when woken, and every `intervalMs`. A pass that throws is logged and tried again. */
export function startLoop(
  { name, intervalMs, log }: { name: string; intervalMs: number; log: Logger },
  pass: (signal: AbortSignal) => Promise<void>,
): Loop {
  const stopping = new AbortController();
  let woken = false;
  let endWait = (): void => undefined;

  async function run(): Promise<void> {
    for (let failures = 0; !stopping.signal.aborted;) {
      woken = false;
      try {
        await pass(stopping.signal);
        failures = 0;
      } catch (error) {
        failures += 1;
        if (!stopping.signal.aborted) log.warn({ err: error, loop: name }, 'pass failed');
      }
      if (woken && failures === 0) continue;
      await wait(
        failures === 0 ? intervalMs : backoffMs(failures - 1, { firstMs: FIRST_RETRY_MS, maxMs: intervalMs }),
      );
    }
  }

  function wait(delayMs: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, stopping.signal.aborted ? 0 : delayMs);
      endWait = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  const running = run();
  return {
    wake() {
      woken = true;
      endWait();
    },
    async stop() {
      stopping.abort();
      endWait();
      await running;
    },
  };
}

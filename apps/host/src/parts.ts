import type { Running } from '@feedwright/runtime';

/** What has been started, to be stopped in reverse. A part that fails to stop keeps no other running. */
export class Parts implements Running {
  private readonly stages: (() => Promise<unknown>)[] = [];
  private stopping: Promise<void> = Promise.resolve();

  onStop(stop: () => Promise<unknown>): void {
    this.stages.push(stop);
  }

  /** Starts side by side, and later stops side by side. If one fails to start, the others are still stopped. */
  async startAll(starts: Promise<Running>[]): Promise<void> {
    const results = await Promise.allSettled(starts);
    const running = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
    this.onStop(async () => throwFirst(await Promise.allSettled(running.map((part) => part.stop()))));
    throwFirst(results);
  }

  stop(): Promise<void> {
    const run = async (): Promise<void> => {
      const results: PromiseSettledResult<unknown>[] = [];
      for (const stop of this.stages.splice(0).reverse())
        results.push(...(await Promise.allSettled([stop()])));
      throwFirst(results);
    };
    return (this.stopping = this.stopping.then(run, run));
  }
}

function throwFirst(results: PromiseSettledResult<unknown>[]): void {
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

/** Stops waiting when the signal aborts. The work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
  });
}

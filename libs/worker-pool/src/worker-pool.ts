import { rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { openBlobStore, type BlobSettings, type BlobStore } from '@feedwright/blobs';
import { pastLimit, type Limits } from '@feedwright/contracts';
import { makeScratchFolder } from '@feedwright/runtime';
import type { Logger } from 'pino';
import type { NewsOf, Tasks } from './messages';
import { Queue, Scheduler } from './scheduler';
import type { NewsListener } from './worker-process';

const WIDTH_MAX = 8;
const TIMER_MS_MAX = 2 ** 31 - 1;

/** The work on one file. `Known` are the tasks of the service that does it. */
export interface Job<Known extends Tasks> {
  readonly limits: Limits;
  /** How many of its tasks can run at once. */
  readonly width: number;
  run<Name extends keyof Known & string>(
    name: Name,
    input: Parameters<Known[Name]>[0],
    onNews?: (news: NewsOf<Known[Name]>) => void,
  ): ReturnType<Known[Name]>;
  /** Says whether the work ahead is too little to start a second worker for. It still uses those that are running. */
  setLight(isLight: boolean): void;
  /** An empty folder that goes with the job. */
  scratchFolder(): Promise<string>;
}

/** Child processes that read files, so that a bad file fails only its own import. */
export interface WorkerPool {
  blobs(): Promise<BlobStore>;
  /** Runs a job under the time limit. Its tasks end when it does, or when the signal aborts. */
  work<Known extends Tasks, T>(
    signal: AbortSignal | undefined,
    use: (job: Job<Known>) => Promise<T>,
  ): Promise<T>;
  /** Starts a worker before it is needed. */
  warm(): void;
  isWarm(): boolean;
  close(): Promise<void>;
}

export interface PoolOptions {
  blobs: BlobSettings;
  limits: Limits;
  log: Logger;
}

export function openWorkerPool({ blobs, limits, log }: PoolOptions): WorkerPool {
  const width = Math.min(availableParallelism(), WIDTH_MAX);
  const scheduler = new Scheduler({ blobs, limits }, width);
  const jobs = new Set<AbortController>();
  let store: Promise<BlobStore> | undefined;
  let closed = false;

  async function work<Known extends Tasks, T>(
    outer: AbortSignal | undefined,
    use: (job: Job<Known>) => Promise<T>,
  ): Promise<T> {
    if (closed) throw new Error('The reading pool is closed.');
    outer?.throwIfAborted();
    const ending = new AbortController();
    const { signal } = ending;
    const queue = new Queue();
    const follow = (): void => ending.abort(outer?.reason);
    const outOfTime = (): void => ending.abort(pastLimit('readSeconds', limits));
    const deadline = setTimeout(outOfTime, Math.min(limits.readSeconds * 1_000, TIMER_MS_MAX));
    let stopped: Promise<void> | undefined;
    let scratch: Promise<string> | undefined;
    signal.addEventListener('abort', () => void (stopped = scheduler.end(queue, signal.reason)));
    outer?.addEventListener('abort', follow);
    jobs.add(ending);
    async function run(name: string, input: unknown, onNews?: NewsListener): Promise<unknown> {
      signal.throwIfAborted();
      return scheduler.run(queue, { name, input }, onNews);
    }
    try {
      return await use({
        limits,
        width,
        setLight: (isLight) => void (queue.isLight = isLight),
        scratchFolder: () => (scratch ??= makeScratchFolder()),
        // The worker answers with what the task of this name announced and returned.
        run: run as Job<Known>['run'],
      });
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      clearTimeout(deadline);
      outer?.removeEventListener('abort', follow);
      jobs.delete(ending);
      ending.abort();
      await stopped;
      await scratch
        ?.then((folder) => rm(folder, { recursive: true, force: true }))
        .catch((error: unknown) => log.warn({ err: error }, 'A scratch folder could not be removed'));
    }
  }

  return {
    work,
    blobs: () => (store ??= openBlobStore(blobs)),
    warm: () => scheduler.warm(closed ? 0 : 1),
    isWarm: () => scheduler.idleWorkers > 0,
    async close() {
      closed = true;
      for (const job of jobs) job.abort(new Error('The reading pool was closed.'));
      await scheduler.close();
    },
  };
}

import type { Setup, TaskMessage } from './messages';
import { WorkerProcess, type NewsListener } from './worker-process';

/** A file that has waited this long for any worker gets one more, since the others may be on long workbooks. */
const PATIENCE_MS = 150;
const SPARE_WORKERS_MAX = 4;
const SPARE_IDLE_MS = 30_000;

interface Waiting {
  task: TaskMessage;
  onNews?: NewsListener;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

/** The tasks of one file. */
export class Queue {
  readonly waiting: Waiting[] = [];
  readonly running = new Set<WorkerProcess>();
  /** Workers that this file has filled. They serve no other, which its memory would count against. */
  readonly reserved: WorkerProcess[] = [];
  /** No second worker is started for it. */
  isLight = false;
}

/** Shares workers between files: the next free one goes to the file that has fewest, and then in turn. */
export class Scheduler {
  private readonly workers = new Set<WorkerProcess>();
  private readonly idle = new Map<WorkerProcess, NodeJS.Timeout>();
  private readonly queues = new Set<Queue>();
  private impatience: NodeJS.Timeout | undefined;

  constructor(
    private readonly setup: Setup,
    private readonly width: number,
  ) {}

  get idleWorkers(): number {
    return this.idle.size;
  }

  warm(count: number): void {
    while (this.workers.size < count) this.rest(this.spawn());
  }

  run(queue: Queue, task: TaskMessage, onNews?: NewsListener): Promise<unknown> {
    return new Promise((resolve, reject) => {
      queue.waiting.push({ task, onNews, resolve, reject });
      this.queues.add(queue);
      this.dispatch();
    });
  }

  /** Resolves once nothing of this queue runs any more. */
  async end(queue: Queue, reason: unknown): Promise<void> {
    this.queues.delete(queue);
    for (const { reject } of queue.waiting.splice(0)) reject(reason);
    await stopAll([...queue.running, ...queue.reserved]);
  }

  async close(): Promise<void> {
    clearTimeout(this.impatience);
    await stopAll([...this.workers]);
  }

  private dispatch(): void {
    while (this.startOne());
    const starved = (): boolean => [...this.queues].some(({ running }) => running.size === 0);
    if (!starved()) return this.calmDown();
    this.impatience ??= setTimeout(() => {
      this.calmDown();
      if (starved()) this.warm(Math.min(this.workers.size + 1, this.width + SPARE_WORKERS_MAX));
      this.dispatch();
    }, PATIENCE_MS);
  }

  private calmDown(): void {
    clearTimeout(this.impatience);
    this.impatience = undefined;
  }

  private startOne(): boolean {
    for (const queue of [...this.queues].sort((a, b) => a.running.size - b.running.size)) {
      if (queue.running.size >= this.width) return false;
      const worker = queue.reserved.pop() ?? this.takeFree(!queue.isLight || queue.running.size === 0);
      const next = worker && queue.waiting.shift();
      if (!next) continue;
      if (queue.running.size === 0) this.calmDown();
      this.queues.delete(queue);
      if (queue.waiting.length > 0) this.queues.add(queue);
      void this.perform(next, queue, worker);
      return true;
    }
    return false;
  }

  private async perform(
    { task, onNews, resolve }: Waiting,
    queue: Queue,
    worker: WorkerProcess,
  ): Promise<void> {
    queue.running.add(worker);
    const outcome = worker.run(task, onNews);
    await outcome.catch(() => undefined);
    queue.running.delete(worker);
    if (worker.usable && worker.bloated) queue.reserved.push(worker);
    else if (worker.usable) this.rest(worker);
    resolve(outcome);
    this.dispatch();
  }

  /** The worker that was used last has the warmest code. */
  private takeFree(mayStart: boolean): WorkerProcess | undefined {
    const worker = [...this.idle.keys()].findLast(({ usable }) => usable);
    if (!worker) return mayStart && this.workers.size < this.width ? this.spawn() : undefined;
    this.wake(worker);
    return worker;
  }

  private wake(worker: WorkerProcess): void {
    clearTimeout(this.idle.get(worker));
    this.idle.delete(worker);
  }

  private rest(worker: WorkerProcess): void {
    const retireSpare = (): void => {
      if ([...this.workers].filter(({ usable }) => usable).length > this.width) worker.stop();
    };
    this.idle.set(worker, setTimeout(retireSpare, SPARE_IDLE_MS).unref());
  }

  private spawn(): WorkerProcess {
    const worker = new WorkerProcess(this.setup);
    this.workers.add(worker);
    void worker.exited.then(() => {
      this.workers.delete(worker);
      this.wake(worker);
      this.dispatch();
    });
    return worker;
  }
}

async function stopAll(workers: WorkerProcess[]): Promise<void> {
  for (const worker of workers) worker.stop();
  await Promise.all(workers.map(({ exited }) => exited));
}

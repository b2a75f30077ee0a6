import type { Setup, TaskMessage } from '../worker/messages';
import { WorkerProcess } from './worker-process';

/** A file that has waited this long for any worker gets one more, since the others may be on long workbooks. */
const PATIENCE_MS = 150;
const SPARE_WORKERS_MAX = 4;
const SPARE_IDLE_MS = 30_000;

interface Waiting {
  task: TaskMessage;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

/** The tasks of one file. */
export class Queue {
  readonly waiting: Waiting[] = [];
  readonly running = new Set<WorkerProcess>();
}

/** Shares workers between files: the next free one goes to the file that has fewest, and then in turn. */
export class Scheduler {
  private readonly workers = new Set<WorkerProcess>();
  private readonly idle = new Map<WorkerProcess, NodeJS.Timeout | undefined>();
  private readonly queues = new Set<Queue>();
  private impatience: NodeJS.Timeout | undefined;

  constructor(
    private readonly setup: Setup,
    private readonly width: number,
  ) {}

  warm(count: number): void {
    while (this.workers.size < count) this.rest(this.spawn());
  }

  run(queue: Queue, task: TaskMessage): Promise<unknown> {
    return new Promise((resolve, reject) => {
      queue.waiting.push({ task, resolve, reject });
      this.queues.add(queue);
      this.dispatch();
    });
  }

  /** Resolves once nothing of this queue runs any more. */
  async cancel(queue: Queue, reason: unknown): Promise<void> {
    this.queues.delete(queue);
    for (const { reject } of queue.waiting.splice(0)) reject(reason);
    await stopAll(queue.running);
  }

  async close(): Promise<void> {
    clearTimeout(this.impatience);
    await stopAll(this.workers);
  }

  private dispatch(workersMax = this.width): void {
    clearTimeout(this.impatience);
    for (let queue; (queue = this.neediest());) {
      const starved = queue.running.size === 0;
      if (!starved && queue.running.size >= this.width) return;
      const worker = this.takeIdle() ?? (this.workers.size < workersMax ? this.spawn() : undefined);
      if (worker) void this.start(queue, worker);
      else {
        const oneMore = Math.min(this.workers.size + 1, this.width + SPARE_WORKERS_MAX);
        if (starved) this.impatience = setTimeout(() => this.dispatch(oneMore), PATIENCE_MS);
        return;
      }
    }
  }

  private neediest(): Queue | undefined {
    let chosen: Queue | undefined;
    for (const queue of this.queues)
      if (queue.running.size < (chosen?.running.size ?? Infinity)) chosen = queue;
    return chosen;
  }

  private async start(queue: Queue, worker: WorkerProcess): Promise<void> {
    const next = queue.waiting.shift();
    this.queues.delete(queue);
    if (queue.waiting.length > 0) this.queues.add(queue);
    queue.running.add(worker);
    const outcome = next && worker.run(next.task);
    await outcome?.catch(() => undefined);
    queue.running.delete(worker);
    if (worker.usable) this.rest(worker);
    next?.resolve(outcome);
    this.dispatch();
  }

  private takeIdle(): WorkerProcess | undefined {
    const worker = [...this.idle.keys()].findLast(({ usable }) => usable);
    if (worker) this.wake(worker);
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

async function stopAll(workers: Iterable<WorkerProcess>): Promise<void> {
  const stopping = [...workers];
  for (const worker of stopping) worker.stop();
  await Promise.all(stopping.map(({ exited }) => exited));
}

import { fork, type ChildProcess } from 'node:child_process';
import { getHeapStatistics } from 'node:v8';
import { BlobUnreadable } from '@feedwright/blobs';
import { FileRefused, pastLimit } from '@feedwright/contracts';
import { packagePath } from '@feedwright/runtime';
import {
  MEMORY_SIGNAL,
  type Announcement,
  type Outcome,
  type Reply,
  type Setup,
  type TaskMessage,
} from './messages';

/** V8 aborts when its heap is full. */
const OUT_OF_MEMORY: (string | null)[] = [MEMORY_SIGNAL, 'SIGABRT', 'SIGTRAP'];
/** From this limit on, V8 collects garbage no sooner for knowing it. */
const LARGE_HEAP_MB = 2_048;
/** What one job leaves behind is collected late, and would add to all that the next one takes. */
const KEPT_BYTES_MAX = 450 * 2 ** 20;

/** Any flag makes a worker half as slow again to start, and the watchdog keeps the limit without one. */
function heapFlags(memoryMb: number): string[] {
  const defaultServes =
    memoryMb >= LARGE_HEAP_MB && memoryMb * 2 ** 20 <= getHeapStatistics().heap_size_limit;
  return defaultServes ? [] : [`--max-old-space-size=${memoryMb}`];
}

export const workerPath = (): string => packagePath('dist', 'reading-worker.js');

export type NewsListener = (news: unknown) => void;

/** One child process, which does one task at a time. */
export class WorkerProcess {
  readonly exited: Promise<void>;
  /** False once it has ended or been told to. */
  usable = true;
  /** It holds more than half of the memory that it may, or more than is worth keeping. */
  bloated = false;
  private readonly child: ChildProcess;
  private current:
    { resolve(reply: Reply): void; reject(error: Error): void; onNews?: NewsListener } | undefined;

  constructor(private readonly setup: Setup) {
    const { limits, blobs } = setup;
    this.child = fork(workerPath(), {
      execArgv: heapFlags(limits.readerMemoryMb),
      // Node parses every extra certificate as it starts, and a reader of local files makes no connection.
      env: blobs.kind === 'folder' ? { ...process.env, NODE_EXTRA_CA_CERTS: undefined } : undefined,
      serialization: 'advanced',
      // What a library prints about a file may quote its values.
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.child.on('message', (message: Reply | Announcement) =>
      'news' in message ? this.current?.onNews?.(message.news) : this.current?.resolve(message),
    );
    this.exited = new Promise((resolve) => {
      const end = (error: Error): void => {
        this.usable = false;
        this.current?.reject(error);
        resolve();
      };
      this.child.on('error', end);
      this.child.on('exit', (status, signal) =>
        end(
          OUT_OF_MEMORY.includes(signal)
            ? pastLimit('readerMemoryMb', limits)
            : new Error(`A reading worker ended with ${signal ?? `status ${status}`}.`),
        ),
      );
    });
    this.send(setup);
  }

  async run(task: TaskMessage, onNews?: NewsListener): Promise<unknown> {
    if (!this.usable) throw new Error('A reading worker has ended.');
    const { outcome, residentBytes } = await new Promise<Reply>((resolve, reject) => {
      this.current = { resolve, reject, onNews };
      this.send(task);
    });
    this.bloated = residentBytes > Math.min(KEPT_BYTES_MAX, (this.setup.limits.readerMemoryMb * 2 ** 20) / 2);
    return outputOf(outcome);
  }

  stop(): void {
    this.usable = false;
    this.child.kill('SIGKILL');
  }

  private send(message: Setup | TaskMessage): void {
    // If the channel is closed the process has ended, and its exit says why.
    this.child.send?.(message, () => undefined);
  }
}

function outputOf(outcome: Outcome): unknown {
  if ('output' in outcome) return outcome.output;
  if ('refused' in outcome) throw new FileRefused(outcome.refused);
  if ('unreadable' in outcome) throw new BlobUnreadable(outcome.unreadable.key, outcome.unreadable.reason);
  throw Object.assign(outcome.error, { code: outcome.code });
}

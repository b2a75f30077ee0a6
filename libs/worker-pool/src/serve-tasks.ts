import { on } from 'node:events';
import { BlobUnreadable, openBlobStore } from '@feedwright/blobs';
import { FileRefused } from '@feedwright/contracts';
import { guardMemory } from './memory-guard';
import type { Announcement, Outcome, Reply, Setup, TaskMessage, Tasks } from './messages';
import type { Workplace } from './workplace';

function announce(news: unknown): void {
  process.send?.({ news } satisfies Announcement);
}

async function perform(tasks: Tasks, { name, input }: TaskMessage, workplace: Workplace): Promise<Outcome> {
  try {
    const task = tasks[name];
    if (!task) throw new Error(`The worker has no task ${name}.`);
    // The pool's types tie each input to its task's name.
    return { output: await task(input as never, workplace, announce) };
  } catch (error) {
    if (error instanceof FileRefused) return { refused: error.problems };
    if (error instanceof BlobUnreadable) return { unreadable: { key: error.key, reason: error.reason } };
    const failure: NodeJS.ErrnoException = error instanceof Error ? error : new Error(String(error));
    return { error: failure, code: failure.code };
  }
}

/** The life of a worker process: it takes its set-up, and then one task after the other. */
export async function serveTasks(tasks: Tasks): Promise<void> {
  // Ctrl-C reaches the whole process group. The parent decides what becomes of the work.
  process.on('SIGINT', () => undefined);
  process.on('disconnect', () => process.exit());

  let workplace: Workplace | undefined;
  for await (const [message] of on(process, 'message')) {
    if (workplace) {
      const reply: Reply = {
        outcome: await perform(tasks, message, workplace),
        residentBytes: process.memoryUsage.rss(),
      };
      process.send?.(reply);
    } else {
      const { blobs, limits }: Setup = message;
      guardMemory(limits.readerMemoryMb);

      workplace = { blobs: await openBlobStore(blobs), limits };
    }
  }
}

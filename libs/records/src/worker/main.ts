import { on } from 'node:events';
import { BlobUnreadable, openBlobStore } from '@feedwright/blobs';
import { FileRefused } from '@feedwright/contracts';
import { tuneEngine } from '@feedwright/runtime';
import { sharedHasher } from '../store/hash';
import type { Announcement, Outcome, Reply, Setup, TaskMessage } from './messages';
import { TASKS } from './tasks';
import { startWatchdog } from './watchdog';
import type { Workplace } from './workplace';

function announce(news: unknown): void {
  process.send?.({ news } satisfies Announcement);
}

async function perform({ name, input }: TaskMessage, workplace: Workplace): Promise<Outcome> {
  try {
    // The pool's types tie each input to its task's name.
    return { output: await TASKS[name](input as never, workplace, announce) };
  } catch (error) {
    if (error instanceof FileRefused) return { refused: error.problems };
    if (error instanceof BlobUnreadable) return { unreadable: { key: error.key, reason: error.reason } };
    const failure: NodeJS.ErrnoException = error instanceof Error ? error : new Error(String(error));
    return { error: failure, code: failure.code };
  }
}

// Ctrl-C reaches the whole process group. The parent decides what becomes of the work.
process.on('SIGINT', () => undefined);
process.on('disconnect', () => process.exit());

let workplace: Workplace | undefined;
for await (const [message] of on(process, 'message')) {
  if (workplace) {
    const reply: Reply = {
      outcome: await perform(message, workplace),
      residentBytes: process.memoryUsage.rss(),
    };
    process.send?.(reply);
  } else {
    const { blobs, limits }: Setup = message;
    startWatchdog(limits.readerMemoryMb, tuneEngine);
    sharedHasher();
    workplace = { blobs: await openBlobStore(blobs), limits };
  }
}

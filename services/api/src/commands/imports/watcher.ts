import { EventEmitter, on } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { ImportProgress } from '@feedwright/contracts';
import type { Database } from '@feedwright/database';
import { readStandings } from '@feedwright/journal';
import { OUTBOX_CHANNEL } from '@feedwright/outbox';
import { startLoop, type Running } from '@feedwright/runtime';
import type { Logger } from 'pino';
import { progressOf } from './standing';

export interface ImportWatcher extends Running {
  /** Gives `first`, then each change, until the import ends. */
  watch(first: ImportProgress, signal: AbortSignal): AsyncIterable<ImportProgress>;
}

/** A change of status is notified. A step's progress is not, so it is read this often while one runs. */
const PROGRESS_INTERVAL_MS = 250;

/** Beyond this, passes are spaced out: each import's events would otherwise have all the others read again. */
const FEW_WATCHED = 10;

const hasEnded = ({ work, status, waitsFor }: ImportProgress): boolean =>
  work === null && status !== 'planned' && status !== 'scheduled' && !waitsFor;

/** One query serves all who watch, however many they are. It costs nothing while nobody does. */
export function openImportWatcher(database: Database, log: Logger): ImportWatcher {
  const readings = new EventEmitter().setMaxListeners(0);
  let progressTimer: NodeJS.Timeout | undefined;
  let listening: Promise<Running> | undefined;

  // The interval only bounds the wait after a failed pass.
  const loop = startLoop({ name: 'watch', intervalMs: 5_000, log }, async (stopping) => {
    clearTimeout(progressTimer);
    const ids = readings
      .eventNames()
      .map(String)
      .filter((name) => name !== 'error');
    if (ids.length === 0) return;
    const all = (await readStandings(database, ids)).map(progressOf);
    for (const progress of all) readings.emit(progress.id, progress);
    if (!stopping.aborted && all.some(({ work }) => work))
      progressTimer = setTimeout(loop.wake, PROGRESS_INTERVAL_MS);
    if (ids.length > FEW_WATCHED) await pause(Math.min(ids.length, PROGRESS_INTERVAL_MS));
  });

  return {
    async *watch(first, signal) {
      yield first;
      if (hasEnded(first)) return;
      await (listening ??= database.listen(OUTBOX_CHANNEL, loop.wake));
      // EventEmitter does not know what it carries.
      const later = on(readings, first.id, { signal }) as AsyncIterable<[ImportProgress]>;
      loop.wake();
      let last = first;
      for await (const [progress] of later) {
        if (progress.position < last.position || isDeepStrictEqual(progress, last)) continue;
        yield (last = progress);
        if (hasEnded(progress)) return;
      }
    },
    async stop() {
      void listening?.then((listener) => listener.stop());
      await loop.stop();
      clearTimeout(progressTimer);
    },
  };
}

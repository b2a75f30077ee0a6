import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { openSessionLocks } from '@feedwright/database';
import { dueImports, dueStep, mayMakeDue, readImport, stepLockName } from '@feedwright/journal';
import type { Running } from '@feedwright/runtime';
import pLimit from 'p-limit';
import { attemptStep } from './attempt';
import { readMessage, setAside } from './dead-letters';
import type { RunnerOptions, Step } from './step';

const DEFAULT_CONCURRENCY = 4;

/** For this long, an import whose files are in another process's folder is left to that process. */
const OWNER_FIRST_SECONDS = 15;

/** Runs one service's step for every import that needs it. A message only says which import to look at. */
export async function startStepRunner(step: Step, options: RunnerOptions): Promise<Running> {
  const { database, blobs, bus, log } = options;
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const locks = options.locks ?? openSessionLocks(database);
  const inSlot = pLimit(step.concurrency ?? DEFAULT_CONCURRENCY);
  const active = new Map<string, { wokenAgain: boolean; done: Promise<void> }>();

  /** Gives the wait before the next try, if the step failed. */
  async function runIfDue(importId: string): Promise<number | undefined> {
    let retryInMs: number | undefined;
    if (stopping.signal.aborted) return undefined;
    await locks.whileHolding(stepLockName(step.name, importId), async (lockLost) => {
      const state = await readImport(database, importId);
      if (!state || dueStep(state) !== step.name) return;
      retryInMs = await attemptStep(step, state, options, { stopping: stopping.signal, lockLost });
    });
    return retryInMs;
  }

  async function work(importId: string, turn: { wokenAgain: boolean }): Promise<void> {
    try {
      for (;;) {
        turn.wokenAgain = false;
        const retryInMs = await inSlot(runIfDue, importId);
        if (retryInMs !== undefined) await setTimeout(retryInMs, undefined, { signal: stopping.signal });
        else if (!turn.wokenAgain) return;
      }
    } catch (error) {
      // Nothing is lost: the import is still due, and the reconciler wakes it again.
      if (!stopping.signal.aborted)
        log.warn({ err: error, importId, step: step.name }, 'could not run the step');
    } finally {
      active.delete(importId);
    }
  }

  function wake(importId: string): Promise<void> {
    const current = active.get(importId);
    if (current) {
      current.wokenAgain = true;
      return current.done;
    }
    const turn = { wokenAgain: false, done: Promise.resolve() };
    active.set(importId, turn);
    return (turn.done = work(importId, turn));
  }

  async function wakeDue(importId?: string): Promise<void> {
    const due = await dueImports(database, step.name, { importId, freshSeconds: OWNER_FIRST_SECONDS });
    await Promise.all(
      due.map(async ({ id, hasFreshFiles }) => (!hasFreshFiles || (await hasFilesOf(id))) && wake(id)),
    );
  }

  async function hasFilesOf(importId: string): Promise<boolean> {
    if (blobs.settings.kind !== 'folder') return true;
    return (await blobs.list(`imports/${importId}`)[Symbol.asyncIterator]().next()).done !== true;
  }

  const logFailure = (error: unknown): void =>
    log.warn({ err: error, step: step.name }, 'could not wake an import');
  const subscription = await bus.subscribe(step.name, async (value) => {
    const message = readMessage(value);
    if (typeof message === 'string') await setAside(database, value, message);
    else if (mayMakeDue(message.event.type, step.name)) await wakeDue(message.importId).catch(logFailure);
  });
  const backlog = wakeDue().catch(logFailure);

  return {
    async stop() {
      stopping.abort();
      await Promise.all([subscription.stop(), backlog, ...[...active.values()].map(({ done }) => done)]);
      if (!options.locks) await locks.close();
    },
  };
}

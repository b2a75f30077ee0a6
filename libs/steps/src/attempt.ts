import { randomUUID } from 'node:crypto';
import { BlobUnreadable } from '@feedwright/blobs';
import { problem, Refusal } from '@feedwright/contracts';
import { asLockBusy, pauseAfterLockMs, prepared, safeMessageOf, storable } from '@feedwright/database';
import { append, dueStep, hasMovedOn, readImport, StreamMoved, type ImportState } from '@feedwright/journal';
import { backoffMs, startLoop } from '@feedwright/runtime';
import type { RunnerOptions, Step, StepOutcome } from './step';

export const ATTEMPTS_MAX = 8;
/** Attempts that end at someone else's lock are no fault of the step. They go on for this long instead. */
export const LOCKED_MINUTES_MAX = 15;
const FIRST_RETRY_MS = 100;
const HEARTBEAT_MS = 250;
const CAUSE_CHARACTERS_MAX = 1_000;
const LOCK_LOST = 'Its connection to PostgreSQL was ended. Does a proxy or a job close idle connections?';

// Counted before the work, so that a step that kills its process is given up too.
const BEGIN_ATTEMPT = prepared(`
  INSERT INTO feedwright.step_runs (import_id, attempts) VALUES ($1, 1)
  ON CONFLICT (import_id) DO UPDATE SET attempts = step_runs.attempts + 1, progress = NULL
  RETURNING attempts - waits AS attempts, last_error AS "lastError"`);
const FORGIVE_ATTEMPT = 'UPDATE feedwright.step_runs SET attempts = attempts - 1 WHERE import_id = $1';
const RECORD_ERROR = 'UPDATE feedwright.step_runs SET last_error = $2 WHERE import_id = $1';
const RECORD_WAIT = `
  UPDATE feedwright.step_runs SET last_error = $2, waits = waits + 1, waiting_since = coalesce(waiting_since, now())
  WHERE import_id = $1 RETURNING waits, waiting_since < now() - make_interval(mins => $3) AS "tooLong"`;
const REPORT_PROGRESS = prepared(`
  UPDATE feedwright.step_runs SET progress = $2
  WHERE import_id = (SELECT import_id FROM feedwright.step_runs WHERE import_id = $1 FOR UPDATE SKIP LOCKED)`);

/** Runs the due step once. Gives the time to wait before the next try, if one is needed. */
export async function attemptStep(
  step: Step,
  state: ImportState,
  options: RunnerOptions,
  { stopping, lockLost }: { stopping: AbortSignal; lockLost: AbortSignal },
): Promise<number | undefined> {
  const { database, blobs } = options;
  const log = options.log.child({ importId: state.id, step: step.name });
  const { attempts, lastError } = await database.one<{ attempts: number; lastError: string | null }>(
    BEGIN_ATTEMPT,
    [state.id],
  );
  if (attempts > ATTEMPTS_MAX)
    return giveUp(step, state.id, options, lastError ?? 'Its process died each time.');

  const cancelled = new AbortController();
  const signal = AbortSignal.any([stopping, lockLost, cancelled.signal]);
  let progress: number | undefined;
  const startedAt = performance.now();
  const heartbeat = startLoop({ name: 'heartbeat', intervalMs: HEARTBEAT_MS, log }, async () => {
    if (performance.now() - startedAt < HEARTBEAT_MS / 2) return;
    await database.run(REPORT_PROGRESS, [state.id, progress]);
    if (await hasMovedOn(database, state.id, step.name)) cancelled.abort();
  });
  const finish = (outcome: StepOutcome['outcome']): void => {
    const seconds = (performance.now() - startedAt) / 1000;
    log.info({ outcome, seconds, attempts }, 'step ended');
    options.observe?.({ step: step.name, seconds, outcome, records: state.counts.records });
  };

  try {
    const blobPrefix = `imports/${state.id}/${step.name}-${randomUUID()}/`;
    const onProgress = (fraction: number): void => void (progress = fraction);
    const events = await step
      .run({ state, database, blobs, log, signal, blobPrefix, onProgress })
      .finally(() => heartbeat.stop());
    if (events.length > 0) await database.transaction((tx) => append(tx, state, events));
    finish('done');
    return undefined;
  } catch (error) {
    if (error instanceof StreamMoved || signal.aborted) {
      finish('interrupted');
      if (stopping.aborted) await database.run(FORGIVE_ATTEMPT, [state.id]);
      // This one counts, or whatever ends idle connections would have a long step start again for ever.
      else if (lockLost.aborted) await database.run(RECORD_ERROR, [state.id, LOCK_LOST]);
      return undefined;
    }
    const busy = asLockBusy(error);
    if (busy) {
      log.warn({ reason: busy.message }, 'step waits for a lock');
      finish('interrupted');
      return waitForLock(step, state.id, options, busy.message, performance.now() - startedAt);
    }
    log.warn({ err: error }, 'step failed');
    finish('error');
    const cause = storable(database, safeMessageOf(error));
    if (error instanceof BlobUnreadable || error instanceof Refusal || attempts === ATTEMPTS_MAX)
      return giveUp(step, state.id, options, cause);
    await database.run(RECORD_ERROR, [state.id, cause]);
    return backoffMs(attempts - 1, { firstMs: FIRST_RETRY_MS });
  }
}

async function waitForLock(
  step: Step,
  importId: string,
  options: RunnerOptions,
  reason: string,
  triedMs: number,
): Promise<number | undefined> {
  const run = await options.database.first<{ waits: number; tooLong: boolean }>(RECORD_WAIT, [
    importId,
    `${reason} Trying again for up to ${LOCKED_MINUTES_MAX} minutes.`,
    LOCKED_MINUTES_MAX,
  ]);
  if (run?.tooLong)
    return giveUp(step, importId, options, `It tried for ${LOCKED_MINUTES_MAX} minutes. ${reason}`);
  return run && pauseAfterLockMs(run.waits - 1, triedMs);
}

async function giveUp(
  { name }: Step,
  importId: string,
  { database }: RunnerOptions,
  cause: string,
): Promise<undefined> {
  // The applier appends as it goes, so the state that the attempt began with may be behind.
  const state = await readImport(database, importId);
  if (!state || dueStep(state) !== name) return;
  const failure = problem(
    'import.step_failed',
    `The ${name} gave up. ${cause.slice(0, CAUSE_CHARACTERS_MAX)}`,
    {
      hint: 'Remove the cause, then retry the import. If a stored file is lost, send the file again.',
    },
  );
  await database.transaction((tx) =>
    append(tx, state, [{ type: 'ImportFailed', version: 1, problems: [failure] }]),
  );
}

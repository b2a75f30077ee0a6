import {
  CannotSwitch,
  choosePublishing,
  inPlace,
  linesIn,
  loadParts,
  readReceipts,
  remainingBatches,
  RowsMoved,
  RowsRefused,
  runsOfImport,
  settleGaps,
} from '@feedwright/catalog';
import { problem, type ImportEvent, type Problem } from '@feedwright/contracts';
import { CommitUnknown, namingBlockers } from '@feedwright/database';
import { append, type ImportState } from '@feedwright/journal';
import type { Step, StepContext } from '@feedwright/steps';
import { applyBatch, type BatchJob, type BatchOutcome } from './apply-batch';
import type { Staleness } from './freshness';

/** How often a plan is made again with no person involved, before the import is given up. */
const UNATTENDED_REPLANS_MAX = 20;

const RECORD_DOUBT = `
  INSERT INTO feedwright.commits_in_doubt (import_id, batch) VALUES ($1, $2)
  ON CONFLICT (import_id) DO UPDATE SET batch = $2`;

/** Applies an approved plan, one transaction a batch. It appends its own events, so that they commit with the rows. */
export const applier: Step = {
  name: 'applier',
  async run(context) {
    const { database, onProgress, signal } = context;
    let { state } = context;
    const record = (event: ImportEvent): Promise<ImportState> =>
      database.transaction((tx) => append(tx, state, [event]));
    const parts = await loadParts(database, state.plan?.id ?? '');
    const receipts = await readReceipts(database, state.id);
    const batches = remainingBatches(parts, receipts);
    let checkedRevisions: number[] = [];
    for (const part of parts) {
      const runs = receipts.length > 0 ? await runsOfImport(database, state.id, part.scopeId) : [];
      checkedRevisions.push(runs.findLast(({ id }) => id === part.id)?.revision ?? part.revision);
    }
    // Right after an approval or a retry, a person is there to judge a new plan.
    let midway = state.status === 'applying' && batches.length < parts[0].batches.length;
    if (state.status === 'approved')
      state = await record({ type: 'ApplyStarted', version: 1, batches: receipts.length + batches.length });

    // What no trigger saw while the plan waited must make it stale too.
    const catalogs = parts.map(({ catalog }) => catalog);
    await settleGaps(database, state, catalogs, signal);
    const size = parts.reduce((sum, part) => sum + part.size, 0);
    const publishing = await choosePublishing(database, state.tenant, parts, signal);
    for (const batch of batches) {
      let written = parts.reduce((sum, part) => sum + linesIn(part, batch).firstSeq, 0);
      const onWritten = (count: number): void => onProgress(Math.min(1, (written += count) / size));
      const result = await tryBatch(context, {
        db: database,
        state,
        parts,
        batch,
        checkedRevisions,
        publishing,
        onWritten,
      });
      if (result.outcome === 'unknown') break;
      if (result.outcome !== 'committed') {
        await record(eventFor(result, state, midway));
        break;
      }
      [state, checkedRevisions, midway] = [result.state, result.revisions, true];
    }
    return [];
  },
};

type Result = BatchOutcome | { outcome: 'refused'; problems: Problem[] } | { outcome: 'unknown' };

async function tryBatch(context: StepContext, job: BatchJob): Promise<Result> {
  const { database, signal, log } = context;
  try {
    return await database.transaction((tx) => namingBlockers(database, tx, () => applyBatch(tx, job)), {
      signal,
    });
  } catch (error) {
    if (error instanceof CannotSwitch)
      return tryBatch(context, { ...job, publishing: inPlace(error.message) });
    if (error instanceof RowsMoved) return { outcome: 'stale', reason: 'catalog' };
    if (error instanceof RowsRefused) return { outcome: 'refused', problems: error.problems };
    if (!(error instanceof CommitUnknown)) throw error;
    log.warn(
      { batch: job.batch.number },
      'the answer to COMMIT was lost; the reconciler will read the receipt',
    );
    await database.run(RECORD_DOUBT, [job.state.id, job.batch.number]);
    return { outcome: 'unknown' };
  }
}

const failed = (...problems: Problem[]): ImportEvent => ({ type: 'ImportFailed', version: 1, problems });

function eventFor(
  result: Exclude<Result, { outcome: 'committed' | 'unknown' }>,
  state: ImportState,
  midway: boolean,
): ImportEvent {
  switch (result.outcome) {
    case 'refused':
      return failed(...result.problems);
    case 'stale':
      return whenStale(result.reason, state, midway);
    case 'forbidden': {
      if (!midway) return { type: 'ApprovalWithdrawn', version: 1 };
      const hint = 'Retry the import, and have someone else approve the rest.';
      return failed(
        problem('import.not_permitted', 'Whoever approved this plan may no longer do so.', { hint }),
      );
    }
  }
}

function whenStale(reason: Staleness, { stale }: ImportState, midway: boolean): ImportEvent {
  if (midway) {
    const what = reason === 'definition' ? 'The definition or the table' : 'An item of the remaining batches';
    return failed(
      problem('import.interrupted', `${what} changed between two batches.`, {
        hint: 'Retry the import to get a new plan for the rest.',
      }),
    );
  }
  if (stale.unattended < UNATTENDED_REPLANS_MAX) return { type: 'PlanWentStale', version: 1, reason };
  const message = `The plan went stale ${stale.unattended} times in a row, because its items keep being written.`;
  return failed(
    problem('import.step_failed', message, { hint: 'Retry the import when the table is quieter.' }),
  );
}

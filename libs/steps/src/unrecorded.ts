import { randomUUID } from 'node:crypto';
import type { ImportEvent } from '@feedwright/contracts';
import { dueStep, evolve, type ImportState } from '@feedwright/journal';
import type { Step, StepContext } from './step';

export type UnrecordedImport = Pick<
  ImportState,
  'tenant' | 'catalog' | 'supplier' | 'actor' | 'source' | 'asOf' | 'receivedAt'
>;

/**
 * Takes a past import's file through these steps once more. The events are
 * folded in memory and never reach the journal. It ends when none of the steps is due, or one gives no event.
 */
export async function runUnrecorded(
  steps: Step[],
  past: UnrecordedImport,
  context: Omit<StepContext, 'state' | 'onProgress'>,
): Promise<ImportState> {
  const [importId, at] = [randomUUID(), past.receivedAt];
  const fold = (state: ImportState | undefined, event: ImportEvent): ImportState =>
    evolve(state, { id: randomUUID(), importId, position: (state?.position ?? 0) + 1, at, event });

  const { tenant, catalog, supplier, actor, asOf, source } = past;
  let state = fold(undefined, {
    type: 'ImportReceived',
    version: 1,
    tenant,
    catalog,
    supplier,
    actor,
    asOf,
    source,
  });
  for (;;) {
    const step = steps.find(({ name }) => name === dueStep(state));
    const blobPrefix = `${context.blobPrefix}${step?.name}/`;
    const events = await step?.run({ ...context, state, blobPrefix, onProgress: () => undefined });
    if (!events?.length) return state;
    state = events.reduce(fold, state);
  }
}

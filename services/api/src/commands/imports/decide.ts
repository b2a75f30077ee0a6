import { hasAllFiles } from '@feedwright/blobs';
import { Refusal, type ImportView } from '@feedwright/contracts';
import { checkedEffective, claimKey } from '@feedwright/intake';
import { execute, executeIn } from '@feedwright/journal';
import { command, type Context } from '../command';
import { findImport, findImportToWorkOn } from './find';
import { setAsideCommand } from './set-aside';
import { isOutdated, viewImport } from './view';

export const approveImport = command('POST /v1/imports/{id}/approve', async (context, input) => {
  const { tenant, actor } = context.caller;
  const {
    plan: planHash,
    confirm: confirmed,
    effective,
    setAside: holds,
    leaveOut: items,
    idempotencyKey: key,
  } = input;
  const importId = input.id.toLowerCase();
  const leavesOut = holds.length + items.length > 0;
  const approval = leavesOut
    ? await setAsideCommand(context, await findImport(context, importId), {
        planHash,
        holds,
        items,
        confirmed,
      })
    : ({ type: 'ApprovePlan', planHash, confirmed, actor } as const);
  await context.database.transaction(async (tx) => {
    const content = {
      planHash,
      confirmed: [...new Set(confirmed)].sort(),
      effective,
      ...(leavesOut && { holds, items }),
    };
    if (await claimKey(tx, { tenant, scope: `import ${importId}`, key, content, importId })) return;
    const effectiveAt = effective && checkedEffective(effective);
    await executeIn(tx, { tenant, importId }, { ...approval, effectiveAt });
  });
  return viewImport(context, importId);
});

export const setAside = command(
  'POST /v1/imports/{id}/set-aside',
  async (context, { id, plan, ...choice }) => {
    const state = await findImport(context, id);
    const wanted = await setAsideCommand(context, state, { planHash: plan, ...choice });
    await execute(context.database, { tenant: state.tenant, importId: state.id }, wanted);
    return viewImport(context, id);
  },
);

/** Without this, a step would fail on them, and an import that ended well would show as unresolved. */
async function requireFiles(context: Context, id: string): Promise<void> {
  const { id: importId, source } = await findImportToWorkOn(context, id);
  if (source.kind === 'undo' || source.kind === 'repair') return;
  if (!(await hasAllFiles(context.blobs, importId)))
    throw new Refusal('data.expired', 'The files of this import are no longer kept.');
}

const act =
  (type: 'CancelImport' | 'DismissImport' | 'RetryImport' | 'ReconcileImport') =>
  async (context: Context, { id }: { id: string }): Promise<ImportView> => {
    const { tenant, actor } = context.caller;
    if (type === 'RetryImport' || type === 'ReconcileImport') await requireFiles(context, id);
    await execute(context.database, { tenant, importId: id }, { type, actor });
    return viewImport(context, id);
  };

export const cancelImport = command('POST /v1/imports/{id}/cancel', act('CancelImport'));
export const dismissImport = command('POST /v1/imports/{id}/dismiss', act('DismissImport'));
export const retryImport = command('POST /v1/imports/{id}/retry', async (context, { id }) => {
  const state = await findImport(context, id);
  if (!(await isOutdated(context.database, state))) return act('RetryImport')(context, { id });
  await execute(context.database, { tenant: state.tenant, importId: state.id }, { type: 'PlanAgain' });
  return viewImport(context, id);
});
export const reconcileImport = command('POST /v1/imports/{id}/reconcile', act('ReconcileImport'));

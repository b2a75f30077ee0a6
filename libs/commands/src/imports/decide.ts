import type { ImportView } from '@feedwright/contracts';
import { execute, executeIn } from '@feedwright/journal';
import { command, type Context } from '../command';
import { claimKey } from './idempotency';
import { viewImport } from './view';

export const approveImport = command('POST /v1/imports/{id}/approve', async (context, input) => {
  const { tenant, actor } = context.caller;
  const { plan: planHash, confirm: confirmed, idempotencyKey: key } = input;
  const importId = input.id.toLowerCase();
  await context.database.transaction(async (tx) => {
    const content = { planHash, confirmed: [...new Set(confirmed)].sort() };
    if (await claimKey(tx, { tenant, scope: `import ${importId}`, key, content, importId })) return;
    await executeIn(tx, { tenant, importId }, { type: 'ApprovePlan', planHash, confirmed, actor });
  });
  return viewImport(context, importId);
});

const act =
  (type: 'CancelImport' | 'RetryImport' | 'ReconcileImport') =>
  async (context: Context, { id }: { id: string }): Promise<ImportView> => {
    const { tenant, actor } = context.caller;
    await execute(context.database, { tenant, importId: id }, { type, actor });
    return viewImport(context, id);
  };

export const cancelImport = command('POST /v1/imports/{id}/cancel', act('CancelImport'));
export const retryImport = command('POST /v1/imports/{id}/retry', act('RetryImport'));
export const reconcileImport = command('POST /v1/imports/{id}/reconcile', act('ReconcileImport'));

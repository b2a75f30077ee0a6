import { requireTokenUntil } from '@feedwright/access';
import { Refusal, type ImportView } from '@feedwright/contracts';
import { checkedEffective, claimKey } from '@feedwright/intake';
import { execute, executeIn } from '@feedwright/journal';
import { command, type Context } from '../command';
import { findImport } from './find';
import { viewImport } from './view';

export const approveImport = command('POST /v1/imports/{id}/approve', async (context, input) => {
  const { tenant, actor } = context.caller;
  const { plan: planHash, confirm: confirmed, effective, idempotencyKey: key } = input;
  const importId = input.id.toLowerCase();
  await context.database.transaction(async (tx) => {
    const content = { planHash, confirmed: [...new Set(confirmed)].sort(), effective };
    if (await claimKey(tx, { tenant, scope: `import ${importId}`, key, content, importId })) return;
    const effectiveAt = effective && checkedEffective(effective);
    const approval = { type: 'ApprovePlan', planHash, confirmed, actor, effectiveAt } as const;
    const { status, asOf } = await executeIn(tx, { tenant, importId }, approval);
    if (status === 'scheduled') await requireTokenUntil(tx, context.caller, asOf);
  });
  return viewImport(context, importId);
});

/** Without this, a step would fail on them, and an import that ended well would show as unresolved. */
async function requireFiles(context: Context, id: string): Promise<void> {
  const { id: importId, source } = await findImport(context, id);
  if (source.kind === 'undo' || source.kind === 'repair') return;
  const files = context.blobs.list(`imports/${importId}`)[Symbol.asyncIterator]();
  const { done } = await files.next();
  await files.return?.();
  if (done) throw new Refusal('data.expired', 'The files of this import are no longer kept.');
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
export const retryImport = command('POST /v1/imports/{id}/retry', act('RetryImport'));
export const reconcileImport = command('POST /v1/imports/{id}/reconcile', act('ReconcileImport'));

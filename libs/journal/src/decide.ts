import {
  Refusal,
  type Actor,
  type HoldName,
  type ImportEvent,
  type ImportStatus,
} from '@feedwright/contracts';
import { isEarly, type ImportState } from './import-state';

export type ImportCommand =
  | { type: 'ApprovePlan'; planHash: string; confirmed: HoldName[]; actor: Actor; effectiveAt?: string }
  | { type: 'WithdrawScheduledApproval'; tokenId: string }
  | { type: 'ReleaseImport'; now: string }
  | { type: 'CancelImport'; actor: Actor }
  | { type: 'RetryImport'; actor: Actor }
  | { type: 'ReconcileImport'; actor: Actor }
  | { type: 'DismissImport'; actor: Actor }
  | { type: 'MendImport'; by: string }
  | { type: 'SupersedeImport'; by: string };

const UNDER_WAY: ImportStatus[] = [
  'received',
  'parsed',
  'validated',
  'planned',
  'scheduled',
  'approved',
  'applying',
];
const WAITING: ImportStatus[] = ['planned', 'scheduled'];
const LOST: ImportStatus[] = ['rejected', 'failed'];
const FULLY_APPLIED: ImportStatus[] = ['applied', 'reconciled', 'mismatched', 'unresolved'];

export const isUnderWay = ({ status }: Pick<ImportState, 'status'>): boolean => UNDER_WAY.includes(status);
export const isFullyApplied = ({ status }: ImportState): boolean => FULLY_APPLIED.includes(status);

/** The events that a command leads to; none when it is a repeat. Throws a `Refusal` if it cannot be done. */
export function decide(state: ImportState, command: ImportCommand): ImportEvent[] {
  const { status } = state;
  switch (command.type) {
    case 'ApprovePlan':
      return approve(state, command);
    case 'WithdrawScheduledApproval':
      if (status !== 'scheduled' || state.approval?.actor.tokenId !== command.tokenId) return [];
      return [{ type: 'ApprovalWithdrawn', version: 1 }];
    case 'ReleaseImport':
      if (!WAITING.includes(status) || !isEarly(state) || state.asOf > command.now) return [];
      return [{ type: 'ImportFellDue', version: 1 }];
    case 'CancelImport':
      if (status === 'cancelled' || status === 'partial') return [];
      if (!UNDER_WAY.includes(status)) throw wrongStatus(state, 'cancelled');
      return [{ type: 'ImportCancelled', version: 1, actor: command.actor }];
    case 'RetryImport':
      if (status === 'failed' || status === 'partial' || status === 'unresolved') {
        return [{ type: 'RetryRequested', version: 1, actor: command.actor }];
      }
      if (UNDER_WAY.includes(status) || isFullyApplied(state)) return [];
      throw wrongStatus(state, 'retried');
    case 'ReconcileImport':
      if (!isFullyApplied(state)) throw wrongStatus(state, 'reconciled');
      return status === 'applied' ? [] : [{ type: 'ReconcileRequested', version: 1, actor: command.actor }];
    case 'DismissImport':
      if (!LOST.includes(status)) throw wrongStatus(state, 'dismissed');
      return state.dismissed ? [] : [{ type: 'ImportDismissed', version: 1, actor: command.actor }];
    case 'MendImport':
      if (!LOST.includes(status) || state.mendedBy === command.by) return [];
      return [{ type: 'ImportMended', version: 1, by: command.by }];
    case 'SupersedeImport':
      if (!WAITING.includes(status) || state.batches.committed > 0) return [];
      return [{ type: 'ImportSuperseded', version: 1, by: command.by }];
  }
}

function approve(
  state: ImportState,
  { planHash, confirmed, actor, effectiveAt }: Extract<ImportCommand, { type: 'ApprovePlan' }>,
): ImportEvent[] {
  const { status, plan, approval } = state;
  const movesTime = effectiveAt !== undefined && effectiveAt !== state.effectiveAt;
  const isApproved = approval?.planHash === planHash && (UNDER_WAY.includes(status) || isFullyApplied(state));
  if (isApproved && !movesTime) return [];
  if (plan?.hash && plan.hash !== planHash) {
    throw new Refusal(
      'plan.stale',
      `Plan ${planHash} is not this import's current plan, which is ${plan.hash}.`,
    );
  }
  if (!WAITING.includes(status) || !plan) throw wrongStatus(state, movesTime ? 'scheduled' : 'approved');
  const unconfirmed = plan.holds.filter((hold) => !confirmed.includes(hold));
  if (unconfirmed.length > 0) {
    throw new Refusal(
      'plan.held',
      `The plan is held. Confirm each of these by name: ${unconfirmed.join(', ')}.`,
    );
  }
  const approved: ImportEvent = { type: 'PlanApproved', version: 1, planHash, confirmed: plan.holds, actor };
  if (!movesTime) return [approved];
  requireSchedulable(state);
  return [{ type: 'EffectiveTimeSet', version: 1, effectiveAt, actor }, approved];
}

function requireSchedulable({ id, source, batches }: ImportState): void {
  if (source.kind !== 'file' || source.merge)
    throw new Refusal(
      'request.invalid',
      `Only a supplier's file can be scheduled, and import ${id} is none.`,
    );
  if (batches.committed > 0)
    throw new Refusal('import.wrong_status', `Import ${id} cannot be scheduled: a part of it is applied.`);
}

function wrongStatus({ id, status, supersededBy }: ImportState, action: string): Refusal {
  const by = supersededBy ? ` by import ${supersededBy}` : '';
  return new Refusal('import.wrong_status', `Import ${id} cannot be ${action}: it is ${status}${by}.`);
}

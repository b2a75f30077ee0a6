import {
  Refusal,
  type Actor,
  type HoldName,
  type ImportEvent,
  type ImportStatus,
} from '@feedwright/contracts';
import type { ImportState } from './import-state';

export type ImportCommand =
  | { type: 'ApprovePlan'; planHash: string; confirmed: HoldName[]; actor: Actor }
  | { type: 'CancelImport'; actor: Actor }
  | { type: 'RetryImport'; actor: Actor }
  | { type: 'ReconcileImport'; actor: Actor }
  | { type: 'SupersedeImport'; by: string };

const UNDER_WAY: ImportStatus[] = ['received', 'parsed', 'validated', 'planned', 'approved', 'applying'];
const FULLY_APPLIED: ImportStatus[] = ['applied', 'reconciled', 'mismatched', 'unresolved'];

export const isUnderWay = ({ status }: Pick<ImportState, 'status'>): boolean => UNDER_WAY.includes(status);
export const isFullyApplied = ({ status }: ImportState): boolean => FULLY_APPLIED.includes(status);

/** The events that a command leads to; none when it is a repeat. Throws a `Refusal` if it cannot be done. */
export function decide(state: ImportState, command: ImportCommand): ImportEvent[] {
  const { status } = state;
  switch (command.type) {
    case 'ApprovePlan':
      return approve(state, command);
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
    case 'SupersedeImport':
      if (status !== 'planned' || state.batches.committed > 0) return [];
      return [{ type: 'ImportSuperseded', version: 1, by: command.by }];
  }
}

function approve(
  state: ImportState,
  { planHash, confirmed, actor }: Extract<ImportCommand, { type: 'ApprovePlan' }>,
): ImportEvent[] {
  const { status, plan, approval } = state;
  if (approval?.planHash === planHash && (UNDER_WAY.includes(status) || isFullyApplied(state))) return [];
  if (plan?.hash && plan.hash !== planHash) {
    throw new Refusal(
      'plan.stale',
      `Plan ${planHash} is not this import's current plan, which is ${plan.hash}.`,
    );
  }
  if (status !== 'planned' || !plan) throw wrongStatus(state, 'approved');
  const unconfirmed = plan.holds.filter((hold) => !confirmed.includes(hold));
  if (unconfirmed.length > 0) {
    throw new Refusal(
      'plan.held',
      `The plan is held. Confirm each of these by name: ${unconfirmed.join(', ')}.`,
    );
  }
  return [{ type: 'PlanApproved', version: 1, planHash, confirmed: plan.holds, actor }];
}

function wrongStatus({ id, status, supersededBy }: ImportState, action: string): Refusal {
  const by = supersededBy ? ` by import ${supersededBy}` : '';
  return new Refusal('import.wrong_status', `Import ${id} cannot be ${action}: it is ${status}${by}.`);
}

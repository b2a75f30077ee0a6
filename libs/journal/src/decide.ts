import {
  Refusal,
  type Actor,
  type BlobRef,
  type HoldName,
  type ImportEvent,
  type ImportStatus,
} from '@feedwright/contracts';
import { isEarly, type ImportState } from './import-state';

export type ImportCommand =
  | { type: 'ApprovePlan'; planHash: string; confirmed: HoldName[]; actor: Actor; effectiveAt?: string }
  | { type: 'WithdrawScheduledApproval'; tokenId: string }
  | { type: 'ReleaseImport'; now: string }
  | {
      type: 'SetAside';
      planHash: string;
      holds: HoldName[];
      items?: BlobRef;
      /** Given if the rest is approved too. */
      confirmed?: HoldName[];
      effectiveAt?: string;
      actor: Actor;
    }
  | { type: 'CancelImport'; actor: Actor }
  | { type: 'RetryImport'; actor: Actor }
  | { type: 'PlanAgain' }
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

/** It waited a moment ago, and its plan is being made again without the items that a person chose. */
const isBeingReduced = ({ status, setAside, plan, approval }: ImportState): boolean =>
  status === 'validated' && setAside !== undefined && plan !== undefined && approval === undefined;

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
    case 'SetAside':
      return setAside(state, command);
    case 'CancelImport':
      if (status === 'cancelled' || status === 'partial') return [];
      if (!UNDER_WAY.includes(status)) throw wrongStatus(state, 'cancelled');
      return [{ type: 'ImportCancelled', version: 1, actor: command.actor }];
    case 'RetryImport':
      if (status === 'failed' || status === 'partial' || status === 'unresolved') {
        return [{ type: 'RetryRequested', version: 1, actor: command.actor }];
      }
      if (UNDER_WAY.includes(status) || isFullyApplied(state)) return [];
      throw wrongStatus(state, 'retried', state.status === 'rejected' ? INSTEAD_OF_RETRY : '');
    case 'PlanAgain':
      return status === 'planned' ? [{ type: 'PlanWentStale', version: 1, reason: 'catalog' }] : [];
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
      if (!(WAITING.includes(status) || isBeingReduced(state)) || state.batches.committed > 0) return [];
      return [{ type: 'ImportSuperseded', version: 1, by: command.by }];
  }
}

function approve(
  state: ImportState,
  { planHash, confirmed, actor, effectiveAt }: Extract<ImportCommand, { type: 'ApprovePlan' }>,
): ImportEvent[] {
  const { status, approval } = state;
  const movesTime = effectiveAt !== undefined && effectiveAt !== state.effectiveAt;
  const isApproved = approval?.planHash === planHash && (UNDER_WAY.includes(status) || isFullyApplied(state));
  if (isApproved && !movesTime) return [];
  const holds = holdsOfWaitingPlan(state, planHash, movesTime ? 'scheduled' : 'approved');
  requireLifted(holds, confirmed);
  return [
    ...scheduling(state, effectiveAt, actor),
    { type: 'PlanApproved', version: 1, planHash, confirmed: holds, actor },
  ];
}

function setAside(
  state: ImportState,
  { planHash, holds, items, confirmed, effectiveAt, actor }: Extract<ImportCommand, { type: 'SetAside' }>,
): ImportEvent[] {
  const earlier = state.setAside;
  const isRepeat =
    confirmed &&
    earlier?.approvedPlan === planHash &&
    earlier.holds.join() === holds.join() &&
    earlier.items?.checksum === items?.checksum;
  if (isRepeat && (state.restApproval ?? state.approval)) return [];
  const raised = holdsOfWaitingPlan(state, planHash, confirmed ? 'approved' : 'changed');
  // Leaving out single items may end a hold. Only the new plan can tell, and it waits if one is left.
  if (confirmed && !items) requireLifted(raised, [...confirmed, ...holds]);
  const approves = confirmed && { planHash, confirmed };
  return [
    ...scheduling(state, effectiveAt, actor),
    { type: 'SetAsideRequested', version: 1, holds, items, approves, actor },
  ];
}

function holdsOfWaitingPlan(state: ImportState, planHash: string, action: string): HoldName[] {
  const { status, plan } = state;
  if (plan?.hash && plan.hash !== planHash) {
    throw new Refusal(
      'plan.stale',
      `Plan ${planHash} is not this import's current plan, which is ${plan.hash}.`,
    );
  }
  if (!WAITING.includes(status) || !plan) throw wrongStatus(state, action);
  return plan.holds;
}

function requireLifted(holds: HoldName[], lifted: HoldName[]): void {
  const left = holds.filter((hold) => !lifted.includes(hold));
  if (left.length > 0)
    throw new Refusal('plan.held', `The plan is held. Confirm each of these by name: ${left.join(', ')}.`);
}

function scheduling(state: ImportState, effectiveAt: string | undefined, actor: Actor): ImportEvent[] {
  const { id, source, batches } = state;
  if (effectiveAt === undefined || effectiveAt === state.effectiveAt) return [];
  if (source.kind !== 'file' || source.merge)
    throw new Refusal(
      'request.invalid',
      `Only a supplier's file can be scheduled, and import ${id} is none.`,
    );
  if (batches.committed > 0)
    throw new Refusal('import.wrong_status', `Import ${id} cannot be scheduled: a part of it is applied.`);
  return [{ type: 'EffectiveTimeSet', version: 1, effectiveAt, actor }];
}

const INSTEAD_OF_RETRY =
  ' For a file, use "correct" to mend its cells, or "reread" after mending the definition.';

function wrongStatus({ id, status, supersededBy }: ImportState, action: string, advice = ''): Refusal {
  const by = supersededBy ? ` by import ${supersededBy}` : '';
  return new Refusal(
    'import.wrong_status',
    `Import ${id} cannot be ${action}: it is ${status}${by}.${advice}`,
  );
}

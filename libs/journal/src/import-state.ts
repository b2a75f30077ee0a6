import {
  NO_COUNTS,
  type Actor,
  type BlobRef,
  type Counts,
  type HoldName,
  type ImportEvent,
  type ImportSource,
  type ImportStatus,
  type PartCounts,
  type Problem,
  type RecordedEvent,
} from '@feedwright/contracts';

export interface ImportState {
  id: string;
  /** Of the last event. */
  position: number;
  status: ImportStatus;
  tenant: string;
  catalog: string;
  supplier: string;
  feed: string | null;
  source: ImportSource;
  actor: Actor;
  asOf: string;
  /** Its place among its feed's files. */
  arrivedAt: string;
  /** When it is to be applied, if not at once. That is also its as-of time and its place. */
  effectiveAt?: string;
  /** When it was found that the effective time had come. */
  fellDueAt?: string;
  receivedAt: string;
  updatedAt: string;
  counts: Counts;
  /** The counts of each other catalog that the latest plan fills. */
  parts?: Record<string, PartCounts>;
  basis?: string;
  parsed?: BlobRef;
  accepted?: BlobRef;
  report?: BlobRef;
  /** The latest plan. One that was rejected against the live table has no hash. */
  plan?: { id: string; hash: string | null; holds: HoldName[]; wholeHash?: string };
  /** What a person leaves out of each plan. */
  setAside?: { holds: HoldName[]; items?: BlobRef; approvedPlan?: string };
  /** Given together with that choice. It passes to the next plan, if that is the rest of the same whole. */
  restApproval?: { wholeHash: string; confirmed: HoldName[]; actor: Actor };
  /** One that was given `ahead` of the effective time covers the file and the confirmed holds, not just one plan. */
  approval?: { planHash: string; confirmed: HoldName[]; actor: Actor; ahead?: boolean };
  /** How often a plan went stale: in all, and since a person last acted. */
  stale: { times: number; unattended: number };
  batches: { total: number; committed: number; committedRows: number };
  failure?: Problem[];
  /** Where `retry` goes on. */
  resumeAt?: ImportStatus;
  rowsChecked?: number;
  difference?: { items: number; differences: BlobRef };
  supersededBy?: string;
  /** The later import that makes up for this rejected or failed one. */
  mendedBy?: string;
  dismissed?: true;
}

/** It has an effective time that it still waits for. */
export const isEarly = ({ effectiveAt, fellDueAt }: ImportState): boolean =>
  effectiveAt !== undefined && fellDueAt === undefined;

/** Whether a new plan may go on under the approval that the import already has. */
export const isCovered = (
  { approval }: ImportState,
  { planHash, holds }: { planHash: string; holds: HoldName[] },
): boolean =>
  approval?.ahead
    ? holds.every((hold) => approval.confirmed.includes(hold))
    : approval?.planHash === planHash;

const onceApproved = (state: ImportState): ImportStatus => (isEarly(state) ? 'scheduled' : 'approved');

export function evolve(
  state: ImportState | undefined,
  { importId, position, at, event }: RecordedEvent,
): ImportState {
  if (event.type === 'ImportReceived') {
    const { tenant, catalog, supplier, source, asOf, actor } = event;
    return {
      id: importId,
      position,
      tenant,
      catalog,
      supplier,
      source,
      asOf,
      actor,
      arrivedAt: event.arrivedAt ?? at,
      receivedAt: at,
      updatedAt: at,
      feed: source.kind === 'file' ? source.feed : null,
      status: firstStatus(source),
      counts: NO_COUNTS,
      stale: { times: 0, unattended: 0 },
      batches: { total: 0, committed: 0, committedRows: 0 },
    };
  }
  if (!state) throw new Error(`The stream of import ${importId} does not start with ImportReceived.`);
  return { ...state, ...changesOf(state, event, at), position, updatedAt: at };
}

// An undo, override or repair has nothing to read, so it enters at the differ.
const firstStatus = (source: ImportSource): ImportStatus =>
  source.kind === 'file' ? 'received' : 'validated';

function changesOf(
  state: ImportState,
  event: Exclude<ImportEvent, { type: 'ImportReceived' }>,
  at: string,
): Partial<ImportState> {
  const { batches, stale } = state;
  switch (event.type) {
    case 'FileParsed':
      return { status: 'parsed', basis: event.basis, parsed: event.parsed };
    case 'RecordsValidated':
      return {
        status: 'validated',
        accepted: event.accepted,
        report: event.report,
        counts: { ...NO_COUNTS, ...event.counts },
        parts: undefined,
      };
    case 'ImportRejected':
      return {
        status: batches.committed > 0 ? 'partial' : 'rejected',
        resumeAt: firstStatus(state.source),
        report: event.report ?? state.report,
        plan: event.planId ? { id: event.planId, hash: null, holds: [] } : undefined,
        counts: { ...NO_COUNTS, ...event.counts },
        parts: event.parts,
      };
    case 'PlanComputed': {
      const keepsApproval = isCovered(state, event);
      return {
        status: keepsApproval ? onceApproved(state) : 'planned',
        approval: keepsApproval ? state.approval : undefined,
        plan: { id: event.planId, hash: event.planHash, holds: event.holds, wholeHash: event.wholeHash },
        restApproval: undefined,
        counts: event.counts,
        parts: event.parts,
      };
    }
    case 'SetAsideRequested': {
      const { holds, items, approves, actor } = event;
      return {
        // A corrected file has the choice from the start.
        status: state.plan ? 'validated' : state.status,
        approval: undefined,
        setAside: { holds, items, approvedPlan: approves?.planHash },
        restApproval: approves && {
          wholeHash: state.plan?.wholeHash ?? approves.planHash,
          confirmed: approves.confirmed,
          actor,
        },
      };
    }
    case 'PlanApproved': {
      const { planHash, confirmed, actor } = event;
      const unattended = actor.kind === 'policy' ? stale.unattended : 0;
      return {
        status: onceApproved(state),
        approval: { planHash, confirmed, actor, ...(isEarly(state) && { ahead: true }) },
        stale: { ...stale, unattended },
      };
    }
    case 'EffectiveTimeSet': {
      const { effectiveAt } = event;
      return { effectiveAt, asOf: effectiveAt, arrivedAt: effectiveAt, fellDueAt: undefined };
    }
    case 'ImportFellDue':
      return { status: 'validated', fellDueAt: at };
    case 'PlanWentStale':
      return {
        status: event.reason === 'definition' ? firstStatus(state.source) : 'validated',
        stale: { times: stale.times + 1, unattended: stale.unattended + 1 },
      };
    case 'ApprovalWithdrawn':
      return { status: 'planned', approval: undefined };
    case 'ApplyStarted':
      return { status: 'applying', batches: { ...batches, total: event.batches } };
    case 'BatchCommitted':
      return {
        batches: { ...batches, committed: event.batch, committedRows: batches.committedRows + event.rows },
      };
    case 'ImportApplied':
      return { status: 'applied' };
    case 'ImportReconciled':
      return { status: 'reconciled', rowsChecked: event.rowsChecked, difference: undefined };
    case 'DifferenceFound':
      return { status: 'mismatched', difference: { items: event.items, differences: event.differences } };
    case 'ImportSuperseded':
      return { status: 'superseded', supersededBy: event.by };
    case 'ImportCancelled':
      return stopped(state, 'cancelled');
    case 'ImportFailed':
      return { ...stopped(state, 'failed'), failure: event.problems };
    case 'ImportMended':
      return { mendedBy: event.by };
    case 'ImportDismissed':
      return { dismissed: true };
    case 'RetryRequested':
      return {
        status: state.resumeAt,
        resumeAt: undefined,
        failure: undefined,
        mendedBy: undefined,
        dismissed: undefined,
        stale: { ...stale, unattended: 0 },
      };
    case 'ReconcileRequested':
      return { status: 'applied', failure: undefined };
  }
}

/** `cancelled` and `failed` promise that nothing was written, so an import that wrote ends otherwise. */
function stopped({ status, batches }: ImportState, untouched: ImportStatus): Partial<ImportState> {
  const resumeAt = status === 'applying' ? 'approved' : status;
  if (status === 'applied') return { status: 'unresolved', resumeAt };
  return { status: batches.committed > 0 ? 'partial' : untouched, resumeAt };
}

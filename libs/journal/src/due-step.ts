import type { ImportEvent, ImportStatus } from '@feedwright/contracts';

export const STEP_NAMES = ['parser', 'validator', 'differ', 'applier', 'reconciler'] as const;
export type StepName = (typeof STEP_NAMES)[number];

const DUE: Partial<Record<ImportStatus, StepName>> = {
  received: 'parser',
  parsed: 'validator',
  validated: 'differ',
  approved: 'applier',
  applying: 'applier',
  applied: 'reconciler',
};

/** The step that moves the import on, unless it has ended or waits for a person. */
export const dueStep = ({ status }: { status: ImportStatus }): StepName | undefined => DUE[status];

// The differ also hears of each event after which the feed's next file may have its turn.
const WAKES: Record<ImportEvent['type'], readonly StepName[]> = {
  ImportReceived: ['parser', 'differ'],
  FileParsed: ['validator'],
  RecordsValidated: ['differ'],
  ImportRejected: ['differ'],
  PlanComputed: ['applier', 'differ'],
  SetAsideRequested: ['differ'],
  PlanApproved: ['applier'],
  EffectiveTimeSet: ['parser', 'differ'],
  ImportFellDue: ['differ'],
  PlanWentStale: ['parser', 'differ'],
  ApprovalWithdrawn: [],
  ApplyStarted: ['applier'],
  BatchCommitted: ['applier'],
  ImportApplied: ['reconciler', 'differ'],
  ImportReconciled: [],
  DifferenceFound: [],
  ImportSuperseded: ['differ'],
  ImportCancelled: ['differ'],
  ImportFailed: ['differ'],
  ImportMended: [],
  ImportDismissed: [],
  RetryRequested: STEP_NAMES,
  ReconcileRequested: ['reconciler'],
};

/** Lets a service pass over most messages without reading the import's stream. */
export const mayMakeDue = (type: ImportEvent['type'], step: StepName): boolean => WAKES[type].includes(step);

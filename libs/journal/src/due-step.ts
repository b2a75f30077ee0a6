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

const WAKES: Record<ImportEvent['type'], readonly StepName[]> = {
  ImportReceived: ['parser', 'differ'],
  FileParsed: ['validator'],
  RecordsValidated: ['differ'],
  ImportRejected: [],
  PlanComputed: ['applier'],
  PlanApproved: ['applier'],
  PlanWentStale: ['parser', 'differ'],
  ApprovalWithdrawn: [],
  ApplyStarted: ['applier'],
  BatchCommitted: ['applier'],
  ImportApplied: ['reconciler'],
  ImportReconciled: [],
  DifferenceFound: [],
  ImportSuperseded: [],
  ImportCancelled: [],
  ImportFailed: [],
  RetryRequested: STEP_NAMES,
  ReconcileRequested: ['reconciler'],
};

/** Lets a service pass over most messages without reading the import's stream. */
export const mayMakeDue = (type: ImportEvent['type'], step: StepName): boolean => WAKES[type].includes(step);

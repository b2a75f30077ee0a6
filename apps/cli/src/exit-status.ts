import type { ImportStatus } from '@feedwright/contracts';

export const EXIT = { done: 0, failed: 1, usage: 2, waiting: 3, unsettled: 4 } as const;

const BY_STATUS: Record<ImportStatus, number> = {
  received: EXIT.done,
  parsed: EXIT.done,
  validated: EXIT.done,
  scheduled: EXIT.done,
  approved: EXIT.done,
  applying: EXIT.done,
  applied: EXIT.done,
  reconciled: EXIT.done,
  planned: EXIT.waiting,
  rejected: EXIT.failed,
  superseded: EXIT.failed,
  cancelled: EXIT.failed,
  failed: EXIT.failed,
  partial: EXIT.unsettled,
  unresolved: EXIT.unsettled,
  mismatched: EXIT.unsettled,
};

export const exitStatusOf = ({ status, waitsFor }: { status: ImportStatus; waitsFor?: string }): number =>
  waitsFor ? EXIT.waiting : BY_STATUS[status];

import type { ImportStatus } from '@feedwright/contracts';

export const EXIT = { done: 0, failed: 1, usage: 2, waiting: 3, unsettled: 4 } as const;

const BY_STATUS: Partial<Record<ImportStatus, number>> = {
  planned: EXIT.waiting,
  rejected: EXIT.failed,
  superseded: EXIT.failed,
  cancelled: EXIT.failed,
  failed: EXIT.failed,
  partial: EXIT.unsettled,
  unresolved: EXIT.unsettled,
  mismatched: EXIT.unsettled,
};

export const exitStatusOf = ({ status }: { status: ImportStatus }): number => BY_STATUS[status] ?? EXIT.done;

import type { ImportView } from '@feedwright/client';
import { counted } from '../words/figures';
import { changesInWords } from '../words/imports';

export const NEXT_STEPS = {
  retry: { label: 'Try again', route: 'POST /v1/imports/{id}/retry' },
  verify: { label: 'Verify again', route: 'POST /v1/imports/{id}/reconcile' },
  repair: { label: 'Preview a repair', route: 'POST /v1/imports/{id}/repair' },
  undo: { label: 'Preview an undo', route: 'POST /v1/imports/{id}/undo' },
} as const;
export type NextStep = keyof typeof NEXT_STEPS;

interface OutcomeWords {
  title: string;
  text: string;
  next: NextStep[];
}

/** How an import ended and what to do next. Nothing while it is under way. */
export function outcomeOf(view: ImportView, mayDecide: boolean): OutcomeWords | undefined {
  const { status, counts, differenceCount, problems, work } = view;
  const cause = problems[0]?.message ?? '';
  const changes = changesInWords(counts);
  switch (status) {
    case 'reconciled':
      return {
        title: view.kind === 'undo' ? 'The undo is applied and verified' : 'Applied and verified',
        text: [
          changes ? `${changes}.` : 'No item was added, changed or missing.',
          counts.rejected > 0
            ? `${counted(counts.rejected, 'row')} could not be used: see Problems.`
            : 'There is nothing left to do.',
        ].join(' '),
        next: ['verify', 'undo'],
      };
    case 'rejected':
      return { title: 'Not accepted. The catalog has not changed', text: wayOut(view, mayDecide), next: [] };
    case 'failed':
      return { title: 'This import failed. The catalog has not changed', text: cause, next: ['retry'] };
    case 'partial':
      return {
        title: 'Only a part was applied',
        text: 'Result lists what is in the catalog. Trying again goes on from there, and writes nothing twice.',
        next: ['retry', 'undo'],
      };
    case 'unresolved':
      return {
        title: 'The result is not confirmed yet',
        text: work
          ? 'The database did not say whether it stored the changes. Feedwright keeps asking. Do not send the file again.'
          : 'The changes were written, but could not be checked against the catalog. Trying again is safe.',
        next: work ? [] : ['retry'],
      };
    case 'mismatched':
      return {
        title: `The catalog differs from this import in ${counted(differenceCount, 'item')}`,
        text: 'Something altered them without leaving a trace. A repair puts back what this import asked for.',
        next: ['repair', 'verify', 'undo'],
      };
    case 'cancelled':
      return { title: 'Cancelled', text: 'The catalog has not changed.', next: [] };
    case 'superseded':
      return { title: 'Replaced by a newer import', text: 'This one was never applied.', next: [] };
    default:
      return undefined;
  }
}

function wayOut({ counts, kind, problems }: ImportView, mayDecide: boolean): string {
  if (kind !== 'file' || counts.rejected === 0) return problems[0]?.message ?? '';
  const how = mayDecide
    ? 'Correct them below or leave them out, then check the file again.'
    : 'Once they are corrected, the file can be sent again.';
  return `Problems were found in ${counted(counts.rejected, 'row')}. ${how}`;
}

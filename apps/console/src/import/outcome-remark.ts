import type { ImportView } from '@feedwright/client';
import { changesInWords } from '../words/imports';

/** What the notice of an ending adds to its meaning: particulars, and where on the page to go on. */
export function remarkOn(view: ImportView, mayDecide: boolean): string {
  const { status, kind, counts, problems } = view;
  if (view.undoneBy) return '';
  const cause = problems[0]?.message ?? '';
  switch (status) {
    case 'reconciled':
      return `${changesInWords(view) || 'No item was added, changed or missing'}.`;
    case 'rejected':
      if (kind !== 'file' || counts.rejected === 0) return cause;
      return mayDecide
        ? 'Correct them below or leave them out, then check the file again.'
        : 'Once they are corrected, the file can be sent again.';
    case 'failed':
      return cause;
    case 'partial':
      return `So far: ${changesInWords(view) || 'no changes'}. Result lists the parts.`;
    default:
      return '';
  }
}

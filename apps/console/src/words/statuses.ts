import type { ImportEntryView, ImportStatus } from '@feedwright/client';
import type { Tone } from '../ui/tone';

export interface Standing {
  label: string;
  tone: Tone;
}

export const STATUS_WORDS: Record<ImportStatus, Standing> = {
  received: { label: 'Reading', tone: 'info' },
  parsed: { label: 'Checking', tone: 'info' },
  validated: { label: 'Comparing', tone: 'info' },
  planned: { label: 'Waiting for approval', tone: 'info' },
  approved: { label: 'Applying', tone: 'info' },
  applying: { label: 'Applying', tone: 'info' },
  applied: { label: 'Verifying', tone: 'info' },
  reconciled: { label: 'Done', tone: 'good' },
  rejected: { label: 'Not accepted', tone: 'bad' },
  superseded: { label: 'Replaced', tone: 'plain' },
  cancelled: { label: 'Cancelled', tone: 'plain' },
  failed: { label: 'Failed', tone: 'bad' },
  partial: { label: 'Partly applied', tone: 'bad' },
  unresolved: { label: 'Not confirmed', tone: 'warn' },
  mismatched: { label: 'Differences found', tone: 'bad' },
};

export const ON_HOLD: Standing = { label: 'On hold', tone: 'warn' };

export const standingOf = ({ status, holds }: ImportEntryView): Standing =>
  status === 'planned' && holds.length > 0 ? ON_HOLD : STATUS_WORDS[status];

/** Whether any of it is, or may be, in the catalog. */
export const hasWritten = ({ status }: ImportEntryView): boolean =>
  ['applied', 'reconciled', 'partial', 'unresolved', 'mismatched'].includes(status);

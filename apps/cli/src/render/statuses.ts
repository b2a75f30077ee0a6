import type { ImportStatus } from '@feedwright/contracts';
import type { Tone } from '../terminal/text';

/** What each status means for the catalog. */
export const STATUSES: Record<ImportStatus, [tone: Tone, meaning: string]> = {
  received: ['strong', 'The file is stored and not yet read. Nothing has changed.'],
  parsed: ['strong', 'The file is read and not yet validated. Nothing has changed.'],
  validated: ['strong', 'It is not yet compared with the catalog. Nothing has changed.'],
  planned: ['warning', 'It waits for approval. Nothing has changed.'],
  approved: ['strong', 'It is approved and not yet applied.'],
  applying: ['strong', 'It is approved, and has not committed yet.'],
  applied: ['good', 'It is committed, and not yet checked against the table.'],
  reconciled: ['good', 'It is committed, and the table was checked against it.'],
  rejected: ['bad', 'Nothing has changed.'],
  superseded: ['warning', 'A newer import has taken its place. Nothing has changed.'],
  cancelled: ['warning', 'Nothing has changed.'],
  failed: ['bad', 'Nothing has changed.'],
  partial: ['bad', 'Some batches are committed, and the rest are not.'],
  unresolved: ['bad', 'What it committed could not be confirmed.'],
  mismatched: ['bad', 'It is committed, but the table differs from what it asked for.'],
};

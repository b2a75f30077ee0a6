import type { Rehearsal } from '@feedwright/contracts';
import type { Standing } from './standing';

/** How a file would fare under a definition that is not saved yet. Each label follows the file's name. */
export const REHEARSAL_WORDS: Record<Rehearsal['outcome'], Standing> = {
  planned: { label: 'would be accepted', tone: 'good' },
  read: { label: 'would be accepted', tone: 'good' },
  held: { label: 'would be put on hold', tone: 'warn' },
  rejected: { label: 'would be rejected', tone: 'bad' },
  'not-rehearsed': { label: 'could not be tried', tone: 'plain' },
};

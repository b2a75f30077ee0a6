import type { PreviewGroup } from '@feedwright/client';
import type { Tone } from '../ui/tone';

interface Group {
  id: PreviewGroup;
  label: string;
  tone: Tone;
  meaning: string;
  /** Shown even when empty, since "none" is news too. */
  always?: true;
}

export const GROUPS: Group[] = [
  { id: 'changed', label: 'Changed', tone: 'info', always: true, meaning: 'Items that get new values.' },
  { id: 'added', label: 'Added', tone: 'good', always: true, meaning: 'Items that are new to the catalog.' },
  {
    id: 'missing',
    label: 'Missing',
    tone: 'warn',
    always: true,
    meaning: 'Items that are no longer listed. They are taken off sale, and never deleted.',
  },
  { id: 'reactivated', label: 'Returning', tone: 'good', meaning: 'Items that go back on sale.' },
  {
    id: 'shadowed',
    label: 'Your edit stays',
    tone: 'plain',
    meaning: 'The supplier sent a new value for a field that was edited by hand. It is kept beside the edit.',
  },
  {
    id: 'keptEmpty',
    label: 'Empty, kept',
    tone: 'plain',
    meaning: 'The cell is empty, and the stored value stays.',
  },
  {
    id: 'skipped',
    label: 'Left alone',
    tone: 'plain',
    meaning: 'These were changed again since, so they stay as they are.',
  },
  {
    id: 'rejected',
    label: 'Refused',
    tone: 'bad',
    meaning: 'Rows that do not fit the catalog. Problems says why.',
  },
];

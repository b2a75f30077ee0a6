import type { Counts, PreviewGroup } from '@feedwright/contracts';
import { figure } from './figures';
import type { Standing } from './standing';

interface CountWords extends Standing {
  /** What follows the figure in a sentence, as in "3 added". */
  phrase: string;
}

export type CountName = Exclude<keyof Counts, 'alsoSetAside'>;

export const COUNT_WORDS: Record<CountName, CountWords> = {
  records: { label: 'Records', phrase: 'read', tone: 'plain' },
  accepted: { label: 'Accepted', phrase: 'accepted', tone: 'good' },
  rejected: { label: 'With problems', phrase: 'rejected', tone: 'bad' },
  ignored: { label: 'Left out', phrase: 'ignored', tone: 'warn' },
  added: { label: 'Added', phrase: 'added', tone: 'good' },
  changed: { label: 'Changed', phrase: 'changed', tone: 'info' },
  unchanged: { label: 'Unchanged', phrase: 'unchanged', tone: 'plain' },
  reactivated: { label: 'Returning', phrase: 'returning', tone: 'good' },
  renamed: { label: 'Renamed', phrase: 'renamed', tone: 'info' },
  setAside: { label: 'Set aside', phrase: 'set aside', tone: 'warn' },
  shadowed: { label: 'Your edit stays', phrase: 'hidden by an override', tone: 'plain' },
  keptEmpty: { label: 'Empty, kept', phrase: 'kept over an empty cell', tone: 'plain' },
  missing: { label: 'Missing', phrase: 'missing', tone: 'warn' },
  deactivated: { label: 'Taken off sale', phrase: 'deactivated', tone: 'warn' },
  deleted: { label: 'Deleted', phrase: 'deleted', tone: 'warn' },
};

/** The groups of a preview, in the order in which a plan lists them. */
export const GROUP_WORDS: Record<PreviewGroup, CountWords & { meaning: string }> = {
  added: { ...COUNT_WORDS.added, meaning: 'Items that are new to the catalog.' },
  changed: { ...COUNT_WORDS.changed, meaning: 'Items that get new values.' },
  reactivated: { ...COUNT_WORDS.reactivated, meaning: 'Items that go back on sale.' },
  renamed: {
    ...COUNT_WORDS.renamed,
    meaning: 'Items that get another key, and keep their row, history and overrides.',
  },
  setAside: {
    ...COUNT_WORDS.setAside,
    meaning: "Items that stay as they are. Once the rest is applied, they wait in the feed's review list.",
  },
  shadowed: {
    ...COUNT_WORDS.shadowed,
    meaning: 'The supplier sent a new value for a field that was edited by hand. It is kept beside the edit.',
  },
  keptEmpty: { ...COUNT_WORDS.keptEmpty, meaning: 'The cell is empty, and the stored value stays.' },
  skipped: {
    label: 'Left alone',
    phrase: 'left alone, because something newer is stored',
    tone: 'plain',
    meaning: 'These were changed since, or a newer file has given their values, so they stay as they are.',
  },
  rejected: {
    label: 'Refused',
    phrase: 'rejected against the live table',
    tone: 'bad',
    meaning: 'Rows that do not fit the catalog. Their problems say why.',
  },
  missing: {
    ...COUNT_WORDS.missing,
    meaning: 'Items that are no longer listed. They are taken off sale, or deleted where their feed says so.',
  },
};

/** Such as "1,200 added". */
export const countInWords = (name: CountName, count: number): string =>
  `${figure(count)} ${COUNT_WORDS[name].phrase}`;

/** In items. What is set aside includes missing items, which are none of the file's records. */
export const countOf = (counts: Counts, name: CountName): number =>
  (counts[name] ?? 0) + (name === 'setAside' ? (counts.alsoSetAside ?? 0) : 0);

/** Those of the named counts that are not zero. */
export const countsInWords = (counts: Counts, names: readonly CountName[]): string[] =>
  names.filter((name) => countOf(counts, name) > 0).map((name) => countInWords(name, countOf(counts, name)));

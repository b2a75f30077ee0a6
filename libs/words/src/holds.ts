import type { HoldName } from '@feedwright/contracts';

interface HoldWords {
  title: string;
  /** What usually causes it. */
  why: string;
  /** What the person agrees to. */
  consent: string;
  /** What settles it for good, for those who write the definition. */
  setting?: string;
  /** Set if it is about single items, which can be set aside instead. */
  hasItems?: true;
}

export const HOLD_WORDS: Record<HoldName, HoldWords> = {
  'mass-deactivation': {
    title: 'Many items are missing',
    why: 'The file may be cut short, or hold only part of the range.',
    consent: 'These items really are gone from the range',
    hasItems: true,
  },
  'many-rejected': {
    title: 'Many rows have problems',
    why: 'The supplier may have changed the layout or the way that values are written.',
    consent: 'Go on without these rows',
  },
  'value-jump': {
    title: 'Some values jump',
    why: 'A misplaced decimal point, another currency or a price per pack looks like this.',
    consent: 'These new values are right',
    setting:
      '"maxJump" in the feed\'s guards sets the limit for a field, and "maxJump: { FIELD: off }" lifts it.',
    hasItems: true,
  },
  'empty-cells': {
    title: 'Empty cells meet stored values',
    why: 'An empty cell can mean “no change” or “no longer known”, and the feed does not say which.',
    consent: 'Keep the stored values',
    setting: 'Confirming keeps the stored values; "onEmpty" in the feed settles it for good.',
    hasItems: true,
  },
  'lost-zeros': {
    title: 'New codes seem to be old ones, spelled another way',
    why: 'Excel turns 00123 into 123 when a file is opened and saved, and a code that was stored as 1234 may now be read as its sheet shows it, AB-01234. Each would become a second item, unless it is renamed. If the new spelling is the right one, rename the items first.',
    consent: 'These really are new items or new codes',
    setting: '"identifyBy" or "previousKey" in the feed renames them for you.',
    hasItems: true,
  },
  'not-items': {
    title: 'Some new items do not look like items',
    why: 'Totals, headings and a second header become items, unless the feed is told to ignore such rows.',
    consent: 'These rows really are items',
    setting: '"ignoreRows" in the feed leaves such rows out.',
    hasItems: true,
  },
  'currency-change': {
    title: 'The currency has changed',
    why: 'The supplier may have sent the list for another country. Amounts are stored as they are, never converted.',
    consent: 'Store these amounts as they are',
  },
  'older-file': {
    title: 'This file looks out of date',
    why: 'Applying it would put older values over newer ones.',
    consent: 'Apply this older file anyway',
  },
  'unreadable-keys': {
    title: 'Missing items may be in unreadable rows',
    why: 'Some rows have no code that can be read, or a new one that may replace an old one, so it is not certain that these items are gone.',
    consent: 'Treat these items as missing',
    hasItems: true,
  },
};

import type { Aside, AsideReason, ChangeKind } from '@feedwright/contracts';
import { HOLD_WORDS } from './holds';

const REASONS: Partial<Record<AsideReason, string>> = {
  'value-jump': 'A value jumps',
  'mass-deactivation': 'Missing, with many others',
  'empty-cells': 'A cell is empty',
  'lost-zeros': 'A code in two spellings',
  'not-items': 'Does not look like an item',
  'unreadable-keys': 'Missing, but may be in an unreadable row',
  chosen: 'Left out by a person',
  family: 'Waits with its family',
  dependent: 'Needs an item that is set aside',
};

const WISHES: Partial<Record<ChangeKind, string>> = {
  added: 'Would be added',
  reactivated: 'Would go back on sale',
  deactivated: 'Would be taken off sale',
  missing: 'Would count as missing',
};

const isHold = (reason: AsideReason): reason is keyof typeof HOLD_WORDS => reason in HOLD_WORDS;

export const reasonInWords = ({ reason }: Pick<Aside, 'reason'>): string =>
  REASONS[reason] ?? (isHold(reason) ? HOLD_WORDS[reason].title : reason);

/** What the file would do to a set-aside item, beside changing its values. */
export const wishInWords = ({ kind, deleted }: Pick<Aside, 'kind' | 'deleted'>): string | undefined =>
  deleted ? 'Would be deleted' : WISHES[kind];

/** Such as "Missing, with many others; would be taken off sale". */
export const asideInWords = (aside: Aside): string =>
  [aside.dismissed ? 'Dismissed' : reasonInWords(aside), wishInWords(aside)?.toLowerCase()]
    .filter(Boolean)
    .join('; ');

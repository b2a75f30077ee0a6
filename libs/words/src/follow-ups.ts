import type { ImportEntryView } from '@feedwright/contracts';
import type { Explanation, Standing } from './standing';

const UNDONE: Standing & Explanation = {
  label: 'Undone',
  tone: 'plain',
  headline: 'This import was undone',
  meaning: 'An undo has taken its changes back, but for any that it lists as left alone.',
  next: ['openUndo'],
};

const REPAIRED: Standing & Explanation = {
  label: 'Repaired',
  tone: 'good',
  headline: 'This import was repaired',
  meaning: 'The catalog differed from it, and a repair has put that right, but for anything written since.',
  next: ['openRepair'],
  also: ['verifyAgain', 'undo'],
};

/** What has since become of an import that wrote. It takes the place of its status's words. */
export const sequelOf = ({ undoneBy, repairedBy }: ImportEntryView): (Standing & Explanation) | undefined =>
  undoneBy ? UNDONE : repairedBy ? REPAIRED : undefined;

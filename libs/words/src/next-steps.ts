/**
 * What a person can do with an import, as an order. The console puts it on a button, and the CLI
 * prints it above the command to type.
 */
export const NEXT_STEP_WORDS = {
  resume: 'Carry it on',
  cancel: 'Cancel it',
  getBadRows: 'Get the bad rows with their reasons',
  seeChanges: 'See every change',
  approve: 'Apply it',
  approveHeld: 'Apply it in spite of the holds',
  approveForLater: 'Approve it for that time',
  applyNow: 'Apply it now instead',
  dismiss: 'Dismiss the alert',
  approveRest: 'Apply the rest, and set the held items aside',
  review: 'Review the items that were set aside',
  verifyNow: 'Verify it now',
  verifyAgain: 'Verify again',
  retry: 'Try again',
  repair: 'Preview a repair',
  undo: 'Preview an undo',
  openEarlier: 'Open the import that it waits for',
  openNewer: 'Open the newer import',
  openUndo: 'Open the undo',
  openRepair: 'Open the repair',
  compareAgain: 'Compare again',
};
export type NextStep = keyof typeof NEXT_STEP_WORDS;
